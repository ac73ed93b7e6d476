"""This package holds a session's state and history, and the commands that change them."""
