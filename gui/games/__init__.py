"""What the window does differently for each game."""
