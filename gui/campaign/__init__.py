"""This package holds the campaign's windows: "Previously", and the list of earlier evenings."""
