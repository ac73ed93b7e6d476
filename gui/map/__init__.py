"""This package holds the map's drawing, which the players' screen shares, and the GM's controls for the map."""
