"""This package holds all of Kyusho except its window: the rules, sessions, files and the command line."""

__all__ = ["__version__"]

__version__ = "1.7.0"
