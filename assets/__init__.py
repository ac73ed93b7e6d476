"""This package holds Kyusho's data files: body plans, figures, samples, translations, templates, fonts and icons."""

from pathlib import Path

ROOT = Path(__file__).parent
