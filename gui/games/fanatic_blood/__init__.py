"""What the window does differently for Fanatic Blood."""
