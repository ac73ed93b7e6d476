"""This package decides how the interface looks: its fonts, language, sizes and colour themes."""
