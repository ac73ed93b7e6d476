"""This module fills in the draft's dice from a reply that a player wrote in a forum or a chat."""

import re
from collections.abc import Iterable, Sequence

from core.base.errors import InputError
from core.base.i18n import _
from core.base.numbers import plain
from core.dice.replies import RepliedDie
from core.dice.steps import Die, Roll
from core.draft.dice_list import Slot
from core.draft.entering import after_input, die_to_enter, open_dice
from core.draft.model import Draft
from core.draft.next_die import next_die
from core.model.fight import AnyCombatant
from core.session.history import History

# Only this many characters before a die are searched for a name.
_LONGEST_LINE = 300


def _speaks(name: str, line: str) -> bool:
    """Return whether a line says that `name` is writing: as its heading, before a colon, or in brackets.

    A name that starts a sentence, as in "Knight, cover me!", is not the writer's.
    """
    name = re.escape(plain(name))
    heading = rf"^[\W\d]*(\[[^]]*\]\s*)?{name}\s*($|[^\w\s,.!?、。'’])"
    return bool(re.search(rf"{heading}|(?<![a-z0-9]){name}\s*:|\({name}\)", line[-_LONGEST_LINE:], re.IGNORECASE))


def _speaker(lines: Sequence[str], combatants: Iterable[AnyCombatant]) -> AnyCombatant | None:
    longest_first = sorted(combatants, key=lambda each: -len(each.name))
    return next((each for line in reversed(lines) for each in longest_first if _speaks(each.name, line)), None)


def _slot_for(history: History, draft: Draft, replied: RepliedDie) -> Slot:
    """Return the die that a pasted face is for: the named speaker's next, or else the one that a digit would go to."""
    typed, dice = open_dice(history, draft)
    slot = next_die(draft.mode, typed, dice)
    if slot is None or not isinstance(slot.ask, Die):
        problem = _("The pasted text has more dice than are awaited: {face} is one too many. Nothing was changed.")
        raise InputError(problem.format(face=replied.face))
    speaker = _speaker(replied.lines, slot.scene.combatants) if dice.has_called else None
    if speaker is None or slot.owner in (speaker.id, speaker.side):
        return slot
    for each in dice.awaited:
        if each.owner in (speaker.id, speaker.side):
            return each
    problem = _("The pasted text has a {face} for {name}, who has no more dice to roll. Nothing was changed.")
    raise InputError(problem.format(face=replied.face, name=speaker.name))


def with_reply(history: History, draft: Draft, reply: Sequence[RepliedDie], roll: Roll) -> tuple[Draft, list[Slot]]:
    """Return the draft with the dice of a player's reply filled in, and the slots that they went to."""
    filled = []
    die_to_enter(history, draft)
    for each in reply:
        slot = _slot_for(history, draft, each)
        face = each.face_on(slot.ask)
        draft = after_input(history, draft, slot.ask, open_dice(history, draft)[0].answering(slot, face), roll)
        filled.append(slot._replace(face=face))
    return draft, filled
