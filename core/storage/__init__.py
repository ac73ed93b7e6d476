"""Sessions, the library and settings on disk."""

__all__: list[str] = []
