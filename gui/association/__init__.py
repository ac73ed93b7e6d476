"""Making a double click on a session open this Kyusho, for the present user alone."""
