"""This package words Fanatic Blood's sheets, events and dice for the panels, the log and the verdicts."""
