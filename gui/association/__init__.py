"""This package makes a double click on a session file open this copy of Kyusho, for the current user only."""
