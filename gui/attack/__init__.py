"""This package has the window's middle panel, which shows the action being prepared, its dice and its odds."""
