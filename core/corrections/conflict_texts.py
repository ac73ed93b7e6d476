"""This module describes a correction's conflicts and missed turns to the GM, each with the options to choose from."""

from collections.abc import Collection, Iterator
from typing import NamedTuple

from core.base.i18n import _, join_sentences, listed, ngettext
from core.corrections.conflicts import Conflict
from core.corrections.objections import actor_of
from core.corrections.rerun import Rerun
from core.model.actions import Attack
from core.model.events import Moved
from core.model.fight import Stage
from core.narration.log import log_entry
from core.session.commands.fights import EndFight
from core.session.commands.turns import Act
from core.session.decisions import Objection
from core.session.state import SessionState
from core.wording.phrases import names_by_mob


class ConflictText(NamedTuple):
    """A `ConflictText` describes one conflict or missed turn that a correction causes, for the GM to read.

    `options` has the labels of the default and of the alternative. It is empty if the GM has no choice.
    """

    key: str
    text: str
    options: tuple[str, ...]
    # This is true if the default is to strike out. Keeping is always shown first, so that the buttons never swap.
    shows_default_last: bool = False


def _subject(conflict: Conflict) -> str:
    """Return the words for the command that a conflict is about, such as "Orc’s attack on Ada", for a sentence."""
    scene, part = conflict.entry.before.scene, conflict.part
    attack = part.action if isinstance(part, Act) else None
    if isinstance(attack, Attack) and all(who in scene for who in (attack.by, *attack.targets)):
        targets = names_by_mob(scene[who] for who in attack.targets)
        return _("{attacker}’s attack on {target}").format(attacker=scene[attack.by].name, target=targets)
    title = _("“{entry}”").format(entry=log_entry(conflict.entry).title)
    is_one_of_several = len(conflict.entry.events[0].involved) > 1 and isinstance(conflict.entry.events[0], Moved)
    who = actor_of(part)
    return _("{name}’s move").format(name=scene[who].name) if who and who in scene and is_one_of_several else title


def _conflict_in_words(conflict: Conflict, alternatives: Collection[str]) -> ConflictText:
    keep, strike = _("Keep it"), _("Strike it out")
    if isinstance(conflict.part, EndFight) and conflict.objection is Objection.FIGHT_GOES_ON:
        text, keep, strike = _("The fight would not have been over."), _("It stays ended"), _("It goes on")
    elif conflict.objection is Objection.REACTION:
        text, strike = _("A reaction to {subject} can no longer be made."), _("Leave it out")
    elif conflict.objection is Objection.TARGET_DOWN:
        text = _("{subject} comes too late.")
    elif conflict.objection is Objection.TOO_FAR:
        text = _("{subject} now breaks a rule.")
    else:
        text = _("{subject} can no longer happen.")
    keeps_by_default = conflict.is_kept != (conflict.key in alternatives)
    options = ((keep, strike) if keeps_by_default else (strike, keep)) if conflict.has_alternative else ()
    text = join_sentences([text.format(subject=_subject(conflict)), conflict.reason])
    return ConflictText(conflict.key, text, options, shows_default_last=not keeps_by_default)


def _missed_turn_key(fight_id: int, who: int) -> str:
    return f"turn of {who} in {fight_id}"


def _can_take_a_turn_now(state: SessionState, fight_id: int, who: int) -> bool:
    is_running = fight_id == state.current and state.fight.stage is Stage.RUNNING
    return is_running and who in state.scene and state.scene.able(who)


def _missed_turns(rerun: Rerun) -> Iterator[ConflictText]:
    state = rerun.state
    for (fight_id, who), rounds in rerun.missed_turns.items():
        fight = state.fights.get(fight_id)
        if fight and who in fight.combatants:
            text = ngettext(
                "{name} would have had a turn in round {rounds}.",
                "{name} would have had turns in rounds {rounds}.",
                len(rounds),
            ).format(name=fight.combatants[who].name, rounds=listed(map(str, rounds)))
            options = (_("Let it pass"), _("Give it now")) if _can_take_a_turn_now(state, fight_id, who) else ()
            yield ConflictText(_missed_turn_key(fight_id, who), text, options)


def conflicts_in_words(rerun: Rerun) -> list[ConflictText]:
    """Return a `ConflictText` for each conflict that a correction has caused so far, and then for the missed turns."""
    alternatives = rerun.correction.alternatives
    return [*(_conflict_in_words(each, alternatives) for each in rerun.conflicts), *_missed_turns(rerun)]


def given_a_turn(rerun: Rerun) -> list[int]:
    """Return the ids of the combatants whom the GM lets make up a turn that a correction shows they missed."""
    chosen = (each for each in rerun.missed_turns if _missed_turn_key(*each) in rerun.correction.alternatives)
    return [who for fight_id, who in chosen if _can_take_a_turn_now(rerun.state, fight_id, who)]
