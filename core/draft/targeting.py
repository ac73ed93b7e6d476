"""This module aims a mob's attacks or an area in the draft, and decides which member a click on a mob's card picks."""

from collections.abc import Mapping, Sequence

from core.base.errors import InputError
from core.base.i18n import _
from core.base.values import replace
from core.draft import entering, transitions
from core.draft.mob import MobTurn
from core.draft.model import Amending, Attacking, Draft
from core.draft.reconcile import with_mode
from core.draft.shown_action import mob_turn_of, setup_of
from core.draft.view import View
from core.grid.sets import Square
from core.model import board
from core.session.history import History


def _with_targets(draft: Draft, targets: Mapping[int, int]) -> Draft:
    """Return the draft with new targets for a mob's members.

    The picked target is cleared if no member attacks them any more, or else they would count as an ordinary target.
    """
    mode = draft.mode
    assert isinstance(mode, Attacking)
    target = mode.target if mode.target in targets.values() else None
    chosen = replace(mode.choices, mob_targets=dict(targets))
    return with_mode(draft, replace(mode, target=target, dice_target=target, choices=chosen))


def _members_on(mob: MobTurn, target: int) -> int:
    return list(mob.targets.values()).count(target)


def assign(history: History, draft: Draft, who: int, change: int, *, adding: bool = False) -> Draft:
    """Return the draft with `change` more (or fewer) members of a mob attacking an enemy.

    Outside a mob's turn, make the enemy the target, and change the number of a volley's strikes on that enemy instead.
    While a player's die is awaited, pick that die instead of adding to the attack on their character.
    """
    if change > 0 and (waiting := entering.pick_die_of(history, draft, who)):
        return waiting
    draft = transitions.place(history, draft, who, change, adding=adding)
    mob = mob_turn_of(history, draft)
    if mob is None or not mob.can_attack(who) or (change > 0 and not mob.idle):
        return draft
    draft = transitions.pick(history, draft, who)
    return _with_targets(draft, mob.with_count(who, max(_members_on(mob, who) + change, 0)))


def set_attackers(history: History, draft: Draft, who: int, count: int) -> Draft:
    """Return the draft with `count` members of a mob attacking an enemy, or raise `InputError` if too few are free."""
    draft = transitions.pick(history, draft, who)
    if (mob := mob_turn_of(history, draft)) is None or not mob.can_attack(who):
        raise InputError(_("It is not a mob’s turn."))
    if count > (most := _members_on(mob, who) + len(mob.idle)):
        raise InputError(_("Only {count} are free to attack them.").format(count=most), "count")
    return _with_targets(draft, mob.with_count(who, count))


def spread(history: History, draft: Draft) -> Draft:
    """Return the draft with each mob member who has no target assigned to an enemy in reach.

    The members choose among the selected enemies if several are selected, and otherwise among the enemies who are not
    hidden. If every member has a target already, all are assigned afresh.
    """
    selected = draft.selected
    draft = transitions.begin_attack_if_idle(history, draft)
    if (mob := mob_turn_of(history, draft)) is None:
        raise InputError(_("It is not a mob’s turn."))
    scene = mob.setup.scene
    if not mob.idle:
        mob = mob.without_targets()
    foes = scene.foes_of(mob.setup.by)
    over = [who for who in foes if who in selected]
    targets = mob.spread(over if len(over) > 1 else [who for who in foes if not scene[who].hidden] or foes)
    if targets == mob.targets:
        raise InputError(_("None of those who are left has an opponent in reach."))
    assert isinstance(draft.mode, Attacking)
    return _with_targets(replace(draft, mode=replace(draft.mode, target=None)), targets)


def aim_area(history: History, draft: Draft, square: Square) -> Draft:
    on_map, setup = history.state.game.on_map, setup_of(history, draft)
    if on_map is None or setup is None:
        return draft
    draft = transitions.choose(history, draft, on_map.with_area(setup, square))
    return with_mode(draft, replace(draft.mode, target=None)) if isinstance(draft.mode, Attacking | Amending) else draft


def member_to_pick(view: View, members: Sequence[int], *, taking_off: bool = False) -> int:
    """Return the id of the member that a click on a mob's card targets: normally the nearest who is still fighting.

    Members who have fewer strikes or attackers assigned to them come first, and then the member who is selected
    already. With `taking_off`, return the member who has the most.
    """
    scene, strikes = view.now, view.strikes_on
    if taking_off:
        return max(reversed(members), key=lambda who: strikes.get(who, 0))

    def rank(who: int) -> tuple[bool, int, bool, bool, int]:
        distance = None if view.actor is None else board.distance_between(scene, view.actor, who)
        walled = view.actor is not None and board.wall_between(scene, view.actor, who)
        return not scene.fighting(who), strikes.get(who, 0), who not in view.draft.selected[-1:], walled, distance or 0

    return min(members, key=rank)
