"""Making a Fanatic Blood attack or volley of the GM's choices."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from typing import Annotated

from msgspec import Meta

from core import choices, limits
from core.errors import InputError
from core.events import Event
from core.games.fanatic_blood.actions import Action, Aim, AttackAction, Modifier, skill_modifier
from core.games.fanatic_blood.rules import attack
from core.games.fanatic_blood.scene import Scene
from core.games.fanatic_blood.sheet import Sheet
from core.games.fanatic_blood.skill import Skill, Use
from core.games.fanatic_blood.weapon import Strikes, Weapon
from core.ids import find
from core.numbers import Count
from core.values import SHORT_LIST, Name, replace


class Choices(choices.Choices, frozen=True, kw_only=True):
    weapon: int | None = None
    # The skill that makes it a volley, and its targets, each once for every strike on them.
    volley: int | None = None
    placed: Annotated[tuple[int, ...], Meta(max_length=limits.STRIKES)] = ()
    strikes: Strikes | None = None
    distances: dict[int, Count] = {}
    modifiers: Annotated[tuple[Modifier, ...], SHORT_LIST] = ()
    location: Name | None = None
    overrule_range: bool = False
    overruled_damage: dict[int, Count] = {}


Setup = choices.Setup[Scene, Choices, Action]


def _sheet(setup: Setup) -> Sheet:
    return setup.scene[setup.by].sheet


def _earlier_attacks(setup: Setup) -> Iterator[AttackAction]:
    return (each for each in reversed(setup.earlier) if isinstance(each, AttackAction))


def volley(setup: Setup) -> Skill | None:
    skill = find(_sheet(setup).skills, setup.choices.volley)
    return skill if skill and skill.volley else None


def weapon(setup: Setup) -> Weapon:
    """The volley's, else the one picked, else the one last used."""
    sheet = _sheet(setup)
    if (skill := volley(setup)) and (cast := sheet.find_weapon(skill.attack)):
        return cast
    last_used = (each.weapon for each in _earlier_attacks(setup) if not each.volley)
    return sheet.find_weapon(setup.choices.weapon) or find(sheet.weapons, next(last_used, None)) or sheet.weapons[0]


def distance(setup: Setup, target: int) -> int:
    """As typed, else as in the last attack on that target, as far as the weapon's range allows."""
    if target in setup.choices.distances:
        return setup.choices.distances[target]
    earlier = (aim.distance for each in _earlier_attacks(setup) for aim in each.aims if aim.target == target)
    return weapon(setup).nearest_in_range(next(earlier, 1))


def modifiers(setup: Setup) -> Iterator[Modifier]:
    """A skill counts as it is now, and not at all once it or its owner is gone."""
    for modifier in setup.choices.modifiers:
        if (used := modifier.skill) is None:
            yield modifier
        elif used.owner in setup.scene and (skill := find(setup.scene[used.owner].sheet.skills, used.id)):
            yield skill_modifier(used.owner, skill, modifier.strike)


def placed(setup: Setup) -> Mapping[int, int] | None:
    return Counter(who for who in setup.choices.placed if who in setup.scene) if volley(setup) else None


def action(setup: Setup) -> AttackAction | None:
    chosen, skill, strikes_on = setup.choices, volley(setup), placed(setup)
    if strikes_on is None and setup.target is not None and setup.target != setup.by:
        most = weapon(setup).strikes
        strikes_on = {setup.target: min(chosen.strikes or most, most)}
    if not strikes_on:
        return None
    return AttackAction(
        by=setup.by,
        weapon=weapon(setup).id,
        aims=tuple(Aim(who, count, distance(setup, who)) for who, count in strikes_on.items()),
        volley=skill is not None,
        modifiers=(*([skill_modifier(setup.by, skill)] if skill else []), *modifiers(setup)),
        location=chosen.location,
        overrule_range=chosen.overrule_range,
        overruled_damage=chosen.overruled_damage,
    )


def choices_behind(scene: Scene, action: Action) -> Choices:
    assert isinstance(action, AttackAction)
    skill = attack.volley_skill(scene, action)
    return Choices(
        weapon=action.weapon,
        volley=skill.id if skill else None,
        placed=tuple(aim.target for aim in action.aims for _strike in range(aim.strikes)) if skill else (),
        strikes=action.strikes,
        distances={aim.target: aim.distance for aim in action.aims},
        modifiers=tuple(each for each in action.modifiers if not skill or each != skill_modifier(action.by, skill)),
        location=action.location,
        overrule_range=action.overrule_range,
        overruled_damage=action.overruled_damage,
    )


def place(setup: Setup, target: int, strikes: int) -> Choices:
    """One strike more than the volley has, or one on its user, is refused."""
    targets = [who for who in setup.choices.placed if who in setup.scene]
    if strikes < 0:
        if target in targets:
            del targets[len(targets) - 1 - targets[::-1].index(target)]
        return replace(setup.choices, placed=tuple(targets))
    chosen = replace(setup.choices, placed=(*targets, target))
    if volley_action := action(setup._replace(choices=chosen)):
        attack.check_strikes(setup.scene, volley_action)
    return chosen


def with_weapon(setup: Setup, picked: Weapon) -> Choices:
    return replace(setup.choices, weapon=picked.id, volley=None, placed=(), strikes=None, overrule_range=False)


def switching_volley(setup: Setup, skill: Skill) -> Choices:
    return replace(setup.choices, volley=None if volley(setup) == skill else skill.id, placed=())


def with_modifier(setup: Setup, modifier: Modifier) -> Choices:
    return replace(setup.choices, modifiers=(*modifiers(setup), modifier))


def without_modifier(setup: Setup, modifier: Modifier) -> Choices:
    others = list(modifiers(setup))
    others.remove(modifier)
    return replace(setup.choices, modifiers=tuple(others))


def with_reaction(setup: Setup, reaction: Modifier) -> Choices:
    """One on a strike that the attack lacks, or with no use left, is refused."""
    chosen = with_modifier(setup, reaction)
    if with_it := action(setup._replace(choices=chosen)):
        attack.check_modifiers(setup.scene, with_it)
    return chosen


def reactions(scene: Scene, against: AttackAction) -> list[tuple[int, Skill]]:
    """The reaction skills that can be used, with their owners: the targets' first, then the attacker's."""
    owners = dict.fromkeys((*against.targets, against.by, *scene.fight.combatants))
    return [
        (owner, skill)
        for owner in owners
        for skill in scene[owner].sheet.skills
        if skill.use is Use.ON_A_STRIKE and skill.usable and scene.fighting(owner)
    ]


def digits_on(scene: Scene, action: Action | None, who: int) -> dict[str, list[int]]:
    """The ones digits that reach each location: after the attack's shifts, or else as the body's table has them."""
    with suppress(InputError):
        for plan in attack.plan_strikes(scene, action) if isinstance(action, AttackAction) else ():
            if plan.terms.target == who:
                return attack.digits_reaching(plan)
    return {location.id: sorted(location.digits) for location in scene.body(who).locations}


def warnings(scene: Scene, action: Action) -> list[str]:
    return attack.warnings(scene, action) if isinstance(action, AttackAction) else []


def offers(scene: Scene, event: Event) -> list[choices.Offer[Choices]]:
    return []


def follow_up(scene: Scene, event: Event, earlier: Callable[[int], Sequence[Action]]) -> None:
    """Nothing follows from an attack by itself."""
