"""This module fills in the draft's dice from a reply that a player wrote in a forum or a chat."""

import re
from collections.abc import Iterable, Sequence

from core.base.errors import InputError
from core.base.i18n import _
from core.base.numbers import plain
from core.dice.replies import RepliedDie
from core.dice.steps import Die, Roll
from core.draft.dice_list import Slot
from core.draft.entering import after_input, die_to_enter, open_dice, ready_for_dice
from core.draft.model import Draft
from core.draft.next_die import next_die
from core.model.fight import AnyCombatant
from core.session.history import History


def _speaks(name: str, line: str) -> bool:
    """Return whether a line is headed by a name, as a chat writes it, or has that name before a colon."""
    name = re.escape(plain(name))
    return bool(re.search(rf"^\W*(\[[^]]*\]\s*)?{name}(?![a-z0-9])|(?<![a-z0-9]){name}\s*:", line, re.IGNORECASE))


def _speaker(lines: Sequence[str], combatants: Iterable[AnyCombatant]) -> AnyCombatant | None:
    longest_first = sorted(combatants, key=lambda each: -len(each.name))
    return next((each for line in reversed(lines) for each in longest_first if _speaks(each.name, line)), None)


def _slot_for(history: History, draft: Draft, replied: RepliedDie) -> Slot:
    """Return the die that a pasted face is for: the named speaker's next, or else the one that a digit would go to."""
    typed, dice = open_dice(history, draft)
    slot, state = next_die(draft.mode, typed, dice), history.state
    if slot is None or not isinstance(slot.ask, Die):
        problem = _("The pasted text has more dice than are awaited: {face} is one too many. Nothing was changed.")
        raise InputError(problem.format(face=replied.face))
    speaker = _speaker(replied.lines, filter(state.called_dice.of_combatant, slot.scene.combatants))
    if speaker is None or not slot.is_called or slot.owner in (speaker.id, speaker.side):
        return slot
    for each in dice.awaited:
        if each.owner in (speaker.id, speaker.side):
            return each
    problem = _("The pasted text has a {face} for {name}, who has no more dice to roll. Nothing was changed.")
    raise InputError(problem.format(face=replied.face, name=speaker.name))


def with_reply(history: History, draft: Draft, reply: Sequence[RepliedDie], roll: Roll) -> tuple[Draft, list[Slot]]:
    """Return the draft with the dice of a player's reply filled in, and the slots that they went to."""
    draft, filled = ready_for_dice(history, draft, roll), list[Slot]()
    die_to_enter(history, draft)
    for each in reply:
        slot = _slot_for(history, draft, each)
        face = each.face_on(slot.ask)
        draft = after_input(history, draft, slot.ask, open_dice(history, draft)[0].answering(slot.ask, face), roll)
        filled.append(slot._replace(face=face))
    return draft, filled
