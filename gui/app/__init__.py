"""This package starts Kyusho: it opens the window or runs a command, and reports uncaught exceptions."""
