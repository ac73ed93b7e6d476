"""A correction changes or strikes out one entry, and runs the later commands again with their recorded dice."""
