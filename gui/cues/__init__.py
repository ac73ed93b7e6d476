"""This package holds the editor in which the GM writes a cue, and the panel that offers a cue when it is due."""
