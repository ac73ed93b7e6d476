"""This module builds the GM's page for a prepared fight: its map, its cues, its creatures and their odds."""

from collections.abc import Iterator, Sequence

from core.base.errors import InputError
from core.base.i18n import _, join_sentences, listed, pgettext
from core.model.fight import AnyCombatant
from core.model.fight_cues import standing_cues
from core.model.sheets import ENEMIES, PARTY, side_label
from core.narration.map_picture import MapPicture, map_picture
from core.report.character_card import counters_of, places_of, unhurt
from core.report.model import Block, Creature, Heading, Paragraph, Plan
from core.report.pairings import pairings_section
from core.session.commands.adjusting import Copies, opponents_by_creature
from core.session.names import stem_of
from core.session.party import with_party_in
from core.session.state import SessionState
from core.simulation.wording import creature_name
from core.wording.cue_sentences import cue_sentence
from core.wording.phrases import fate_label, mob_label, temperament_label
from core.wording.sheet_text import Item


def _map_section(state: SessionState, picture: MapPicture) -> Iterator[Block]:
    yield Plan(picture)
    key = _("Grey squares are walls. The party is white, others are black, and a dashed ring is hidden or waiting.")
    # The first of several copies is enough to show how their labels are made.
    names = {each.label: state.scene[each.who].name for each in picture.tokens}
    firsts = {stem_of(name): label for label, name in reversed(names.items())}.values()
    yield Paragraph(join_sentences([key, listed(f"{each} = {names[each]}" for each in names if each in firsts)]))


def _copy(state: SessionState, copy: AnyCombatant) -> Item:
    """Return a box in which to keep one copy's health, with anything that sets the copy apart as the fight starts."""
    scene, labels = state.scene, state.game.labels
    notes = [labels.condition(scene, copy.id)] if labels.health(scene, copy.id).hurt else []
    notes += [fate_label(scene.fate(copy.id))] if copy.is_waiting else [_("hidden")] if copy.hidden else []
    return Item(copy.name, listed([*notes, *(each.name for each in copy.statuses)]), write_in=True)


def _creature(state: SessionState, name: str, copies: Copies) -> Creature:
    game, first = state.game, state.scene[copies[0]]
    scene, sheet = unhurt(state.scene, [first]), first.sheet
    text = game.labels.sheet_text(scene, first.id)
    traits = [Item(_("Temperament"), temperament_label(first.temperament))]
    traits += [] if sheet.side == ENEMIES else [Item(_("Side"), side_label(sheet.side))]
    traits += [Item(pgettext("a false name", "Known to the players as"), sheet.alias)] if sheet.alias else []
    paragraphs: list[Sequence[Item]] = [[*text.scores, *traits], list(places_of(game, scene, first.id).values())]
    for part in (each for each in text.parts if each.items):
        paragraphs += [[Item(f"{part.title}:"), *part.items]] if part.is_brief else ([each] for each in part.items)
    paragraphs += [[Item(_("Notes"), sheet.notes)]] if sheet.notes else []
    paragraphs.append(counters_of(sheet))
    if len(copies) > 1:
        # One row of boxes cannot count the uses of several copies.
        paragraphs = [[Item(each.name, each.text) for each in items] for items in paragraphs]
    paragraphs.append([_copy(state, state.scene[who]) for who in copies])
    return Creature(name, scene.appearance(first), paragraphs)


def prepared_fight_section(state: SessionState, fight_id: int) -> Iterator[Block]:
    """Yield the page of a prepared fight, or nothing if the party has nobody to face in it."""
    fight = state.fights[fight_id]
    if all(each.side == PARTY for each in fight.combatants.values()):
        return
    yield Heading(fight.name, starts_page=True)
    try:
        state = with_party_in(state, fight_id)
    except InputError as error:
        yield Paragraph(str(error))
        return
    scene = state.scene
    if picture := map_picture(state):
        yield from _map_section(state, picture)
    # A traitor or a duellist counts as one of the creatures.
    turned = [(each.id,) for each in scene.combatants if each.stays_in_party]
    creatures = {each: creature_name(state, each) for each in (*opponents_by_creature(scene), *turned)}
    for copies, name in creatures.items():
        yield _creature(state, mob_label(name, len(copies)) if len(copies) > 1 else name, copies)
    if cues := standing_cues(scene):
        yield Heading(_("Cues"))
        yield from (Paragraph(f"□ {cue_sentence(scene, found)}") for found, _state in cues)
    yield from pairings_section(state, {copies[0]: name for copies, name in creatures.items()})
