"""The map: its drawing, which the players' screen shares, and the GM's hands on it."""
