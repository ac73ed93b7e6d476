"""This package holds a subpackage for each game, the API that a game implements, and the registry of games."""
