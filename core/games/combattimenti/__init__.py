"""Combattimenti: d20 blows, wounds by location, counterattacks and flight."""

__all__: list[str] = []
