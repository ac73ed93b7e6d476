"""This package holds Fanatic Blood's rules, which turn an action and its dice into events, and work out odds.

The words for the log and the verdicts belong in `text`.
"""
