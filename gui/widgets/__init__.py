"""The plain parts that the panels are made of."""
