"""This package is Fanatic Blood, a D100 game with hit points, in which the sides take turns. Start at `game.py`."""
