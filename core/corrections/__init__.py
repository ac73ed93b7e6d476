"""This package corrects a past entry of the log, and runs the later commands again with their recorded dice.

A correction amends an entry, strikes it out or restores it. Start at `rerun.py`.
"""
