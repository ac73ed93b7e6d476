"""This package plays fights without a GM, for the forecast and the sample sessions."""
