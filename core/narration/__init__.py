"""This package turns the history into what people read: the log, verdicts, posts and the players' screen.

It also decides what the players know, in `players_history.py` and the modules that it uses.
"""
