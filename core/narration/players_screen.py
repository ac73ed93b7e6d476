"""This module works out what the players' screen shows: the cards, the latest verdict and the map."""

from collections.abc import Collection, Iterator, Mapping
from fractions import Fraction
from typing import NamedTuple

from core.base.i18n import _, listed
from core.model.events import Moved, Noted
from core.model.fight import AnyCombatant, by_mob
from core.model.figures import Appearance
from core.model.scene import Fate
from core.narration.map_picture import MapPicture, Trail, map_picture
from core.narration.players_history import PlayersHistory
from core.narration.result_rows import Results, results_of
from core.narration.timeline import LoggedEntry
from core.narration.verdicts import badges_on, entry_verdict
from core.session.state import SessionState
from core.wording.phrases import counted_states, look_of, mob_label, names_by_mob
from core.wording.verdicts import Verdict


class PlayerCard(NamedTuple):
    name: str
    appearance: Appearance
    side: str
    # This is the text on the combatant's health or fate, such as "hurt" or "fled".
    look: str
    fighting: bool
    acting: bool
    # This is the share of health that is left. It is None for a combatant outside the party.
    left: Fraction | None
    statuses: list[str]
    # This is the severity of a party member's worst wound to a limb, as in `Health.limbs`.
    limbs: Fraction | None


class StruckBody(NamedTuple):
    """This class holds the body that the players' screen shows beside a verdict, with a badge on each location hit.

    A badge's text is the damage, or is empty if the players may not know the damage.
    """

    appearance: Appearance
    badges: Mapping[str, str]


class PlayerScreen(NamedTuple):
    title: str
    round: int
    acting: str
    cards: list[PlayerCard]
    verdict: Verdict | None
    struck: StruckBody | None
    # If the verdict is about several targets, the screen shows these results in place of its sentences and of a body.
    results: Results | None
    map: MapPicture | None


def _card(state: SessionState, combatant: AnyCombatant, acting: Collection[int]) -> PlayerCard:
    health, fate = state.game.labels.health(state.scene, combatant.id), state.scene.fate(combatant.id)
    known, fighting = combatant.in_party, fate is Fate.FIGHTING
    marks = [*health.fractures, *state.game.labels.marks(state.scene, combatant.id)] if known else []
    return PlayerCard(
        name=combatant.name,
        appearance=state.scene.appearance(combatant),
        side=combatant.side,
        look=look_of(health, fate, known=known),
        fighting=fighting,
        acting=combatant.id in acting,
        left=health.left if known else None,
        statuses=[*marks, *(each.name for each in combatant.statuses)] if known or fighting else [],
        limbs=health.limbs if known else None,
    )


def _mob_card(members: list[AnyCombatant], cards: list[PlayerCard]) -> PlayerCard:
    looks = [each.look for each in cards]
    fighting = sum(each.fighting for each in cards)
    return max(cards, key=lambda each: each.fighting)._replace(
        name=mob_label(members[0].mob or "", fighting or len(members)),
        look=listed(counted_states(each for each in looks if each != _("unhurt"))) or _("unhurt"),
        statuses=counted_states(status for each in cards for status in each.statuses),
        fighting=fighting > 0,
        acting=any(each.acting for each in cards),
    )


def _cards(told: PlayersHistory) -> Iterator[PlayerCard]:
    """Yield the cards of the players' screen: one for each combatant, but only one for a mob outside the party."""
    for members in by_mob(told.state.scene.combatants):
        cards = [_card(told.state, each, told.acting) for each in members]
        yield from [_mob_card(members, cards)] if len(members) > 1 and not members[0].is_open_to_players else cards


def _map(told: PlayersHistory) -> MapPicture | None:
    """Return the players' picture of the map, which shows the latest move's path unless a combatant has acted since."""
    if (picture := map_picture(told.state, for_players=True)) is None:
        return None
    sides = {each.who: each.footprint.side for each in picture.tokens}
    events = (logged.events[0].event for logged in told.latest_entries() if logged.events)
    last = next((each for each in events if isinstance(each, Moved) or each.actor in sides), None)
    routes = last.routes if isinstance(last, Moved) else ()
    return picture._replace(
        tokens=[each._replace(acting=each.who in told.acting) for each in picture.tokens],
        trails=[Trail(each.path, sides[each.who]) for each in routes if each.who in sides],
    )


def _struck_body(logged: LoggedEntry) -> StruckBody | None:
    """Return the body of the last combatant in view whom an entry hit or, if nobody was hit, the last one attacked."""
    game, moment = logged.events[0].game, logged.events[0].moment
    blows = [
        blow for each in logged.events for blow in game.narrator.facts(each.event).blows if moment.sees(blow.target)
    ]
    if not blows:
        return None
    who = ([blow for blow in blows if blow.location] or blows)[-1].target
    appearance, known = moment.after.appearance(moment.combatant(who)), moment.shows_numbers_of(who)
    badges = (each for each in badges_on(game, blows, who).items() if each[0] in appearance.body.location_labels)
    return StruckBody(appearance, {location: text if known else "" for location, text in badges})


def _latest_verdict(told: PlayersHistory) -> tuple[Verdict | None, StruckBody | None, Results | None]:
    """Return the latest verdict or shared note for the players' screen, with the body struck or the rows of results."""
    for logged in told.latest_entries():
        if verdict := entry_verdict(logged):
            results = results_of(logged)
            return verdict, None if results else _struck_body(logged), results
        if logged.events and isinstance(note := logged.events[0].event, Noted):
            return Verdict(_("Note"), [note.text]), None, None
    return None, None, None


def player_screen(told: PlayersHistory) -> PlayerScreen:
    state = told.state
    acting = names_by_mob(state.scene[who] for who in told.acting)
    return PlayerScreen(state.title, state.fight.round, acting, list(_cards(told)), *_latest_verdict(told), _map(told))
