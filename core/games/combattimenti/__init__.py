"""This package is Combattimenti, a d20 game with wounds by location, counterattacks and flight. Start at `game.py`."""
