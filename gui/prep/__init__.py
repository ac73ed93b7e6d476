"""The windows for getting an evening ready."""
