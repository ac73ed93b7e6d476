"""This module takes the states, sheets and events in a session or a library from version 1 to version 2."""

from collections.abc import Callable
from fractions import Fraction
from typing import Any

from core.base.codec import Picture, decode, encode
from core.base.ids import first_id

Json = dict[str, Any]

_FANATIC_BLOOD = "fanatic-blood"
_RENAMED_DEEDS = {"edited": "sheet_edited", "retitled": "session_renamed"}
_DEEDS_WITH_A_NUMBER = ("counter_set", "reminder_set", "round_began")
_HARMLESS_BELOW = 20


def _fraction(text: str) -> Fraction:
    value: Fraction = decode(encode(text), Fraction)
    return value


def _without(old: Json, *keys: str) -> Json:
    return {key: value for key, value in old.items() if key not in keys}


def body(old: Json) -> Json:
    return old | {"svg": Picture(old["svg"])} if old.get("svg") else old


def sheet(old: Json, system: str) -> Json:
    """Return a version 1 sheet with an id for each weapon and, in Fanatic Blood, each skill.

    Version 1 knew a weapon or a skill by its name, so the id is made from the name, in sheets and events alike.
    """
    new = old | {"attacks": [each | {"id": first_id(each["name"])} for each in old.get("attacks", [])]}
    if system == _FANATIC_BLOOD:
        weapons = {name: first_id(name) for name in ("unarmed", *(each["name"] for each in new["attacks"]))}
        new["skills"] = [
            each | {"id": first_id(each["name"]), "attack": weapons.get(each.get("attack"), each.get("attack"))}
            for each in old.get("skills", [])
        ]
    return new


def _down_by_rules(old: Json, state: Json) -> bool:
    if state["system"] == _FANATIC_BLOOD:
        return bool(old["hp_now"] <= 0 or old.get("injury") == "dead")
    limbs = [each["id"] for each in state["bodies"][old["body"]]["locations"] if each.get("limb")]
    fracture = _fraction(state["rules"]["wound_tiers"][-1])
    return any(_fraction(wound) >= fracture for place, wound in old["wounds"].items() if place not in limbs)


def _combatant(old: Json, state: Json) -> Json:
    """Return a version 1 combatant in version 2's form.

    Version 1 stored whether a combatant was down. Where the rules say otherwise, that becomes the GM's overruling.
    """
    fate, down = old.get("fate", "fighting"), _down_by_rules(old["sheet"], state)
    withdrawn = fate not in ("fighting", "down")
    statuses = old.get("statuses", [])
    if state["system"] != _FANATIC_BLOOD:
        statuses = [_without(each, "element", "damage", "strength", "eases", "eased_by") for each in statuses]
    return {
        "id": old["id"],
        "sheet": sheet(old["sheet"], state["system"]),
        "hidden": old.get("hidden", False),
        "statuses": statuses,
        "withdrawn": fate if withdrawn else None,
        "down_overruled": None if withdrawn or down == (fate == "down") else not down,
    }


class StateConverter:
    """A `StateConverter` converts version 1 states, and reuses its work on the parts that several states share."""

    def __init__(self) -> None:
        # The old values are kept alive too, since Python could otherwise reuse their `id()`.
        self._converted: dict[tuple[int, ...], tuple[object, Json]] = {}

    def _convert_once(self, convert: Callable[[Json, Json], Json], old: Json, state: Json) -> Json:
        key = id(old), id(state["rules"]), id(state["bodies"])
        if key not in self._converted:
            self._converted[key] = (old, state["rules"], state["bodies"]), convert(old, state)
        return self._converted[key][1]

    def _fight(self, old: Json, state: Json) -> Json:
        combatants = {
            who: self._convert_once(_combatant, each, state) for who, each in old.get("combatants", {}).items()
        }
        return {"round_state": old["flow"], "combatants": combatants} | _without(old, "flow", "combatants")

    def state(self, old: Json) -> Json:
        return old | {
            "bodies": self._convert_once(
                lambda bodies, _old: {key: body(each) for key, each in bodies.items()}, old["bodies"], old
            ),
            "fights": {key: self._convert_once(self._fight, fight, old) for key, fight in old["fights"].items()},
        }


def _shared_event(old: Json) -> Json:
    deed = old["deed"]
    new = {"event": _RENAMED_DEEDS.get(deed, deed)} | _without(old, "event", "deed")
    if deed == "fate_set":
        new["fate"] = new.pop("text")
    return {"number": 0} | new if deed in _DEEDS_WITH_A_NUMBER else new


def _with_weapon_id(old: Json) -> Json:
    name = old["action"]["weapon"]
    return old | {"action": old["action"] | {"weapon": first_id(name)}, "weapon_name": name}


def _with_skill_ids(old: Json) -> Json:
    modifiers = [
        _without(each, "skill_of") | {"skill": {"owner": each["skill_of"], "id": first_id(each["name"])}}
        if "skill_of" in each
        else each
        for each in old.get("modifiers", [])
    ]
    return old | {"modifiers": modifiers} if modifiers else old


def _most_gained(changes: list[Json]) -> int:
    """Return the largest gain in hit points among `changes`.

    Version 1 stored only the result of a healing, so this gain stands in for the amount that was given.
    """
    return max((each["after"] - each["before"] for each in changes), default=0)


def _fanatic_blood_event(old: Json) -> Json:
    match old["event"]:
        case "attacked":
            new = _with_weapon_id(old)
            strikes = [each | {"terms": _with_skill_ids(each["terms"])} for each in old["strikes"]]
            return new | {"action": _with_skill_ids(new["action"]), "strikes": strikes}
        case "hp_changed":
            gained = _most_gained(old["changes"])
            amounts = {"healing": gained, "set": old["changes"][0]["after"]}
            return old | {"amount": amounts.get(old["cause"], -gained)}
        case "skill_used":
            name = old["skill"]
            return old | {"skill": first_id(name), "skill_name": name, "heals": _most_gained(old.get("healed", []))}
    return old


def _contest(old: Json) -> Json:
    fugitive, pursuer = (face + _fraction(score) for face, score in zip(old["faces"], old["scores"], strict=True))
    return old | {"fugitive_wins": fugitive > pursuer}


def _combattimenti_event(old: Json) -> Json:
    """Return a version 1 Combattimenti event with its outcomes filled in, such as who won a chase.

    Version 1 did not store these outcomes, and worked them out again whenever it worded the event.
    """
    if old["event"] == "attacked":
        new = _with_weapon_id(old)
        if "precision" in old and _fraction(old["reflex"]) > _fraction(old["precision"]):
            new["failed_outright"] = True
        if _fraction(old["ratio"]) < _HARMLESS_BELOW:
            new["under_floor"] = str(_HARMLESS_BELOW)
        return new
    if old["event"] == "fled":
        contests = {key: _contest(old[key]) for key in ("hold", "notice") if key in old}
        return old | contests | {"chase": [_contest(each) for each in old.get("chase", [])]}
    return old


def event(old: Json, system: str) -> Json:
    if old["event"] == "bookkeeping":
        return _shared_event(old)
    return _fanatic_blood_event(old) if system == _FANATIC_BLOOD else _combattimenti_event(old)
