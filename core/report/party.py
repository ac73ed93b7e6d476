"""This module builds the summary's sections on the player characters: the first page, and the tables of totals."""

from collections import Counter
from collections.abc import Iterator
from fractions import Fraction

from core.base.i18n import _, listed, pgettext
from core.model.fight import AnyCombatant
from core.model.figures import appearance_of
from core.narration.verdicts import damage_by_location
from core.report.chronicle import Chronicle
from core.report.highlights import best_moments
from core.report.model import Block, Character, Characters, Heading, Paragraph, Table, Wound
from core.report.story import outcome
from core.session.state import SessionState
from core.wording.phrases import counter_text, fate_label

_FIGHTS_ON_THE_FIRST_PAGE = 5


def _condition_facts(state: SessionState, member: AnyCombatant) -> Iterator[tuple[str, str]]:
    """Yield a label and a text for a party member's present condition, and for any skill uses and counters left."""
    # An absent member is in no fight, and is described as though they were in the open fight.
    labels, scene = state.game.labels, state.scene.with_fight(combatants={**state.fight.combatants, member.id: member})
    conditions = [] if scene.fighting(member.id) else [fate_label(scene.fate(member.id))]
    conditions += (labels.condition(scene, member.id), *labels.marks(scene, member.id))
    yield _("As things stand"), " · ".join([*conditions, *(status.name for status in member.statuses)])
    counters = (counter_text(member.sheet, name) for name in member.sheet.counters)
    if left := listed([*labels.uses_left(member.sheet), *counters]):
        yield _("Left to use"), left


def _character(chronicle: Chronicle, member: AnyCombatant, best: tuple[str, str] | None) -> Character:
    state, labels = chronicle.state, chronicle.state.game.labels
    body = state.bodies[member.sheet.body]
    taken = damage_by_location(chronicle.tallies[member.id].hits_taken, member.id)
    in_words = listed(f"{body.label_of(place)} {labels.damage_text(each)}" for place, each in taken.items() if each)
    # If the game tracks wounds, the body shows the present wounds. Otherwise the body shows the session's hits.
    standing = labels.wounds(member.sheet)
    damage, badge = (taken, labels.badge_text) if standing is None else (standing, labels.damage_text)
    worst = max(damage.values(), default=0)
    wounds = {place: Wound(badge(amount), Fraction(amount, worst)) for place, amount in damage.items() if amount}
    facts = [
        (_("Hits taken, over the whole evening"), in_words or pgettext("hits taken", "none")),
        *_condition_facts(state, member),
    ]
    facts += [(_("Best moment · {when}").format(when=best[0]), best[1])] if best else []
    return Character(member.name, appearance_of(member.sheet, body), wounds, facts)


def first_page(chronicle: Chronicle) -> Iterator[Block]:
    for played in list(chronicle.fights.values())[:_FIGHTS_ON_THE_FIRST_PAGE]:
        yield Paragraph(_("{fight}. {outcome}").format(fight=played.name, outcome=outcome(played)))
    if not chronicle.fights:
        yield Paragraph(_("No fight has been played yet."))
    if members := chronicle.state.party:
        best = best_moments(chronicle)
        yield Characters([_character(chronicle, each, best.get(each.id)) for each in members])
    else:
        yield Paragraph(_("The party has nobody in it."))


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
