"""This module builds a character's card, and the parts of it that the GM's page has for a creature too."""

from collections.abc import Iterable

from core.base.i18n import _
from core.base.numbers import digits_label, show
from core.base.values import replace
from core.games.api.game import Game
from core.model.fight import AnyCombatant
from core.model.scene import AnyScene
from core.model.sheets import Sheet
from core.report.model import Card
from core.session.state import SessionState
from core.wording.sheet_text import Item, Part


def unhurt(scene: AnyScene, combatants: Iterable[AnyCombatant]) -> AnyScene:
    """Return a scene with only these combatants, all fighting and unhurt, with all their uses and with no status."""
    fresh = {
        each.id: replace(each, sheet=each.sheet.fresh(), statuses=(), withdrawn=None, down_overruled=None)
        for each in combatants
    }
    return scene.with_fight(combatants=fresh, places={})


def places_of(game: Game, scene: AnyScene, who: int) -> dict[str, Item]:
    """Return each body location's name and protection by its id, with its digits in a game where digits pick it."""
    body, places = scene.body(who), {}
    for state in game.labels.location_states(scene, who):
        digits = digits_label(body.location(state.location).digits) if game.locates_by_digits else ""
        name = body.label_of(state.location)
        places[state.location] = Item(f"[{digits}] {name}" if digits else name, state.protection)
    return places


def counters_of(sheet: Sheet) -> list[Item]:
    return [Item(name, show(count)).counting(count) for name, count in sheet.counters.items()]


def character_card(state: SessionState, member: AnyCombatant) -> Card:
    """Return the card of a member of the party, present or not. It has them unhurt, since a card outlasts a wound."""
    game, who, scene = state.game, member.id, unhurt(state.scene, [member])
    sheet, places = scene[who].sheet, places_of(game, scene, who)
    text, counters = game.labels.sheet_text(scene, who), counters_of(sheet)
    if game.labels.wounds(sheet) is None:
        counters.insert(0, Item(_("Hit points now"), write_in=True))
    else:
        places = {place: each._replace(write_in=True) for place, each in places.items()}
    caption = (
        _("The attack roll’s last digit picks the place.")
        if game.locates_by_digits
        else _("Write each wound in its box, in %.")
    )
    parts = [each for each in (Part(_("To keep count"), counters, is_brief=True), *text.parts) if each.items]
    return Card(member.name, game.labels.title(), scene.appearance(scene[who]), text.scores, places, caption, parts)
