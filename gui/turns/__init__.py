"""This package has the panel that shows the round, the order of turns and the reminders."""
