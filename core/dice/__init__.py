"""This package holds the dice code that both games share: asking for dice, rolling them and counting exact odds."""
