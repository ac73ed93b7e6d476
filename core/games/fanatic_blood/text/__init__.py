"""The game's sheets, events and dice in words."""
