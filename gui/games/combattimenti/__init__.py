"""What the window does differently for Combattimenti."""
