"""A workbook whose sheets each have one far cell."""

from contextlib import suppress

from core.base.errors import InputError
from tests.benchmarks.measuring import Row, medians, timed
from tests.core.roster.reading import roster_in
from tests.core.roster.workbooks import WORKBOOKS

_LAST_CELL = {"xlsx": (2**20 - 1, 2**14 - 1), "ods": (2**20 - 1, 2**14 - 1), "xls": (2**16 - 1, 2**8 - 1)}


def _reading(kind, place):
    content = WORKBOOKS[kind]({f"Sheet {number}": {place: "stray"} for number in range(60)})

    def read():
        with suppress(InputError):
            roster_in(content)

    return lambda: timed(read)


def far_cells():
    for kind, last in _LAST_CELL.items():
        both = medians(_reading(kind, last), _reading(kind, (0, 0)), times=5)
        yield Row(f"60 sheets with one far cell each, {kind}", *both, value=2000)
