"""This package keeps a campaign: it records each evening, carries the records along, and words them.

`recording.py` makes an evening's record, `keeping.py` carries, adds and refreshes records, and `careers.py` follows
each character through them. `page.py` and `previously.py` word them as the summary's blocks.
"""
