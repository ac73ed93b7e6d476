"""This package holds `kyusho selftest`, which plays both games through the real widgets to check that a build works."""
