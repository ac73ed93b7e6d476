"""What the game does with an action and its dice. Nothing here is worded for the log."""
