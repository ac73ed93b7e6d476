"""What the GM has in hand and has not committed, as a value with pure transitions."""
