"""This package words Combattimenti's sheets, events and dice for the panels, the log and the verdicts."""
