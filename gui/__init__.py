"""This package holds Kyusho's Qt interface and the program's entry point."""
