"""This module makes the record of one evening, once from the GM's history and once from the players'."""

from collections import Counter
from collections.abc import Collection, Iterable
from operator import attrgetter

from core.base.numbers import Number
from core.base.values import replace
from core.campaign.sheet_changes import sheet_changes
from core.model import events
from core.model.evenings import Account, CharacterRecord, Evening, FightRecord, HardestBlow
from core.model.fight import AnyCombatant
from core.model.scene import Fate
from core.model.sheets import Sheet
from core.model.totals import Counts, Totals
from core.narration.players_history import PlayersHistory
from core.narration.told_history import ToldHistory
from core.report.chronicle import Chronicle, PlayedFight
from core.report.totals import characters_who_fought, rounded_total, totals_of
from core.session.commands.fights import finished_fights, unfinished_fights
from core.session.history import History
from core.session.names import stem_of
from core.storage.saved_evening import SavedEvening


def _by_creature(combatants: Iterable[AnyCombatant]) -> tuple[tuple[str, int], ...]:
    """Return each name with its count. Numbered copies are counted together, and a lone creature keeps its number."""
    names = [each.name for each in combatants]
    copies = Counter(map(stem_of, names))
    return tuple(Counter(stem_of(name) if copies[stem_of(name)] > 1 else name for name in names).items())


def _fight(played: PlayedFight, unfinished: Collection[int]) -> FightRecord:
    everyone = list(map(played.combatant, played.first))
    standing = {each.side for each in everyone if played.stayed(each.id) and played.fate(each.id) is Fate.FIGHTING}
    # A fight that one side has won counts as over even if the GM never ended it, since it is not carried along.
    is_over = played.end.fight_id not in unfinished
    return FightRecord(
        name=played.name,
        opponents=_by_creature(each for each in everyone if not each.in_party),
        rounds=played.end.after.fight.round,
        is_over=is_over,
        winner=standing.pop() if is_over and len(standing) == 1 else None,
        fallen=tuple(each.name for each in everyone if each.in_party and each.id in played.falls),
        prisoners=_by_creature(each for each in everyone if played.fate(each.id) is Fate.SURRENDERED),
        fugitives=_by_creature(each for each in everyone if played.fate(each.id) is Fate.FLED),
    )


def _hardest(blows: Iterable[HardestBlow | None]) -> HardestBlow | None:
    return max(filter(None, blows), key=attrgetter("damage"), default=None)


def _harmful(damage: Number, other: str) -> HardestBlow | None:
    """Return a blow as a candidate for a character's hardest, or None if it did no damage."""
    return HardestBlow(rounded_total(damage), other) if damage else None


def _character(
    chronicle: Chronicle, member: AnyCombatant, first: Sheet, *, fought: bool, carried: bool
) -> CharacterRecord:
    dealt = ((moment, each.blow) for moment, each in chronicle.measured_blows if each.blow.by == member.id)
    taken = ((moment, blow) for _logged, moment, blow in chronicle.blows if blow.target == member.id)
    return CharacterRecord(
        id=member.id,
        was_carried=carried,
        first_name=first.name,
        name=member.name,
        was_absent=chronicle.was_absent(member.id),
        totals=totals_of(chronicle, member.id) if fought else Totals(Counts(), None),
        hardest_dealt=_hardest(_harmful(blow.damage, moment.name(blow.target)) for moment, blow in dealt),
        hardest_taken=_hardest(_harmful(blow.damage, moment.name(blow.by)) for moment, blow in taken),
        changes=sheet_changes(chronicle.state.game, first, member.sheet),
    )


def _first_sheets(chronicle: Chronicle, carried: Iterable[AnyCombatant]) -> dict[int, Sheet]:
    """Return, by id, the sheet with which each member began the evening.

    For a newcomer, that is the sheet with which they first fought, since earlier edits are part of making it.
    """
    sheets = {each.id: each.sheet for each in carried}
    for played in chronicle.fights.values():
        for who, entry in played.first.items():
            if entry.after[who].in_party:
                sheets.setdefault(who, entry.after[who].sheet)
    return sheets


def _as_one(left: CharacterRecord, rejoined: CharacterRecord) -> CharacterRecord:
    return replace(
        rejoined,
        first_name=left.first_name,
        was_absent=left.was_absent and rejoined.was_absent,
        totals=Totals.sum_of([left.totals, rejoined.totals]),
        hardest_dealt=_hardest([left.hardest_dealt, rejoined.hardest_dealt]),
        hardest_taken=_hardest([left.hardest_taken, rejoined.hardest_taken]),
        changes=left.changes + rejoined.changes,
    )


def _characters(chronicle: Chronicle) -> list[CharacterRecord]:
    """Return a record of each character of the evening. One who left the party and was added anew gets one record."""
    carried = {each.id: each for each in chronicle.told.party_at_the_start()}
    fought = {each.id: each for each in characters_who_fought(chronicle)}
    party, first = {each.id: each for each in chronicle.state.party}, _first_sheets(chronicle, carried.values())
    records = {
        who: _character(chronicle, each, first.get(who, each.sheet), fought=who in fought, carried=who in carried)
        for who, each in (fought | party).items()
    }
    newcomers = {each.name.casefold(): who for who, each in party.items() if who not in carried}
    for who in [who for who in records if who not in party]:
        if (again := newcomers.get(records[who].name.casefold())) is not None:
            records[again] = _as_one(records.pop(who), records[again])
            fought[again] = party[again]
    # Someone who was added only after the last fight is there for the next evening, and had no part in this one.
    return [each for who, each in records.items() if who in fought or who in carried or each.was_absent]


def account_of(history: History, *, players: bool) -> Account:
    """Return an evening as the GM or the players know it.

    The players' account has the figures of the fights that are over, in case the GM reveals them later on.
    """
    chronicle = Chronicle(
        PlayersHistory(history, revealed=finished_fights(history.state)) if players else ToldHistory(history)
    )
    unfinished = unfinished_fights(history.state)
    notes = (each.event for each in chronicle.events if isinstance(each.event, events.Noted))
    return Account(
        title=chronicle.state.title,
        fights=tuple(_fight(each, unfinished) for each in chronicle.fights.values()),
        characters=tuple(_characters(chronicle)),
        kept_notes=tuple(each.text for each in notes if each.kept),
    )


def record_of(saved: SavedEvening) -> Evening:
    unfinished = tuple(unfinished_fights(saved.history.state))
    with_all_revealed = PlayersHistory(saved.history, revealed=saved.history.state.fights)
    return Evening(
        id=saved.campaign.evening_id,
        follows=saved.campaign.follows,
        date=saved.history.state.date,
        source=saved.source,
        for_gm=account_of(saved.history, players=False),
        for_players=account_of(saved.history, players=True),
        unfinished=unfinished,
        once_finished=tuple(_characters(Chronicle(with_all_revealed))) if unfinished else (),
    )
