"""All that a GM can do to a session, each as plain data that `History.do` runs."""
