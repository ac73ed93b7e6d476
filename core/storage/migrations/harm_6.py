"""This module works out, on plain JSON, what the events of versions 2 to 6 did to hit points and wounds.

Those versions applied an amendment to the present state alone. The migration uses this module to update the states
between the attack and its amendment too, so that they match what the log and the summary showed.
"""

from collections.abc import Iterator
from fractions import Fraction

from core.storage.migrations.values_1 import Json


def _hit_points(sheet: Json) -> int:
    left: int = sheet["hp"] if sheet.get("hp_now") is None else sheet["hp_now"]
    return left


def _hit_point_changes(event: Json, who: int) -> Iterator[int]:
    """Yield each change that an event made to a Fanatic Blood combatant's hit points. Damage is negative."""
    for strike in event.get("strikes", ()):
        if strike["terms"]["target"] == who:
            overruled = strike.get("overruled_damage")
            yield -(strike.get("landing", {}).get("damage", 0) if overruled is None else overruled)
    if event["event"] == "skill_used" and who in event["targets"]:
        yield event.get("heals", 0)
    if event["event"] == "hp_changed" and any(each["who"] == who for each in event["changes"]):
        yield event["amount"] if event["cause"] == "healing" else -event["amount"]
    yield from (
        each["amount"] for each in event.get("consequences", ()) if (each["did"], each["who"]) == ("healed", who)
    )


def _hit_points_after(sheet: Json, event: Json, who: int) -> int:
    left = _hit_points(sheet)
    if event["event"] == "hp_changed" and event["cause"] == "set":
        return event["amount"] if any(each["who"] == who for each in event["changes"]) else left
    for change in _hit_point_changes(event, who):
        left = left + change if change < 0 else max(left, min(sheet["hp"], left + change))
    return left


def _wound_changes(wounds: dict[str, Fraction], event: Json, who: int) -> Iterator[tuple[str, Fraction]]:
    action = event.get("action") or {}
    if event["event"] == "attacked":
        if action["target"] == who:
            yield action["location"], Fraction(event["damage"])
        elif action["by"] == who and (recoil := event.get("recoil")):
            yield recoil["limb"], Fraction(recoil["damage"])
    elif event["event"] == "wounds_set" and who in action.get("who", ()):
        amount = Fraction(action["amount"])
        for location in list(wounds) if action["location"] is None else [action["location"]]:
            yield (
                location,
                {"worsen": amount, "heal": -amount, "set": amount - wounds.get(location, 0)}[action["treatment"]],
            )
    elif event["event"] == "wounds_set":
        changes = (each for each in event["changes"] if each["who"] == who)
        yield from ((each["location"], Fraction(each["after"]) - Fraction(each["before"])) for each in changes)


def _wounds_after(sheet: Json, event: Json, who: int) -> Json:
    wounds = {location: Fraction(each) for location, each in sheet["wounds"].items()}
    for location, change in _wound_changes(wounds, event, who):
        wounds[location] = wounds.get(location, 0) + change
    return {location: str(wound) for location, wound in wounds.items() if wound > 0}


def _hit_points_after_edit(sheet: Json, before: Json, after: Json) -> int:
    """Return the current hit points in Fanatic Blood once the edit from `before` to `after` is made on `sheet`.

    If the edit changed the maximum, a full combatant stays full, and any other is capped at the new maximum. Otherwise
    current hit points that the edit changed take the edit's value.
    """
    if before["hp"] == after["hp"]:
        return _hit_points(sheet if _hit_points(before) == _hit_points(after) else after)
    maximum: int = after["hp"]
    return maximum if _hit_points(sheet) == before["hp"] else min(_hit_points(sheet), maximum)


def _wounds_after_edit(sheet: Json, before: Json, after: Json) -> Json:
    """Return a Combattimenti combatant's wounds, by location, after replaying an edit from `before` to `after`.

    Wounds that the edit changed take the edit's value, and the others stay as on `sheet`. If the edit changed the body
    plan, all the wounds come from `after`.
    """
    old, new = before["wounds"], dict(after["wounds"])
    if before["body"] != after["body"]:
        return new
    typed = {each for each in (*old, *new) if old.get(each) != new.get(each)}
    carried = {each: wound for each, wound in sheet["wounds"].items() if each not in typed}
    return carried | {each: wound for each, wound in new.items() if each in typed}


def harm_after(sheet: Json, events: list[Json], who: int, before: Json, after: Json) -> Json:
    """Return the sheet `after`, with the hit points or wounds that result from replaying `events` on `sheet`.

    `before` and `after` are the combatant's sheets as they were recorded on either side of those events.
    """
    has_hit_points = "hp" in sheet
    field = "hp_now" if has_hit_points else "wounds"
    after_edit = _hit_points_after_edit if has_hit_points else _wounds_after_edit
    after_event = _hit_points_after if has_hit_points else _wounds_after
    for event in events:
        if event["event"] == "rested" and who in event["who"]:
            sheet = after
        elif event["event"] == "sheet_edited" and who in event["who"]:
            sheet = after | {field: after_edit(sheet, before, after)}
        else:
            sheet = sheet | {field: after_event(sheet, event, who)}
    return after | {field: sheet[field]}
