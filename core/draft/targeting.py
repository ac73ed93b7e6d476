"""This module aims a mob's attacks or an area in the draft, and decides which member a click on a mob's card picks."""

from collections.abc import Mapping, Sequence

from core.base.errors import InputError
from core.base.i18n import _
from core.base.values import replace
from core.draft import entering, transitions
from core.draft.mob import MobTurn
from core.draft.model import Amending, Attacking, Draft, Rolling
from core.draft.reconcile import with_mode
from core.draft.shown_action import mob_turn_of, setup_of, shown_in
from core.draft.view import View
from core.grid.sets import Square
from core.model import board
from core.model.actions import Check
from core.session.history import History


def _lone_attacker(mob: MobTurn | None) -> int | None:
    return mob.in_view.by if mob and len(mob.attacks) <= 1 else None


def _with_targets(history: History, draft: Draft, targets: Mapping[int, int]) -> Draft:
    """Return the draft with new targets for a mob's members.

    The picked target is cleared if no member attacks them any more, or else they would count as an ordinary target.
    """
    mode = draft.mode
    assert isinstance(mode, Attacking)
    target = mode.target if mode.target in targets.values() else None
    mode = replace(mode, target=target, dice_target=target, choices=replace(mode.choices, mob_targets=dict(targets)))
    # One member's attack is an ordinary action, whose dice have other keys than they have in a mob's attack.
    if mode.dice.touched:
        lone_before = _lone_attacker(mob_turn_of(history, draft))
        lone_now = _lone_attacker(mob_turn_of(history, with_mode(draft, mode)))
        if bool(lone_before) != bool(lone_now):
            mode = replace(mode, dice=mode.dice.moved_to_part(lone_now or 0, lone_before or 0))
    return with_mode(draft, mode)


def _is_under_way(history: History, draft: Draft) -> bool:
    """Return whether an action has some of its dice and awaits a player's, so that a click should not change it."""
    typed, dice = entering.open_dice(history, draft)
    return isinstance(draft.mode, Attacking) and typed.touched and bool(dice.awaited)


def select(history: History, draft: Draft, who: int, *, adding: bool = False) -> Draft:
    """Return the draft after a click on a combatant, which selects them and picks their awaited die, if they have one.

    An attack that is under way keeps its target.
    """
    has_targets = not (isinstance(draft.mode, Rolling) or isinstance(shown_in(history, draft).action, Check))
    picked = None if adding else entering.pick_die_of(history, draft, who)
    if picked and has_targets and _is_under_way(history, draft):
        return picked
    return transitions.pick(history, draft if has_targets else picked or draft, who, adding=adding)


def _members_on(mob: MobTurn, target: int) -> int:
    return list(mob.targets.values()).count(target)


def assign(history: History, draft: Draft, who: int, change: int, *, adding: bool = False) -> Draft:
    """Return the draft with `change` more (or fewer) members of a mob attacking an enemy.

    Outside a mob's turn, make the enemy the target, and change the number of a volley's strikes on that enemy instead.
    While players' dice are awaited, a player's next die is picked instead of adding to the attack on them.
    """
    callers = (each.owner for each in entering.open_dice(history, draft)[1].slots if each.is_called)
    if change > 0 and _is_under_way(history, draft) and who in callers:
        return entering.pick_die_of(history, draft, who) or draft
    draft = transitions.place(history, draft, who, change, adding=adding)
    mob = mob_turn_of(history, draft)
    if mob is None or not mob.can_attack(who) or (change > 0 and not mob.idle):
        return draft
    draft = transitions.pick(history, draft, who)
    return _with_targets(history, draft, mob.with_count(who, max(_members_on(mob, who) + change, 0)))


def set_attackers(history: History, draft: Draft, who: int, count: int) -> Draft:
    """Return the draft with `count` members of a mob attacking an enemy, or raise `InputError` if too few are free."""
    draft = transitions.pick(history, draft, who)
    if (mob := mob_turn_of(history, draft)) is None or not mob.can_attack(who):
        raise InputError(_("It is not a mob’s turn."))
    if count > (most := _members_on(mob, who) + len(mob.idle)):
        raise InputError(_("Only {count} are free to attack them.").format(count=most), "count")
    return _with_targets(history, draft, mob.with_count(who, count))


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
    return _with_targets(history, replace(draft, mode=replace(draft.mode, target=None)), targets)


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
