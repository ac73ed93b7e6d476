"""This package holds the dialogs for preparing a session: fights, the library, imports, house rules and forecasts."""
