"""This package has the window's controls and editors for Fanatic Blood."""
