"""This module aims a mob's attacks or an area in the draft, and decides which member a click on a mob's card picks."""

from collections.abc import Mapping, Sequence

from core.base.errors import InputError
from core.base.i18n import _
from core.base.values import replace
from core.draft import transitions
from core.draft.mob import MobTurn
from core.draft.model import Amending, Attacking, Draft
from core.draft.reconcile import with_mode
from core.draft.shown_action import mob_turn_of, setup_of
from core.draft.view import View, counts_members
from core.grid.sets import Square
from core.model import board
from core.session.history import History


def _with_targets(draft: Draft, targets: Mapping[int, int], count: int = 0) -> Draft:
    """Return the draft with new targets for a mob's members.

    The picked target is cleared if no member attacks them any more, or else they would count as an ordinary target.
    """
    mode = draft.mode
    assert isinstance(mode, Attacking)
    target = mode.target if mode.target in targets.values() else None
    chosen = replace(mode.choices, mob_targets=dict(targets))
    return with_mode(draft, replace(mode, target=target, dice_target=target, choices=chosen, count=count))


def _members_on(mob: MobTurn, target: int) -> int:
    return list(mob.targets.values()).count(target)


def assign(history: History, draft: Draft, who: int, change: int, *, adding: bool = False) -> Draft:
    """Return the draft with `change` more (or fewer) members of a mob attacking an enemy.

    Outside a mob's turn, make the enemy the target, and change the number of a volley's strikes on that enemy instead.
    """
    draft = transitions.place(history, draft, who, change, adding=adding)
    mob = mob_turn_of(history, draft)
    if mob is None or not mob.can_attack(who) or (change > 0 and not mob.idle):
        return draft
    draft = transitions.pick(history, draft, who)
    return _with_targets(draft, mob.with_count(who, max(_members_on(mob, who) + change, 0)))


def type_digit(history: History, draft: Draft, digit: int) -> Draft:
    """Return the draft after a typed digit, which sets how many members of a mob attack the picked target.

    The digit goes to a die instead outside a mob's turn, once dice have been entered, or if every member has a target.
    """
    mode, mob = draft.mode, mob_turn_of(history, draft)
    if not (mob and isinstance(mode, Attacking) and mode.target is not None and counts_members(mode, mob)):
        return transitions.type_digit(history, draft, digit)
    most = _members_on(mob, mode.target) + len(mob.idle)
    count = longer if (longer := (mode.count or 0) * 10 + digit) <= most else digit
    if count > most:
        raise InputError(_("Only {count} are free to attack them. To type dice, press Tab first.").format(count=most))
    return _with_targets(draft, mob.with_count(mode.target, count), count)


def stop_counting(history: History, draft: Draft) -> Draft:
    """Return the draft with typed digits going to the dice, and no longer to how many of a mob attack the target."""
    return replace(draft, mode=replace(draft.mode, count=None)) if isinstance(draft.mode, Attacking) else draft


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
        mob = mob._replace(setup=mob.setup._replace(choices=replace(mob.setup.choices, mob_targets={})))
    foes = scene.foes_of(mob.setup.by)
    over = [who for who in foes if who in selected]
    targets = mob.spread(over if len(over) > 1 else [who for who in foes if not scene[who].hidden] or foes)
    if targets == mob.targets:
        raise InputError(_("None of those who are left has an enemy in reach."))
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
