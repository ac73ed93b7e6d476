"""This package defines the data that both games share: fights, sheets, statuses, body plans, actions and events."""
