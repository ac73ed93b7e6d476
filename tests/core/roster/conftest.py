"""A fixture that reads the same rows from every kind of file."""

import pytest

from tests.core.roster.reading import roster_in
from tests.core.roster.workbooks import FORMATS
from tests.table import FANATIC_BLOOD


@pytest.fixture(params=FORMATS)
def read(request):
    def read(rows, system=FANATIC_BLOOD, **options):
        return roster_in(FORMATS[request.param]({"Roster": rows}), system, **options)

    return read
