"""This package has the combatants' cards on the left of the window, the commands on them, and the sheet editor."""
