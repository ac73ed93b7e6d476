"""This package holds every command that the GM can give to a session, each as plain data that `History.do` runs."""
