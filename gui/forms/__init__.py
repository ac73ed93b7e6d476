"""This package holds what forms are built from: fields, lists of fields, dialogs and popovers.

The package also keeps what the GM has typed and not saved. Each particular form lives with its own panel or game.
"""
