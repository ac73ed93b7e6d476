"""A session's state and history, and the commands that change them."""
