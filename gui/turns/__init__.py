"""The round and whose turn it is."""
