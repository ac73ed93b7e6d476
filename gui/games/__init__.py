"""This package has the controls and editors that differ from game to game, and the interfaces that they implement."""
