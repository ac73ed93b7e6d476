"""This package holds the main window with its pages, menus and notices, and the code that opens and closes sessions."""
