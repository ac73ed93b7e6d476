"""This package holds the draft: the action, roll or correction that the GM is preparing and has not committed.

The draft is an immutable value (`model.py`). A transition is a function that returns a changed draft, and `view.py`
derives all that the window shows of a draft.
"""
