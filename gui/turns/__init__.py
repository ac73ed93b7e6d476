"""This package has the panel that shows the round and the order of turns."""
