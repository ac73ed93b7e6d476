"""This package has the log panel: the list of entries, the open entry's breakdown, notes, free rolls and copying."""
