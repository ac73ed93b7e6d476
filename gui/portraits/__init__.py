"""This package reads and crops pictures into portraits, and draws the round avatars that stand for combatants."""
