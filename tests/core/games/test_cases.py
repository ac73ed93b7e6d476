"""Worked requests with their answers, kept as data beside each game's tests."""

import json
from pathlib import Path

import pytest

from core.base.codec import encode_for_people
from core.cli.requests import resolve

FILES = sorted(Path(__file__).parent.glob("*/*cases.json"))
CASES = [case for file in FILES for case in json.loads(file.read_text("utf-8"), parse_float=str)]


def narrowed(answer, expected):
    """An answer may say more than its case asks about."""
    if isinstance(expected, dict) and expected:
        return {key: narrowed(answer[key], value) for key, value in expected.items()}
    if isinstance(expected, list):
        return [narrowed(*pair) for pair in zip(answer, expected, strict=True)]
    return answer


@pytest.mark.parametrize("case", CASES, ids=[case["name"] for case in CASES])
def test_case(case):
    answer = json.loads(encode_for_people(resolve(case["request"])), parse_float=str)
    assert narrowed(answer, case["expect"]) == case["expect"]
