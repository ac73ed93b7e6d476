"""This module words what the players are told while their dice are awaited, for their screen and for a post.

Every name in it comes from the players' history. No result is told, since the action has not been committed.
"""

from collections.abc import Iterator
from typing import NamedTuple

from core.base.i18n import _
from core.dice.steps import Die
from core.draft.dice_list import Slot
from core.draft.model import Rolling
from core.draft.view import View
from core.model.actions import Attack
from core.model.scene import AnyScene
from core.model.sheets import PARTY, side_label
from core.narration.players_history import PlayersHistory
from core.session.commands.turns import RollForRound
from core.wording.grammar import all_of, fill
from core.wording.nouns import Cast
from core.wording.sentences import say


class PlayersCall(NamedTuple):
    """A `PlayersCall` holds the declared attacks that the players can see, and who of them must roll what."""

    declared: list[str]
    calls: list[str]
    # This is true for the dice of a new round, which leave the last verdict worth showing.
    is_for_round: bool = False

    @property
    def as_post(self) -> str:
        return "\n\n".join("\n".join(lines) for lines in (self.declared, self.calls) if lines)


def _roller(die: Die, seen: AnyScene) -> str:
    """Return the players' name for a die's owner, or "" unless that is the party or a member of it who is in view."""
    if isinstance(die.owner, int):
        return seen[die.owner].name if die.owner in seen and seen[die.owner].is_open_to_players else ""
    is_theirs = die.owner == PARTY or any(each.in_a_duel for each in seen.fight.members(die.owner or ""))
    return side_label(die.owner) if die.owner and is_theirs else ""


def _call(view: View, die: Die, seen: AnyScene, count: int = 1) -> str:
    if not (name := _roller(die, seen)):
        return ""
    name = name if count == 1 else fill(_("{name} ({count} dice)"), name=name, count=count)
    # What a die is for would give away someone hidden. A correction's dice belong to a fight that the screen has left.
    actor = die.part or view.by
    targets = (
        [die.about] if die.about else [who for each in view.actions if each.actor == actor for who in each.targets]
    )
    if view.correcting or not all(map(seen.__contains__, filter(None, (actor, *targets)))):
        # Until a die is in, the GM may only be trying an aim, and a call would show where someone hides.
        if not (view.dice.touched or view.correcting):
            return ""
        return fill(_("{name}, roll a D{sides}"), name=name, sides=len(die.faces))
    return view.game.drafting.call_for(die, name, seen)


def _declared(view: View, seen: AnyScene) -> Iterator[str]:
    cast = Cast(seen.combatants)
    for action in () if view.correcting else view.actions:
        targets = [seen[who] for who in dict.fromkeys(action.targets) if who in seen and who != action.actor]
        if action.actor is not None and action.actor in seen and targets:
            by, target = cast.one(seen[action.actor]), all_of(cast.groups(targets))
            if not isinstance(action, Attack):
                yield say(_("{actor} against {target}."), actor=by, target=target)
            elif seen[action.actor].sheet.alias:
                yield say(_("{attacker} attacks {target}."), attacker=by, target=target)
            else:
                weapon = view.game.drafting.weapon_name(view.scene, action)
                yield say(_("{attacker} attacks {target} ({weapon})."), attacker=by, target=target, weapon=weapon)


def _is_only_a_selection(view: View) -> bool:
    """Return whether the draft's attack is on an ally and has no dice, as when the GM clicks a card to heal someone."""
    action = view.action
    if not isinstance(action, Attack) or view.dice.touched:
        return False
    return all(view.scene[who].side == view.scene[action.by].side for who in action.targets)


def _awaited_of_players(view: View) -> list[Slot]:
    # In a correction, the die that the GM has picked is one to type again, and not one to roll.
    retyped = view.dice.digit_for if view.correcting else ""
    return [] if _is_only_a_selection(view) else [each for each in view.awaited if each.ask.key != retyped]


def players_call(view: View, told: PlayersHistory) -> PlayersCall | None:
    """Return what the players are asked to roll, or None if they have no part in the draft.

    Between their last die and Enter, the declared attack stays without any call, so that no older result comes back.
    """
    awaited = _awaited_of_players(view)
    is_under_way = view.takes_dice and view.dice.touched and view.dice_list.has_called
    if not (awaited or is_under_way):
        return None
    seen = told.state.scene
    dice = [each.ask for each in awaited if isinstance(each.ask, Die)]
    owners = list(dict.fromkeys(die.owner for die in dice))
    alike: dict[str, list[Die]] = {}
    for die in sorted(dice, key=lambda die: owners.index(die.owner)):
        alike.setdefault(_call(view, die, seen), []).append(die)
    calls = [_call(view, same[0], seen, len(same)) for call, same in alike.items() if call]
    is_for_round = isinstance(view.mode, Rolling) and isinstance(view.mode.pending_roll, RollForRound)
    declared = list(_declared(view, seen))
    return PlayersCall(declared, calls, is_for_round) if calls or (declared and is_under_way) else None
