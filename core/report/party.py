"""The summary's sections on the player characters."""

from collections import Counter
from collections.abc import Iterator

from core.bodies import location_label
from core.fight import AnyCombatant
from core.i18n import _
from core.numbers import show
from core.report.audience import Audience
from core.report.chronicle import Chronicle
from core.report.model import Block, BodyMap, BodyMaps, Heading, Paragraph, Table
from core.session.state import SessionState
from core.sheets import PARTY
from core.view_models import Feat, fate_label, listed


def _standing_row(state: SessionState, member: AnyCombatant) -> list[str]:
    # An absent member is in no fight, and is described as though in this one.
    labels, scene = state.game.labels, state.scene.with_fight(combatants={member.id: member})
    conditions = [] if scene.fighting(member.id) else [fate_label(scene.fate(member.id))]
    conditions += (*labels.marks(scene, member.id), *(status.name for status in member.statuses))
    counters = (f"{name} {show(value)}" for name, value in member.sheet.counters.items())
    left = listed([*labels.uses_left(member.sheet), *counters])
    return [member.name, labels.condition(scene, member.id), listed(conditions), left]


def party_section(state: SessionState, audience: Audience) -> Iterator[Block]:
    yield Heading(_("The party as it stands"))
    if rows := [_standing_row(state, each) for each in state.party if audience.knows_of(each)]:
        yield Table([_("Name"), _("Condition"), _("Statuses"), _("Left to use")], rows)
    else:
        yield Paragraph(_("The party has nobody in it."))


def _tally_table(chronicle: Chronicle, characters: list[AnyCombatant]) -> Table:
    game = chronicle.state.game
    header = [_("Name"), _("Hits"), _("Damage dealt"), _("Damage taken"), _("Healing given"), _("Healing received")]
    header += [_("Criticals"), _("Fumbles")] if game.has_criticals else []
    rows = []
    for character in characters:
        tally = chronicle.tallies[character.id]
        amounts = (tally.dealt, tally.taken, tally.healing_given, tally.healing_received)
        hits = _("{landed} of {strikes}").format(landed=tally.hits, strikes=tally.strikes)
        row = [character.name, hits, *map(game.labels.damage_text, amounts), str(tally.criticals), str(tally.fumbles)]
        rows.append(row[: len(header)])
    return Table(header, rows, range(1, len(header)))


def _feats_table(chronicle: Chronicle, characters: list[AnyCombatant]) -> Iterator[Block]:
    """Only the columns, and the characters, with something to tell."""

    def counted(names: Counter[str]) -> str:
        return listed(f"{name} ×{count}" for name, count in names.most_common())

    rows = [[_("Name"), _("Skills used"), _("Statuses given"), _("Checks passed")]]
    for character in characters:
        feats = chronicle.tallies[character.id].feats
        passed, failed = feats[Feat.CHECK_PASSED].total(), feats[Feat.CHECK_FAILED].total()
        checks = _("{landed} of {strikes}").format(landed=passed, strikes=passed + failed) if passed + failed else ""
        cells = [counted(feats[Feat.SKILL_USED]), counted(feats[Feat.STATUS_GIVEN]), checks]
        rows += [[character.name, *cells]] if any(cells) else []
    if columns := [column for column in zip(*rows, strict=True) if any(column[1:])]:
        header, *body = map(list, zip(*columns, strict=True))
        yield Heading(_("Skills and checks"))
        yield Table(header, body)


def _body_map(chronicle: Chronicle, character: AnyCombatant) -> BodyMap:
    body, hits = chronicle.state.bodies[character.sheet.body], chronicle.tallies[character.id].struck_at
    labels = {location.id: location.label for location in body.locations}
    places = (f"{labels.get(place) or location_label(place)} ×{count}" for place, count in hits.most_common())
    return BodyMap(character.name, body, hits, listed(places) or _("never hit"))


def characters_section(chronicle: Chronicle, audience: Audience) -> Iterator[Block]:
    everyone = {who: played.combatant(who) for played in chronicle.fights.values() for who in played.first}
    everyone |= {who: each for who, each in chronicle.state.fight.combatants.items() if who in everyone}
    if characters := [each for each in everyone.values() if each.side == PARTY and audience.knows_of(each)]:
        yield Heading(_("How each character fared"))
        yield _tally_table(chronicle, characters)
        yield from _feats_table(chronicle, characters)
        yield Heading(_("Where they were hit"))
        yield BodyMaps([_body_map(chronicle, each) for each in characters])
