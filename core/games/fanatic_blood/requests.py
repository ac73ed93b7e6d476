"""This module reads Fanatic Blood's command-line requests, and builds their JSON answers."""

from collections.abc import Iterable, Iterator
from fractions import Fraction
from typing import Annotated

from msgspec import Meta, field

from core.base import limits
from core.base.codec import convert
from core.base.errors import InputError, within
from core.base.i18n import _, listed
from core.base.numbers import Count, Score
from core.base.values import SHORT_LIST, Name, Value
from core.games.fanatic_blood.actions import Action, Aim, AttackAction, Check, UseSkill, skill_modifier
from core.games.fanatic_blood.events import Attacked, Checked, Strike
from core.games.fanatic_blood.keywords import Modifiable
from core.games.fanatic_blood.modifiers import Modifier
from core.games.fanatic_blood.scene import Scene
from core.games.fanatic_blood.sheet import Sheet
from core.games.fanatic_blood.skill import Skill
from core.games.fanatic_blood.weapon import Strikes, Weapon
from core.model.actions import combatant_id_by_name
from core.model.board import distance_between
from core.model.events import Event
from core.model.scene import Fate


class _Reaction(Value, frozen=True):
    strike: Strikes
    accuracy: Score = 0
    evade: Score = 0
    by: Name | None = None
    skill: Name | None = None


class _Target(Value, frozen=True):
    target: Name
    strikes: Strikes = 1
    distance: Count | None = None


class _Request(Value, frozen=True, kw_only=True, tag_field="type"):
    by: Name
    weapon: Name | None = field(name="with", default=None)
    skills: Annotated[tuple[Name, ...], SHORT_LIST] = ()
    location: Name | None = None
    overrule_range: bool = False
    modifiers: dict[Modifiable, Score] = {}
    reactions: Annotated[tuple[_Reaction, ...], SHORT_LIST] = ()


class _Attack(_Request, frozen=True, kw_only=True, tag="attack"):
    target: Name
    strikes: Strikes | None = None
    distance: Count | None = None


class _Volley(_Request, frozen=True, kw_only=True, tag="volley"):
    targets: Annotated[tuple[_Target, ...], Meta(min_length=1, max_length=limits.STRIKES)]


class _Skill(Value, frozen=True, kw_only=True, tag_field="type", tag="skill"):
    by: Name
    skill: Name
    targets: Annotated[tuple[Name, ...], Meta(min_length=1, max_length=limits.COMBATANTS)] | None = None


class _Check(Value, frozen=True, kw_only=True, tag_field="type", tag="check"):
    by: Name
    ability: Name
    times: Fraction = Fraction(1)
    modifier: Score = 0


def _skill(scene: Scene, owner: int, name: str, field: str) -> Skill:
    with within(field):
        return scene[owner].sheet.skill(name)


def _reactions(scene: Scene, reactions: Iterable[_Reaction]) -> Iterator[Modifier]:
    for index, each in enumerate(reactions):
        with within(f"reactions[{index}]"):
            if (each.by is None) != (each.skill is None):
                raise InputError(_("This is required."), "by" if each.by is None else "skill")
            if each.by and each.skill:
                owner = combatant_id_by_name(scene, each.by, "by")
                yield skill_modifier(owner, _skill(scene, owner, each.skill, "skill"), each.strike)
        if each.accuracy or each.evade or not each.skill:
            yield Modifier(values={"accuracy": each.accuracy, "evade": each.evade}, strike=each.strike)


def _with_implied_skill(sheet: Sheet, weapon: Weapon, skills: list[Skill]) -> list[Skill]:
    """Return a request's skills, adding the skill that owns or casts the weapon if the request left it out."""
    implied = sheet.skills_casting(weapon)
    if any(each in skills for each in implied):
        return skills
    if len(implied) > 1:
        problem = _("Several skills cast {weapon}. Name one of them: {skills}.")
        raise InputError(problem.format(weapon=weapon.name, skills=listed(each.name for each in implied)), "skills")
    return [*implied, *skills]


def _aim(scene: Scene, by: int, request: _Target) -> Aim:
    target = combatant_id_by_name(scene, request.target, "target")
    distance = distance_between(scene, by, target) or 1 if request.distance is None else request.distance
    return Aim(target, request.strikes, distance)


def _attack(scene: Scene, by: int, request: _Attack | _Volley) -> AttackAction:
    sheet = scene[by].sheet
    skills = [_skill(scene, by, name, f"skills[{index}]") for index, name in enumerate(request.skills)]
    weapon = sheet.weapon(request.weapon) if request.weapon else next(filter(None, map(sheet.weapon_of, skills)), None)
    if weapon is None:
        raise InputError(_("This is required."), "with")
    skills = _with_implied_skill(sheet, weapon, skills)
    if isinstance(request, _Volley):
        targets = request.targets
    else:
        targets = (_Target(request.target, request.strikes or weapon.strikes, request.distance),)
    return AttackAction(
        by=by,
        weapon=weapon.id,
        aims=tuple(_aim(scene, by, each) for each in targets),
        volley=isinstance(request, _Volley),
        modifiers=(
            *(skill_modifier(by, skill) for skill in skills),
            Modifier(values={**request.modifiers}),
            *_reactions(scene, request.reactions),
        ),
        location=request.location,
        overrule_range=request.overrule_range,
    )


def read_action(scene: Scene, fields: object) -> tuple[Action, int]:
    request: _Attack | _Volley | _Skill | _Check = convert(fields, _Attack | _Volley | _Skill | _Check)
    by = combatant_id_by_name(scene, request.by, "by")
    if isinstance(request, _Check):
        return Check(who=(by,), ability=request.ability, times=request.times, modifier=request.modifier), 0
    if isinstance(request, _Skill):
        on = tuple(
            combatant_id_by_name(scene, name, f"targets[{at}]")
            for at, name in enumerate(request.targets or [request.by])
        )
        return UseSkill(by=by, skill=_skill(scene, by, request.skill, "skill").id, on=on), 0
    return _attack(scene, by, request), 0


def _strike(strike: Strike, scene: Scene) -> dict[str, object]:
    return {
        "target": scene[strike.terms.target].name,
        "hit_target": strike.terms.hit_target,
        "evade_target": strike.terms.evade_target,
        "parry_target": strike.terms.parry_target,
        "result": strike.result,
        "location": strike.landing.location if strike.landing else None,
        "damage": strike.damage,
    }


def answer(event: Event, scene: Scene) -> dict[str, object]:
    after = {
        each.name: {
            "hp": each.sheet.hp_left,
            "down": scene.fate(each.id) is Fate.DOWN,
            "statuses": [status.name for status in each.statuses],
            **({"counters": each.sheet.counters} if each.sheet.counters else {}),
        }
        for each in scene.combatants
    }
    if isinstance(event, Checked):
        return {"check": {"target": event.rolls[0].target, "success": event.rolls[0].success}, "after": after}
    strikes = event.strikes if isinstance(event, Attacked) else ()
    return {"strikes": [_strike(each, scene) for each in strikes], "after": after}
