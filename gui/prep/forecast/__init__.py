"""This package holds the forecast's window, in which the GM also tunes a fight."""
