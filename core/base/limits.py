"""This module sets the sizes above which input is refused. Each limit is well above what real play needs."""

NUMBER = 1_000_000
DECIMAL_PLACES = 30
NAME_LENGTH = 100
NOTE_LENGTH = 5_000
# This limits the characters of a pasted reply, in which dice are looked for.
REPLY_LENGTH = 20_000
COMBATANTS = 200
# This limits the creatures in a roster or in the library. `COMBATANTS` limits those in one fight.
CREATURES = 5_000
FIGHTS = 1_000
# This limits the records in the log of a session's file.
RECORDS = 50_000
# This limits the total number of history entries that all of a session's corrections may run again.
ENTRIES_RUN_AGAIN = 200_000
LIST_LENGTH = 100
STRIKES = 100
LOCATIONS = 24
MAP_SIDE = 60
NESTING = 50
# This limits the different amounts of damage that one attack's exact odds may count.
DAMAGE_TOTALS = 50_000
REQUEST_BYTES = 2**20
DRAWING_BYTES = 2**19
DRAWING_SHAPES = 20_000
PICTURE_BYTES = 2**25
PICTURE_PIXELS = 60_000_000
FILE_BYTES = 2**26
ROSTER_BYTES = 2**23
ROSTER_UNPACKED_BYTES = 2**24
# This limits the worksheets of a workbook, not the sheets of combatants.
ROSTER_SHEETS = 200
ROSTER_CELLS = 500_000
SAMPLE_ACTIONS = 20_000
