"""The clickable body diagram."""

__all__: list[str] = []
