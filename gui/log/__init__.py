"""The log, and the working of its open entry."""
