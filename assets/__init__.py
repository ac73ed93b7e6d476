"""Kyusho's data: bodies, samples, translations, templates, fonts and icons."""

from pathlib import Path

__all__: list[str] = []

ROOT = Path(__file__).parent
