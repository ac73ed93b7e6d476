"""This package says what a game must provide. Start at `game.py`.

Each part of a game is a base class. A game supplies its abstract methods, and overrides a default where it differs.
"""
