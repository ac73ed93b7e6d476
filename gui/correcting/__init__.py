"""The controls for correcting an entry of the log, and what the correction comes to."""
