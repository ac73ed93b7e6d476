"""This package holds the utilities that know nothing of a game: errors, numbers, JSON, translation and limits."""
