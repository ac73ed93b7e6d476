"""This package holds the players' screen, a second window that shows only what the players may know."""
