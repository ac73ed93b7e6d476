"""This package chooses the actions of Combattimenti's combatants, for a forecast or a suggestion."""
