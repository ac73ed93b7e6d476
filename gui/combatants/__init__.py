"""The roster on the left, and what can be done to a combatant."""
