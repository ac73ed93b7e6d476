"""This module turns the GM's choices in the draft into a Combattimenti action, such as an attack or a flight."""

from collections.abc import Callable, Iterator, Sequence
from enum import StrEnum
from fractions import Fraction
from typing import Annotated

from core.base.errors import InputError
from core.base.i18n import _
from core.base.ids import find
from core.base.values import SHORT_LIST, Name, replace
from core.games.combattimenti.actions import Action, AttackAction, Check, Flee, Grapple, Modifier
from core.games.combattimenti.events import Attacked, Fled
from core.games.combattimenti.rules import attack, follow_ups
from core.games.combattimenti.scene import Scene, gap_between, gap_of, hold_on
from core.games.combattimenti.sheet import ZERO, Defence, Kind, Sheet, Weapon, usual_aim
from core.grid.sets import Square
from core.model import choices
from core.model.choices import Offer
from core.model.events import Event
from core.model.fight_cues import held_back


class Manoeuvre(StrEnum):
    GRAB = "grab"
    BREAK_FREE = "break_free"
    CHASE = "chase"


class Choices(choices.Choices, frozen=True, kw_only=True):
    """`Choices` holds what the GM has picked for a Combattimenti action. A field that is None takes its default."""

    weapon: int | None = None
    # This holds the location that is aimed at, by the id of the target.
    aims: dict[int, Name] = {}
    speed: Fraction | None = None
    distance: Fraction | None = None
    running: Fraction = ZERO
    back_turned: bool | None = None
    defence: Defence | None = None
    # This holds a defence by the id of the target, and takes precedence over `defence`.
    defences: dict[int, Defence] = {}
    counter: bool = False
    modifiers: Annotated[tuple[Modifier, ...], SHORT_LIST] = ()
    overruled_damage: Fraction | None = None
    fleeing: bool = False
    held: bool = False
    check: Check | None = None
    manoeuvre: Manoeuvre | None = None
    limb: Name | None = None
    overrule_cost: bool = False


Setup = choices.Setup[Scene, Choices, Action]


def _earlier_attacks(earlier: Sequence[Action]) -> Iterator[AttackAction]:
    return (each for each in reversed(earlier) if isinstance(each, AttackAction))


def is_useless(weapon: Weapon) -> bool:
    """Return whether a weapon can do nothing at any speed."""
    return not weapon.coefficient


def _usual_weapon(sheet: Sheet, weapons: Sequence[Weapon], earlier: Sequence[Action]) -> Weapon | None:
    """Return the one of `weapons` that a combatant used last, or None if there are no weapons.

    If they have used none, return the first that can do damage, preferring one that their `sheet` has skill in.
    """
    last = next(_earlier_attacks(earlier), None)
    first = min(weapons, key=lambda each: (is_useless(each), sheet.skill_for(each) <= 0), default=None)
    return find(weapons, last.weapon if last else None) or first


def weapon(setup: Setup) -> Weapon | None:
    """Return the Combattimenti weapon for the draft: the GM's pick, or else the combatant's usual one.

    If the target has fled out of reach, a ranged weapon is the default in place of a melee weapon.
    """
    sheet = setup.scene[setup.by].sheet
    held = held_back(setup.scene, setup.by)
    usual = _usual_weapon(
        sheet, [each for each in sheet.attacks if each.id not in held] or sheet.attacks, setup.earlier
    )
    out_of_reach = setup.target is not None and gap_between(setup.scene, setup.by, setup.target)
    if usual and out_of_reach and usual.kind is not Kind.RANGED:
        usual = sheet.missile or usual
    return find(sheet.attacks, setup.choices.weapon) or usual


def _aim(setup: Setup, target: int) -> str:
    body = setup.scene.body(target)
    earlier = (each.location for each in _earlier_attacks(setup.earlier) if each.target == target)
    aim = setup.choices.aims.get(target) or next(earlier, None)
    return next((location.id for location in body.locations if location.id == aim), usual_aim(body))


def _manoeuvre(setup: Setup) -> Flee | Grapple | None:
    """Return the flight, chase or grapple that the GM has chosen, or None while it lacks an opponent.

    A held combatant flees or breaks free from their holder. The GM need not pick the only enemy or the only fugitive.
    """
    scene, by, target, chosen, _earlier = setup
    hold, chasing = hold_on(scene, by), chosen.manoeuvre is Manoeuvre.CHASE
    foes = [who for who in scene.foes_of(by) if gap_of(scene, who) or not chasing]
    if hold and (chosen.fleeing or chosen.manoeuvre is Manoeuvre.BREAK_FREE):
        target = hold.by
    elif target in (None, by) and len(foes) == 1:
        target = foes[0]
    if target is None or target == by:
        return None
    if chosen.fleeing:
        return Flee(by=by, pursuer=target, held=chosen.held or hold is not None)
    if chasing:
        return Flee(by=target, pursuer=by, chasing=True)
    return Grapple(by=by, target=target, breaking_free=chosen.manoeuvre is Manoeuvre.BREAK_FREE)


def _limb(setup: Setup, usual: AttackAction) -> str | None:
    """Return the id of the limb that strikes in place of a fractured one, or None if the usual limb strikes.

    The GM must pick the other limb once. Later attacks with the same weapon then keep to it.
    """
    earlier = (each.limb for each in _earlier_attacks(setup.earlier) if each.weapon == usual.weapon)
    wanted = setup.choices.limb or next(earlier, None)
    return wanted if wanted == attack.unbroken_limb(setup.scene, usual) else None


def action(setup: Setup) -> Action | None:
    scene, by, target, chosen, _earlier = setup
    if check := chosen.check:
        return replace(check, who=who) if (who := tuple(filter(scene.__contains__, check.who))) else None
    if chosen.fleeing or chosen.manoeuvre:
        return _manoeuvre(setup)
    if target is None or target == by or (picked := weapon(setup)) is None:
        return None
    usual = attack.usual_attack(scene, by, target, picked, _aim(setup, target))
    return replace(
        usual,
        speed=usual.speed if chosen.speed is None else chosen.speed,
        distance=usual.distance if chosen.distance is None else chosen.distance,
        running=chosen.running,
        back_turned=usual.back_turned if chosen.back_turned is None else chosen.back_turned,
        defence=chosen.defences.get(target) or chosen.defence or usual.defence,
        counter=chosen.counter,
        modifiers=chosen.modifiers,
        overruled_damage=chosen.overruled_damage,
        limb=_limb(setup, usual),
        overrule_cost=chosen.overrule_cost,
    )


def choices_behind(scene: Scene, action: Action) -> Choices:
    match action:
        case Flee():
            return Choices(manoeuvre=Manoeuvre.CHASE) if action.chasing else Choices(fleeing=True, held=action.held)
        case Grapple():
            return Choices(manoeuvre=Manoeuvre.BREAK_FREE if action.breaking_free else Manoeuvre.GRAB)
    assert isinstance(action, AttackAction)
    usual = attack.usual_attack(scene, action.by, action.target, scene[action.by].sheet.weapon(action.weapon), "")
    # The aimed location carries over if the GM changes the target, but this target's defence does not.
    return Choices(
        weapon=action.weapon,
        aims=dict.fromkeys(scene.fight.combatants, action.location),
        speed=action.speed,
        distance=None if action.distance == usual.distance else action.distance,
        running=action.running,
        back_turned=None if action.back_turned == usual.back_turned else action.back_turned,
        defences={action.target: action.defence},
        counter=action.counter,
        modifiers=action.modifiers,
        overruled_damage=action.overruled_damage,
        limb=action.limb,
        overrule_cost=action.overrule_cost,
    )


def choices_for_a_cue(scene: Scene, by: int, skill_id: int | str) -> Choices:
    return Choices(weapon=scene[by].sheet.weapon(skill_id).id)


def choices_for_a_suggestion(scene: Scene, actions: Sequence[Action], aimed_at: Square | None) -> Choices:
    attacks = [each for each in actions if isinstance(each, AttackAction)]
    return Choices(weapon=attacks[0].weapon, aims={each.target: each.location for each in reversed(attacks)})


def checked(setup: Setup, chosen: Choices) -> Choices:
    """Return the choices unchanged, or raise `InputError` if their attack is invalid, as with a negative speed."""
    if isinstance(chosen_attack := action(setup._replace(choices=chosen)), AttackAction):
        attack.plan_blow(setup.scene, replace(chosen_attack, overrule_cost=True))
    return chosen


def with_weapon(setup: Setup, picked: Weapon) -> Choices:
    return replace(
        setup.choices, weapon=picked.id, speed=None, fleeing=False, manoeuvre=None, limb=None, overrule_cost=False
    )


def with_modifier(setup: Setup, modifier: Modifier) -> Choices:
    if setup.choices.fleeing or setup.choices.manoeuvre:
        raise InputError(_("A flight takes only modifiers that last a round or longer."), "lasts")
    return replace(setup.choices, modifiers=(*setup.choices.modifiers, modifier))


def offers(scene: Scene, event: Event) -> list[Offer[Choices]]:
    if not isinstance(event, Attacked):
        return []
    rights = ((follow_ups.may_counter, Choices(counter=True)), (follow_ups.may_flee, Choices(fleeing=True)))
    return [Offer(event.action.target, event.action.by, chosen) for may, chosen in rights if may(scene, event)]


def follow_up(scene: Scene, event: Event, earlier: Callable[[int], Sequence[Action]]) -> Offer[Choices] | None:
    if not isinstance(event, Fled):
        return None
    pursuer = event.action.pursuer
    picked = _usual_weapon(scene[pursuer].sheet, follow_ups.pursuers_weapons(scene, event), earlier(pursuer))
    if picked is None:
        return None
    return Offer(pursuer, event.action.by, Choices(weapon=picked.id))
