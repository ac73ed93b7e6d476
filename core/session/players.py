"""What is on the players' screen."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from fractions import Fraction
from typing import NamedTuple

from core.events import Moved
from core.fight import AnyCombatant, Stage, by_mob
from core.figures import Appearance
from core.i18n import _, listed, pgettext
from core.scene import Fate
from core.session.audience import Audience
from core.session.history import History
from core.session.map_picture import MapPicture, Trail, map_picture
from core.session.timeline import LoggedEntry, logged_entry
from core.session.verdicts import badges_on, entry_verdict
from core.sheets import PARTY
from core.verdicts import Verdict
from core.view_models import Health, fate_label, mob_label, names_by_mob


class PlayerCard(NamedTuple):
    name: str
    appearance: Appearance
    side: str
    look: str
    fighting: bool
    acting: bool
    # The party's health alone is measured.
    left: Fraction | None
    statuses: list[str]


class Struck(NamedTuple):
    """The body that the verdict is about, and the damage to each place that was hit, where that may be known."""

    appearance: Appearance
    badges: Mapping[str, str]


class PlayerScreen(NamedTuple):
    title: str
    round: int
    acting: str
    cards: list[PlayerCard]
    verdict: Verdict | None
    struck: Struck | None
    map: MapPicture | None


def _in_view(audience: Audience, who: Iterable[int]) -> list[AnyCombatant]:
    scene = audience.history.state.scene
    return list(filter(None, (audience.as_known_now(scene[each]) for each in who if each in scene)))


def _shown_as_acting(audience: Audience) -> list[AnyCombatant]:
    """During the turn of someone hidden, or of a mob that is all hidden, the screen stays as it was."""
    scene = audience.history.state.scene
    for acting in (entry.after.fight.acting for entry in audience.history.this_fight()):
        if acting is None:
            break
        if acting in scene and (seen := _in_view(audience, scene.mob_of(acting))):
            return [each for each in seen if scene.fighting(each.id)] or seen
    return []


def look_of(health: Health) -> str:
    """All that the players know of an enemy's health."""
    return _("hurt") if health.hurt else _("unhurt")


def _card(audience: Audience, combatant: AnyCombatant, acting: set[int]) -> PlayerCard:
    state = audience.history.state
    health, fate = state.game.labels.health(state.scene, combatant.id), state.scene.fate(combatant.id)
    known, fighting = audience.knows_numbers_of(combatant), fate is Fate.FIGHTING
    marks = state.game.labels.marks(state.scene, combatant.id) if known else []
    if known:
        look = health.text if fighting else listed([health.text, fate_label(fate)])
    else:
        look = look_of(health) if fighting else fate_label(fate)
    return PlayerCard(
        name=combatant.name,
        appearance=state.scene.appearance(combatant),
        side=combatant.side,
        look=look,
        fighting=fighting,
        acting=combatant.id in acting,
        left=health.left if known else None,
        statuses=[*marks, *audience.statuses_known(combatant)] if known or fighting else [],
    )


def _so_many(states: Iterable[str]) -> list[str]:
    template = pgettext("members of a mob", "{count} {state}")
    return [template.format(count=count, state=state) for state, count in Counter(states).items()]


def _mob_card(members: list[AnyCombatant], cards: list[PlayerCard]) -> PlayerCard:
    looks = [each.look for each in cards]
    fighting = sum(each.fighting for each in cards)
    return max(cards, key=lambda each: each.fighting)._replace(
        name=mob_label(members[0].mob or "", fighting or len(members)),
        look=listed(_so_many(each for each in looks if each != _("unhurt"))) or _("unhurt"),
        statuses=_so_many(status for each in cards for status in each.statuses),
        fighting=fighting > 0,
        acting=any(each.acting for each in cards),
    )


def _cards(audience: Audience, acting: set[int]) -> Iterator[PlayerCard]:
    """A mob of enemies is one card."""
    for members in by_mob(_in_view(audience, audience.history.state.fight.combatants)):
        cards = [_card(audience, each, acting) for each in members]
        yield from [_mob_card(members, cards)] if len(members) > 1 and members[0].side != PARTY else cards


def _map(audience: Audience, acting: set[int]) -> MapPicture | None:
    """With the last move that the table saw, until someone acts."""
    if (picture := map_picture(audience.history.state, audience)) is None:
        return None
    trails: list[Trail] = []
    sides = {each.who: each.footprint.side for each in picture.tokens}
    for entry in audience.history.this_fight():
        event = entry.events[0]
        if isinstance(event, Moved) or event.actor in sides:
            seen = [
                who for who in event.involved if who in sides and audience.as_known(entry, entry.moment.combatant(who))
            ]
            if seen and isinstance(event, Moved):
                trails = [Trail(each.path, sides[each.who]) for each in event.routes if each.who in seen]
            if seen:
                break
    tokens = [each._replace(acting=each.who in acting) for each in picture.tokens]
    return picture._replace(tokens=tokens, trails=trails)


def _struck(logged: LoggedEntry, audience: Audience) -> Struck | None:
    """Of the last who was hit, or else the last who was attacked."""
    game, moment = logged.entry.after.game, audience.moment(logged.events[0])
    blows = [blow for each in logged.events for blow in game.log.blows(each.event) if moment.sees(blow.target)]
    blows = [blow for blow in blows if blow.location or moment.sees(blow.by)]
    if not blows:
        return None
    who = ([blow for blow in blows if blow.location] or blows)[-1].target
    badges = badges_on(game, blows, who)
    appearance = moment.after.appearance(moment.combatant(who))
    return Struck(appearance, badges if moment.shows_numbers_of(who) else dict.fromkeys(badges, ""))


def _latest_verdict(audience: Audience) -> tuple[Verdict | None, Struck | None]:
    """It stays until there is another for the players. An amendment shows in the place of what it corrects."""
    for entry in audience.history.this_fight():
        logged = logged_entry(audience.history, entry.index)
        if verdict := entry_verdict(logged, audience):
            return verdict, _struck(logged, audience)
    return None, None


def player_screen(history: History) -> PlayerScreen:
    """A fight that is only prepared shows no map, since the GM may be setting a trap."""
    state, audience = history.state, Audience(history, players=True)
    acting = _shown_as_acting(audience) if state.fight.stage is Stage.RUNNING else []
    acting_ids = {each.id for each in acting}
    return PlayerScreen(
        state.title,
        state.fight.round,
        names_by_mob(acting),
        list(_cards(audience, acting_ids)),
        *_latest_verdict(audience),
        map=None if state.fight.stage is Stage.PREPARED else _map(audience, acting_ids),
    )
