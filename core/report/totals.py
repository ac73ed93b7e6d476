"""This module works out each player character's totals for the evening, and builds the tables of them.

The campaign's page builds the same table from the sums of its evenings.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from fractions import Fraction

from core.base.i18n import _, listed
from core.base.numbers import Number, rounded
from core.games.api.game import Game
from core.model.fight import AnyCombatant
from core.model.totals import Counts, Figures, Luck, NamedTotals, Totals
from core.narration.told_history import MeasuredBlow
from core.report.chronicle import Chronicle
from core.report.luck import luck_section
from core.report.model import Block, Heading, Table

# Exact sums of wounds have denominators of a hundred digits, which no reader needs and every later file would carry.
_PLACES = 3


def rounded_total(amount: Number) -> Fraction:
    """Return an amount rounded to the precision with which totals are kept."""
    return Fraction(rounded(amount, _PLACES))


def characters_who_fought(chronicle: Chronicle) -> list[AnyCombatant]:
    """Return those who were in a fight as members of the party, even if they have since left it or turned on it.

    For the players, someone who now fights under an alias is left out, since their totals would give them away.
    """
    versions = [
        entry.after[who]
        for played in chronicle.fights.values()
        for at in (played.first, played.last)
        for who, entry in at.items()
    ]
    members = {each.id: each for each in versions if each.in_party}
    members |= {each.id: each for each in chronicle.state.party if each.id in members}
    masked = {each.id for each in versions if chronicle.told.for_players and each.sheet.alias}
    return [each for who, each in members.items() if who not in masked and not chronicle.was_absent(who)]


def _luck(measured: Sequence[MeasuredBlow]) -> Luck:
    rolled = [(blow, expected) for blow, expected in measured if expected]
    return Luck(
        strikes=len(rolled),
        hits=sum(bool(blow.location) for blow, _expected in rolled),
        expected_hits=rounded_total(sum(expected.lands for _blow, expected in rolled)),
        damage=rounded_total(sum(blow.damage for blow, _expected in rolled)),
        expected_damage=rounded_total(sum(expected.damage for _blow, expected in rolled)),
    )


def _figures(chronicle: Chronicle, who: int) -> Figures | None:
    if chronicle.told.for_players and not chronicle.measured_blows:
        return None
    made = [each for _moment, each in chronicle.measured_blows if each.blow.by == who]
    met = [each for _moment, each in chronicle.measured_blows if each.blow.target == who]
    return Figures(rounded_total(sum(each.blow.damage for each in made)), _luck(made), _luck(met))


def totals_of(chronicle: Chronicle, who: int) -> Totals:
    tally = chronicle.tallies[who]
    falls = [(played, fall) for played in chronicle.fights.values() for fall in played.falls.values()]
    counts = Counts(
        strikes=tally.strikes,
        hits=tally.hits,
        criticals=tally.criticals,
        fumbles=tally.fumbles,
        felled=sum(fall.by == who and played.are_opponents(who, fall.who) for played, fall in falls),
        falls=sum(fall.who == who for _played, fall in falls),
        taken=rounded_total(tally.taken),
        healing_given=rounded_total(tally.healing_given),
        healing_received=rounded_total(tally.healing_received),
    )
    return Totals(counts, _figures(chronicle, who))


def totals_table(game: Game, characters: Sequence[NamedTotals]) -> Table:
    """Return the table of characters, with a row of totals for each. To add a column, add it to `columns`."""
    damage_text, has_figures = game.labels.damage_text, any(each.totals.figures for each in characters)
    has_healing = any(each.totals.counts.healing_given or each.totals.counts.healing_received for each in characters)

    def columns(name: str, totals: Totals) -> list[tuple[str, str | None]]:
        """Return each column's header with one character's cell. A cell of None means that the column is left out."""
        counts, dealt = totals.counts, damage_text(totals.figures.dealt) if totals.figures else "–"
        hits = _("{landed} of {strikes}").format(landed=counts.hits, strikes=counts.strikes) if counts.strikes else "–"
        return [
            (_("Name"), name),
            (_("Hits"), hits),
            (_("Damage dealt"), dealt if has_figures else None),
            (_("Damage taken"), damage_text(counts.taken)),
            (_("Healing given"), damage_text(counts.healing_given) if has_healing else None),
            (_("Healing received"), damage_text(counts.healing_received) if has_healing else None),
            (_("Criticals"), str(counts.criticals) if game.has_criticals else None),
            (_("Fumbles"), str(counts.fumbles) if game.has_criticals else None),
            (_("Felled"), str(counts.felled)),
            (_("Times down"), str(counts.falls)),
        ]

    header = [label for label, value in columns(*characters[0]) if value is not None]
    rows = [[value for _label, value in columns(*each) if value is not None] for each in characters]
    return Table(header, rows, range(1, len(header)))


def _skills_and_checks_table(chronicle: Chronicle, characters: list[AnyCombatant]) -> Iterator[Block]:
    """Yield the summary's table of skills used, statuses given and checks passed, without empty rows or columns."""

    def counted(names: Counter[str]) -> str:
        return listed(f"{name} ×{count}" for name, count in names.most_common())

    rows = [[_("Name"), _("Skills used"), _("Statuses given"), _("Checks passed")]]
    for character in characters:
        tally = chronicle.tallies[character.id]
        checks = _("{landed} of {strikes}").format(landed=tally.checks_passed, strikes=tally.checks)
        cells = [counted(tally.skills_used), counted(tally.statuses_given), checks if tally.checks else ""]
        rows += [[character.name, *cells]] if any(cells) else []
    if columns := [column for column in zip(*rows, strict=True) if any(column[1:])]:
        header, *body = map(list, zip(*columns, strict=True))
        yield Heading(_("Skills and checks"))
        yield Table(header, body)


def character_totals_section(chronicle: Chronicle, characters: list[AnyCombatant]) -> Iterator[Block]:
    if characters:
        yield Heading(_("How each character fared"))
        named = [NamedTotals(each.name, totals_of(chronicle, each.id)) for each in characters]
        yield totals_table(chronicle.state.game, named)
        yield from luck_section(chronicle.state.game, named, for_players=chronicle.told.for_players)
        yield from _skills_and_checks_table(chronicle, characters)
