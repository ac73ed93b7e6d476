"""This package holds the geometry of a square grid: distances, paths and areas. It knows nothing of a fight."""
