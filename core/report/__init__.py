"""This package builds the session's summary, and writes it in the formats that need no Qt.

`build.py` lists the sections, and `model.py` defines the blocks that they are made of. The columns of the table of
characters are in `totals_table`, in `totals.py`.
"""
