"""The session's summary: one model, and the formats that need no Qt."""

__all__: list[str] = []
