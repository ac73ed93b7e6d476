"""This module picks the GM's or the players' account of each evening, and follows each character through them."""

import datetime
from collections.abc import Collection, Iterable, Iterator, Sequence
from typing import NamedTuple

from core.base.values import replace
from core.model.evenings import Account, CharacterRecord, Evening
from core.model.totals import Totals
from core.session.commands.fights import unfinished_fights
from core.session.state import SessionState


class ToldEvening(NamedTuple):
    """A `ToldEvening` is an evening with only the account that the reader may have."""

    id: str
    follows: str | None
    date: datetime.date
    account: Account
    is_included: bool


def _without_figures(record: CharacterRecord) -> CharacterRecord:
    return replace(record, totals=Totals(record.totals.counts, None), hardest_dealt=None)


def unrevealed(evening: ToldEvening) -> ToldEvening:
    """Return an evening without the figures that the players get only if the GM reveals them."""
    characters = tuple(map(_without_figures, evening.account.characters))
    return evening._replace(account=replace(evening.account, characters=characters))


def _told(evening: Evening, going_on: Collection[int], *, players: bool) -> ToldEvening:
    account = evening.for_players if players else evening.for_gm
    if players and evening.unfinished and set(evening.unfinished).isdisjoint(going_on):
        account = replace(account, characters=evening.once_finished)
    account = replace(
        account, kept_notes=tuple(each for each in account.kept_notes if each not in evening.settled_notes)
    )
    return ToldEvening(evening.id, evening.follows, evening.date, account, evening.is_included(players=players))


def told_evenings(state: SessionState, earlier: Iterable[Evening], *, players: bool) -> list[ToldEvening]:
    """Return the earlier evenings as a reader knows them, without the notes that the GM is done with.

    `state` is tonight's, which tells whether a fight that an earlier evening left unfinished is still going on.
    """
    going_on = unfinished_fights(state)
    return [_told(each, going_on, players=players) for each in earlier]


def numbered(evenings: Iterable[ToldEvening]) -> dict[int, ToldEvening]:
    """Return the included evenings, by their number in the campaign, which starts from 1."""
    return dict(enumerate((each for each in evenings if each.is_included), 1))


class Career:
    """A `Career` is one character's part in a campaign, under whatever names they have had."""

    def __init__(self) -> None:
        self.name = ""
        # This has the character's record of each evening on which they were in the party, by the evening's number.
        self.evenings: dict[int, CharacterRecord] = {}

    @property
    def totals(self) -> Totals:
        return Totals.sum_of([each.totals for each in self.evenings.values()])


def _matched(
    records: Sequence[CharacterRecord], carried: dict[int, Career], careers: Sequence[Career]
) -> Iterator[tuple[CharacterRecord, Career | None]]:
    """Yield each of an evening's characters with their career so far, or with None for a newcomer.

    A character who was carried from the evening before has kept their id. Anyone else is known by name.
    """
    by_id = {each.id: carried[each.id] for each in records if each.was_carried and each.id in carried}
    by_name = {each.name.casefold(): each for each in careers if each not in by_id.values()}
    for record in records:
        yield record, by_id.get(record.id) or by_name.pop(record.first_name.casefold(), None)


def careers_in(evenings: Iterable[ToldEvening]) -> list[Career]:
    """Return each character's career. An evening that is not included still links those before and after it."""
    careers: list[Career] = []
    by_evening: dict[str | None, dict[int, Career]] = {}
    number = 0
    for evening in evenings:
        number += evening.is_included
        carried = by_evening.get(evening.follows, {})
        by_id = by_evening[evening.id] = dict(carried)
        for record, known in _matched(evening.account.characters, carried, careers):
            by_id[record.id] = career = known or Career()
            careers += [] if known else [career]
            career.name = record.name
            if evening.is_included:
                career.evenings[number] = record
    return [each for each in careers if each.evenings]
