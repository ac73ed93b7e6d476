"""Opening a long session of an older release takes memory by its length, and not by its length times its fights."""

import json
import tracemalloc

import pytest

from core.storage.formats import tables_in
from core.storage.records import SESSION
from core.storage.session_file import read_session
from tests.core.storage.test_kept_files import KEPT

FIGHTS, RENAMES = 500, 300


def peak_with(renames, version, path):
    tables = json.loads((KEPT / f"fanatic-blood-{version}.kyusho").read_bytes())
    fights = tables["kyusho"]["1"]["start"]["fights"]
    fights |= {str(1000 + number): fights["1"] for number in range(FIGHTS)}
    tables["kyusho"]["1"]["start"]["next_id"] = 1000 + FIGHTS
    event = {"text": "Rain"} | ({"event": "bookkeeping", "deed": "noted"} if version == 1 else {"event": "noted"})
    names = (f"Fight {number}" if version == 1 else [f"Fight {number}"] for number in range(renames))
    added = [{"record": "do", "events": [event], "patch": {"fights": {"1": {"name": name}}}} for name in names]
    kept = list(tables["log"].values())
    for each in kept:
        each.get("patch", {}).pop("next_id", None)
    for amendment in (each for each in kept if "amends" in each):
        place = amendment["amends"]
        amendment["amends"] = place + renames if version == 1 else place | {"entry": place["entry"] + renames}
    tables["log"] = {str(number): each for number, each in enumerate(added + kept, 1)}
    path.write_text(json.dumps(tables))
    read_session(path)
    stored = tables_in(path.read_bytes())
    tracemalloc.start()
    try:
        SESSION.up_to_date(stored, path)
        return tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize("version", [1, 6])
def test_an_action_does_not_cost_a_table_of_all_the_fights(tmp_path, version):
    short, long = (peak_with(renames, version, tmp_path / "old.kyusho") for renames in (0, RENAMES))
    assert (long - short) / RENAMES < 12 * FIGHTS
