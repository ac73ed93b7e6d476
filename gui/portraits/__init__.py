"""Portraits: reading a picture, cropping it, and showing it or else the figure's head."""
