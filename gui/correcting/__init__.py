"""This package has the controls for correcting an entry of the log, and the panel that shows the consequences."""
