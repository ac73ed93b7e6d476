"""Fanatic Blood's requests and answers on the command line."""

from typing import Annotated

from msgspec import Meta, field

from core import limits
from core.actions import named
from core.codec import convert
from core.events import Event
from core.games.fanatic_blood.actions import Aim, AttackAction, Modifier
from core.games.fanatic_blood.events import Attacked
from core.games.fanatic_blood.scene import Scene
from core.games.fanatic_blood.skill import Modifiable
from core.games.fanatic_blood.weapon import Strikes
from core.numbers import Count, Score
from core.scene import Fate
from core.values import SHORT_LIST, Name, Value


class _Reaction(Value, frozen=True):
    strike: Strikes
    accuracy: Score = 0
    evade: Score = 0


class _Target(Value, frozen=True):
    target: Name
    strikes: Strikes = 1
    distance: Count = 1


class _Request(Value, frozen=True, kw_only=True, tag_field="type"):
    by: Name
    weapon: Name = field(name="with")
    location: Name | None = None
    overrule_range: bool = False
    modifiers: dict[Modifiable, Score] = {}
    reactions: Annotated[tuple[_Reaction, ...], SHORT_LIST] = ()


class _Attack(_Request, frozen=True, kw_only=True, tag="attack"):
    target: Name
    strikes: Strikes | None = None
    distance: Count = 1


class _Volley(_Request, frozen=True, kw_only=True, tag="volley"):
    targets: Annotated[tuple[_Target, ...], Meta(min_length=1, max_length=limits.STRIKES)]


def read_action(scene: Scene, fields: object) -> tuple[AttackAction, int]:
    request: _Attack | _Volley = convert(fields, _Attack | _Volley)
    by = named(scene, request.by, "by")
    weapon = scene[by].sheet.weapon(request.weapon)
    if isinstance(request, _Volley):
        targets = request.targets
    else:
        strikes = request.strikes or weapon.strikes
        targets = (_Target(request.target, strikes, request.distance),)
    reactions = (
        Modifier(values={"accuracy": each.accuracy, "evade": each.evade}, strike=each.strike)
        for each in request.reactions
    )
    action = AttackAction(
        by=by,
        weapon=weapon.id,
        aims=tuple(Aim(named(scene, each.target, "target"), each.strikes, each.distance) for each in targets),
        volley=isinstance(request, _Volley),
        modifiers=(Modifier(values=request.modifiers), *reactions),
        location=request.location,
        overrule_range=request.overrule_range,
    )
    return action, 0


def answer(event: Event, scene: Scene) -> dict[str, object]:
    assert isinstance(event, Attacked)
    strikes = [
        {
            "target": scene[strike.terms.target].name,
            "hit_target": strike.terms.hit_target,
            "evade_target": strike.terms.evade_target,
            "parry_target": strike.terms.parry_target,
            "result": strike.result,
            "location": strike.landing.location if strike.landing else None,
            "damage": strike.damage,
        }
        for strike in event.strikes
    ]
    after = {
        each.name: {"hp": each.sheet.hp_left, "down": scene.fate(each.id) is Fate.DOWN} for each in scene.combatants
    }
    return {"strikes": strikes, "after": after}
