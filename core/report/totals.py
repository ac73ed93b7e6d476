"""This module builds the summary's tables of each player character's totals."""

from collections import Counter
from collections.abc import Iterator

from core.base.i18n import _, listed
from core.model.fight import AnyCombatant
from core.report.chronicle import Chronicle
from core.report.model import Block, Heading, Table


def characters_who_fought(chronicle: Chronicle) -> list[AnyCombatant]:
    everyone = {who: played.combatant(who) for played in chronicle.fights.values() for who in played.first}
    everyone |= {each.id: each for each in chronicle.state.party if each.id in everyone}
    return [each for each in everyone.values() if each.in_party]


def _tally_table(chronicle: Chronicle, characters: list[AnyCombatant]) -> Table:
    """Return the summary's table of characters, with a row of totals for each. To add a column, add it to `columns`."""
    game, for_players = chronicle.state.game, chronicle.told.for_players
    damage_text = game.labels.damage_text

    def columns(character: AnyCombatant) -> list[tuple[str, str | None]]:
        """Return each column's header with one character's cell. A cell of None means that the column is left out."""
        tally = chronicle.tallies[character.id]
        hits = _("{landed} of {strikes}").format(landed=tally.hits, strikes=tally.strikes) if tally.strikes else "–"
        return [
            (_("Name"), character.name),
            (_("Hits"), hits),
            # The damage dealt would give away the enemies' armour.
            (_("Damage dealt"), None if for_players else damage_text(tally.dealt)),
            (_("Damage taken"), damage_text(tally.taken)),
            (_("Healing given"), damage_text(tally.healing_given)),
            (_("Healing received"), damage_text(tally.healing_received)),
            (_("Criticals"), str(tally.criticals) if game.has_criticals else None),
            (_("Fumbles"), str(tally.fumbles) if game.has_criticals else None),
        ]

    header = [label for label, value in columns(characters[0]) if value is not None]
    rows = [[value for _label, value in columns(each) if value is not None] for each in characters]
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
        yield _tally_table(chronicle, characters)
        yield from _skills_and_checks_table(chronicle, characters)
