"""The window, and the program's entry point."""

__all__: list[str] = []
