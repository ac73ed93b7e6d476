"""This package holds the general widgets and the drawing and layout functions that the panels are built from."""
