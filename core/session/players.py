"""What the players may see of a fight: no enemy's numbers, and no sign of anyone hidden."""

from collections import Counter
from collections.abc import Iterator
from fractions import Fraction
from typing import NamedTuple

from core.bodies import BodyPlan
from core.events import Moved
from core.fight import AnyCombatant, Stage, by_mob
from core.game import Game
from core.i18n import _
from core.scene import Fate
from core.session.history import History, HistoryEntry
from core.session.map_picture import MapPicture, Trail, map_picture
from core.session.mob_results import hits_text
from core.sheets import PARTY
from core.view_models import Blow, Moment, fate_label, listed, mob_label, names_by_mob


class Figure(NamedTuple):
    name: str
    side: str
    look: str
    fighting: bool
    acting: bool
    # The party's health alone is measured.
    left: Fraction | None
    statuses: str


class LastBlow(NamedTuple):
    title: str
    result: str
    body: BodyPlan
    locations: frozenset[str]


class PlayerScreen(NamedTuple):
    title: str
    round: int
    acting: str
    figures: list[Figure]
    blow: LastBlow | None
    map: MapPicture | None


def _seen(history: History, entry: HistoryEntry, who: int) -> bool:
    now = history.state.fight.combatants.get(who)
    return not entry.moment.combatant(who).hidden and not (now and now.hidden)


def _shown_as_acting(history: History) -> list[AnyCombatant]:
    """During the turn of someone hidden, or of a mob that is all hidden, the screen stays as it was."""
    scene = history.state.scene
    for acting in (entry.after.fight.acting for entry in history.this_fight()):
        if acting is None:
            break
        seen = [scene[who] for who in scene.mob_of(acting) if not scene[who].hidden] if acting in scene else []
        if seen:
            return [each for each in seen if scene.fighting(each.id)] or seen
    return []


def _figure(history: History, combatant: AnyCombatant, acting: set[int]) -> Figure:
    state = history.state
    health = state.game.labels.health(state.scene, combatant.id)
    in_party, fate = combatant.side == PARTY, state.scene.fate(combatant.id)
    fighting = fate is Fate.FIGHTING
    if in_party:
        look = health.text if fighting else listed([health.text, fate_label(fate)])
    elif fighting:
        look = _("hurt") if health.hurt else _("unhurt")
    else:
        look = fate_label(fate)
    return Figure(
        name=combatant.name,
        side=combatant.side,
        look=look,
        fighting=fighting,
        acting=combatant.id in acting,
        left=health.left if in_party else None,
        statuses=listed(status.name for status in combatant.statuses) if in_party else "",
    )


def _mob_figure(members: list[AnyCombatant], figures: list[Figure]) -> Figure:
    looks = Counter(each.look for each in figures)
    fighting = sum(each.fighting for each in figures)
    return figures[0]._replace(
        name=mob_label(members[0].mob or "", fighting or len(members)),
        look=listed(f"{count} {look}" for look, count in looks.items() if look != _("unhurt")) or _("unhurt"),
        fighting=fighting > 0,
        acting=any(each.acting for each in figures),
    )


def _figures(history: History, visible: list[AnyCombatant], acting: set[int]) -> Iterator[Figure]:
    """A mob of enemies is one figure."""
    for members in by_mob(visible):
        figures = [_figure(history, each, acting) for each in members]
        yield from [_mob_figure(members, figures)] if len(members) > 1 and members[0].side != PARTY else figures


def _map(history: History, acting: set[int]) -> MapPicture | None:
    """With the last move that the table saw, until someone acts."""
    if (picture := map_picture(history.state, for_players=True)) is None:
        return None
    trails: list[Trail] = []
    sides = {each.who: each.footprint.side for each in picture.tokens}
    for entry in history.this_fight():
        event = entry.events[0]
        seen = [who for who in event.involved if who in sides and _seen(history, entry, who)]
        if seen and isinstance(event, Moved):
            trails = [Trail(each.path, sides[each.who]) for each in event.routes if each.who in seen]
        if seen:
            break
    tokens = [each._replace(acting=each.who in acting) for each in picture.tokens]
    return picture._replace(tokens=tokens, trails=trails)


def blows_as_seen(game: Game, blows: list[Blow], moment: Moment) -> str:
    results = [
        f"{blow.result}: {moment.location(blow.target, blow.location)}" if blow.location else blow.result
        for blow in blows
    ]
    # Damage to an enemy would give away its armour or resistance.
    if damage := sum(blow.damage for blow in blows if moment.combatant(blow.target).side == PARTY):
        results.append(_("{damage} damage").format(damage=game.labels.damage_text(damage)))
    return " · ".join(results)


def _hits_as_seen(game: Game, blows: list[Blow], moment: Moment) -> str:
    """For each who was hit, or each mob."""
    struck = map(moment.combatant, dict.fromkeys(blow.target for blow in blows if blow.location))
    results = []
    for members in by_mob(struck):
        on_them = [blow for blow in blows if moment.combatant(blow.target) in members]
        hits = hits_text(game, on_them, with_damage=len(members) == 1 and members[0].side == PARTY)
        results.append(f"{names_by_mob(members)}: {hits}")
    return " · ".join(results) or _("none lands")


def _last_blow(history: History) -> LastBlow | None:
    game = history.state.game
    for entry in history.this_fight():
        attacks = (entry.place(position) for position, event in enumerate(entry.events) if event.amendable)
        blows = [] if entry.amends else [blow for place in attacks for blow in game.log.blows(history.standing(place))]
        blows = [blow for blow in blows if _seen(history, entry, blow.by) and _seen(history, entry, blow.target)]
        if not blows:
            continue
        moment, landed = entry.moment, [blow for blow in blows if blow.location]
        attackers = dict.fromkeys(blow.by for blow in blows)
        targets = dict.fromkeys(blow.target for blow in blows)
        drawn = (landed or blows)[-1].target
        return LastBlow(
            _("{attacker} attacks {target}").format(
                attacker=names_by_mob(map(moment.combatant, attackers)),
                target=names_by_mob(map(moment.combatant, targets)),
            ),
            (blows_as_seen if len(attackers) == len(targets) == 1 else _hits_as_seen)(game, blows, moment),
            entry.after.bodies[moment.combatant(drawn).sheet.body],
            frozenset(blow.location for blow in landed if blow.location and blow.target == drawn),
        )
    return None


def player_screen(history: History) -> PlayerScreen:
    """A fight that is only prepared shows the party alone and no map, since the GM may be setting a trap."""
    state = history.state
    fight, begun = state.fight, state.fight.stage is not Stage.PREPARED
    acting = _shown_as_acting(history) if fight.stage is Stage.RUNNING else []
    acting_ids = {each.id for each in acting}
    visible = [each for each in fight.combatants.values() if not each.hidden and (begun or each.side == PARTY)]
    return PlayerScreen(
        title=state.title,
        round=fight.round,
        acting=names_by_mob(acting),
        figures=list(_figures(history, visible, acting_ids)),
        blow=_last_blow(history),
        map=_map(history, acting_ids) if begun else None,
    )
