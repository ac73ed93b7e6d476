"""`kyusho selftest`: both games, played through the real widgets."""
