"""This package holds the wording that both games share, and the types in which a game hands over its own text."""
