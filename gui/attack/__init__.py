"""The middle of the window: the attack in hand, its dice and its odds."""
