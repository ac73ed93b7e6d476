"""This module words log entries as a post for a forum or a chat: prose and dice, without the GM's bookkeeping."""

from collections.abc import Iterable, Iterator, Sequence
from enum import Enum, auto
from itertools import groupby
from typing import NamedTuple

from core.base.i18n import _, listed
from core.model import events
from core.narration.asides import sentence_without_verdict
from core.narration.timeline import LoggedEntry, LoggedEvent
from core.narration.told_history import ToldHistory
from core.narration.verdicts import entry_verdict, merge_status_events, verdict_on
from core.wording.grammar import closed_up
from core.wording.verdicts import Verdict


class Extent(Enum):
    """An `Extent` says how much of the log a post covers."""

    ENTRY = auto()
    ROUND = auto()
    FIGHT = auto()


class Passage(NamedTuple):
    """A `Passage` is one paragraph of a post, with its round and the events whose dice go with it."""

    round: int
    text: str
    rolled: Sequence[LoggedEvent] = ()
    verdict: Verdict | None = None

    @property
    def dice(self) -> str:
        return _dice(self.rolled)


def _dice_in_view(logged: LoggedEvent) -> Iterator[tuple[str, str]]:
    """Yield the roller's name and a text with the purpose and face, for each die of an event that the reader saw.

    What the die was measured against, such as a target number, is added only if the reader knows the roller's sheet.
    """
    moment = logged.moment
    for die in logged.facts.dice():
        if isinstance(die.owner, str):
            yield die.owner, f"{die.purpose} {die.face} {die.measure}".rstrip()
        elif moment.sees(die.owner):
            with_numbers = f"{die.purpose_with_numbers or die.purpose} {die.face} {die.measure}".rstrip()
            knows_numbers = moment.shows_numbers_of(die.owner)
            name = closed_up(moment.name(die.owner))
            yield name, with_numbers if knows_numbers else f"{die.purpose} {die.face}"


def _dice(logged: Iterable[LoggedEvent]) -> str:
    dice = (die for each in logged for die in _dice_in_view(each))
    return " · ".join(
        _("{owner}: {dice}").format(owner=owner, dice=listed(words for _owner, words in own))
        for owner, own in groupby(dice, key=lambda die: die[0])
    )


def _passage(logged: LoggedEvent, number: int) -> Iterator[Passage]:
    if told := verdict_on(logged):
        yield Passage(number, told.text, [logged], told)
    elif aside := sentence_without_verdict(logged):
        yield Passage(number, aside)


def _entry_passages(logged: LoggedEntry) -> Iterator[Passage]:
    number = logged.round
    if logged.is_mob_attack:
        if told := entry_verdict(logged):
            yield Passage(number, told.text, logged.events, told)
        return
    for each in merge_status_events(logged.events):
        number = each.event.number if isinstance(each.event, events.RoundBegan) else number
        yield from _passage(each, number)


def passages(entries: Iterable[LoggedEntry]) -> Iterator[Passage]:
    """Yield the paragraphs that are worth posting. The end of a fight does not name a winner who was just named."""
    announced: set[tuple[int, str]] = set()
    for passage in (each for entry in entries for each in _entry_passages(entry)):
        if (told := passage.verdict) is None:
            yield passage
        elif isinstance(passage.rolled[0].event, events.FightEnded):
            news = [each for each in told.sentences if (passage.round, each) not in announced]
            yield passage._replace(text=told._replace(sentences=news).text)
        elif told.announcements or not told.is_idle:
            announced.update((passage.round, each) for each in told.announcements)
            yield passage


def _in_brackets(dice: str) -> str:
    return f"({dice})" if dice else ""


def _arithmetic(logged: LoggedEvent) -> str:
    """Return an event's arithmetic on several lines, or only its dice if there is no more that the reader may know."""
    lines = (
        _("{owner}: {dice}").format(owner=line.label, dice=line.text) if line.text else line.label
        for line in logged.game.narrator.arithmetic(logged.event, logged.moment)
    )
    return "\n".join(lines) or _in_brackets(_dice([logged]))


def _written(told: Iterable[Passage], *, arithmetic: bool) -> Iterator[str]:
    for each in told:
        below = "\n\n".join(filter(None, map(_arithmetic, each.rolled))) if arithmetic else _in_brackets(each.dice)
        yield f"{each.text}\n{below}" if below else each.text


def post(told: ToldHistory, index: int, position: int, extent: Extent, *, arithmetic: bool = False) -> str:
    """Return the text of a post about one event of an entry, or about that event's whole round or fight.

    With `arithmetic`, the sums take the place of the bare dice. The text is empty if the reader may know nothing of
    what happened.
    """
    logged = told.entry(index)
    if extent is Extent.ENTRY:
        if logged.is_mob_attack and position == 0:
            return "\n\n".join(_written(_entry_passages(logged), arithmetic=arithmetic))
        picked = (each for each in logged.events if each.place.position == position)
        own = (passage for each in picked for passage in _passage(each, each.round))
        return "\n\n".join(_written(own, arithmetic=arithmetic))
    so_far = (each.event for each in logged.events if each.place.position <= position)
    wanted = [logged.round, *(each.number for each in so_far if isinstance(each, events.RoundBegan))][-1]
    parts = []
    for number, in_round in groupby(passages(told.entries_of_fight(logged.fight_id)), key=lambda each: each.round):
        if extent is Extent.FIGHT or number == wanted:
            parts += [_("Round {number}").format(number=number)] if number else []
            parts += _written(in_round, arithmetic=arithmetic)
    title = told.fight_name(logged.fight_id) if extent is Extent.FIGHT and parts else None
    return "\n\n".join([title, *parts] if title else parts)
