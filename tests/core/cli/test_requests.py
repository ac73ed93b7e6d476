"""Reading requests and answering them."""

import io
import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from core.base import limits
from core.cli import requests
from core.storage.home import data_folder
from tests.core.games.test_cases import FILES
from tests.mutations import mutated

SOUND = [case["request"] for file in FILES for case in json.loads(file.read_bytes())]
REQUEST = {
    "system": "fanatic-blood",
    "combatants": [
        {"name": "騎士", "hp": 9, "unarmed_accuracy": 49, "unarmed_power": 8},
        {"name": "ゴブリン", "hp": 8},
    ],
    "action": {"type": "attack", "by": "騎士", "with": "unarmed", "target": "ゴブリン"},
    "dice": [45, 90],
}
LINE = json.dumps(REQUEST, ensure_ascii=False) + "\n"


def answers(content, answer=requests.resolve):
    path, output = data_folder() / "requests.json", io.BytesIO()
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    with path.open("rb") as source:
        requests.answer_all(source, answer, output)
    return [json.loads(line) for line in output.getvalue().splitlines()]


@pytest.mark.parametrize(
    "content",
    [
        LINE.encode("utf-8-sig"),
        LINE.encode("utf-16"),
        LINE.encode("cp932"),
        f"\r\n\r\n{LINE}\r\n",
        json.dumps(REQUEST, indent=2),
        json.dumps(REQUEST, indent=0),
        LINE.replace('"hp": 8', '"hp": 8.0'),
    ],
    ids=["BOM", "UTF-16", "Shift-JIS", "blank lines", "indented", "unindented", "8.0"],
)
def test_a_request_as_people_save_it_gives_the_clean_ones_answer(content):
    assert [each["after"]["ゴブリン"] for each in answers(content)] == [{"hp": 0, "down": True, "statuses": []}]


@pytest.mark.parametrize(
    ("bad", "cause"),
    [
        (LINE[:40], "not valid JSON"),
        ("[]", "an object in braces"),
        ("[" * 51 + "]" * 51, "nested over 50"),
        (LINE.replace("fanatic-blood", "chess"), "no game “chess”"),
        (LINE.replace('"hp": 8', '"hp": 1e999999999'), "combatants[1].hp"),
        (LINE.replace('"hp": 8', '"hp": 8, "attacks": [{"name": "Club", "id": 3}]'), "no field called “id”"),
    ],
)
def test_a_bad_request_gets_an_error_and_the_rest_go_on(bad, cause):
    refused, answered = answers(f"{bad.strip()}\n{LINE}")
    assert cause in refused["error"]
    assert answered["strikes"][0]["damage"] == 8


def test_a_request_past_the_size_limit_is_refused():
    assert answers(f'"{"x" * limits.REQUEST_BYTES}"') == [{"error": "A request may be 1024 kB long at most."}]


def test_without_dice_a_seed_repeats_and_the_dice_are_listed():
    request = {key: value for key, value in REQUEST.items() if key != "dice"}
    first, second = (requests.resolve(request | {"seed": 4}) for _ in range(2))
    assert first == second == requests.resolve(request | {"dice": first["dice"]})


def test_odds_are_exact_fractions():
    """Of the 50 hits, 5 are critical, and the other 45 are evaded on a 00."""
    chance = "991/2000"
    assert answers(LINE, requests.odds) == [
        {"lands": chance, "hurts": chance, "downs": chance, "mean": "991/250", "inflicts": {}}
    ]


@settings(max_examples=300)
@given(st.sampled_from(SOUND).flatmap(mutated), st.sampled_from([requests.resolve, requests.odds]))
def test_a_request_changed_anywhere_gets_an_answer_or_an_error(request, answer):
    (reply,) = answers(json.dumps(request), answer)
    assert reply.keys() & {"error", "strikes", "flight", "check", "lands", "targets"}
