"""Playing a fight many times to see how it tends to go."""

__all__: list[str] = []
