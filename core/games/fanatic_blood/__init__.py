"""Fanatic Blood: D100 attacks, hit points, and rounds taken side by side."""

__all__: list[str] = []
