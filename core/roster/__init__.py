"""Rosters in from spreadsheets and virtual tabletops, and out to CSV."""

__all__: list[str] = []
