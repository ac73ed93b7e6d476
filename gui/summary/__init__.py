"""This package draws, typesets, previews, prints and exports a session's summary."""
