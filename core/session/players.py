"""What the players may see of a fight: no enemy's numbers, and no sign of anyone hidden."""

from fractions import Fraction
from typing import NamedTuple

from core.bodies import BodyPlan
from core.fight import AnyCombatant, Stage
from core.game import Game
from core.i18n import _
from core.scene import Fate
from core.session.history import History, HistoryEntry
from core.sheets import PARTY
from core.view_models import Blow, Moment, fate_label, listed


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


def _seen(history: History, entry: HistoryEntry, who: int) -> bool:
    now = history.state.fight.combatants.get(who)
    return not entry.moment.combatant(who).hidden and not (now and now.hidden)


def _shown_as_acting(history: History) -> int | None:
    """During a hidden combatant's turn, the screen stays as it was."""
    now = history.state.fight.combatants
    for fight in (entry.after.fight for entry in history.this_fight()):
        if fight.acting is None or (fight.acting in now and not now[fight.acting].hidden):
            return fight.acting
    return None


def _figure(history: History, combatant: AnyCombatant, acting: int | None) -> Figure:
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
        acting=combatant.id == acting,
        left=health.left if in_party else None,
        statuses=listed(status.name for status in combatant.statuses) if in_party else "",
    )


def blows_as_seen(game: Game, blows: list[Blow], moment: Moment) -> str:
    results = [
        f"{blow.result}: {moment.location(blow.target, blow.location)}" if blow.location else blow.result
        for blow in blows
    ]
    # Damage to an enemy would give away its armour or resistance.
    if damage := sum(blow.damage for blow in blows if moment.combatant(blow.target).side == PARTY):
        results.append(_("{damage} damage").format(damage=game.labels.damage_text(damage)))
    return " · ".join(results)


def _last_blow(history: History) -> LastBlow | None:
    game = history.state.game
    for entry in history.this_fight():
        attacks = (entry.place(position) for position, event in enumerate(entry.events) if event.amendable)
        blows = [] if entry.amends else [blow for place in attacks for blow in game.log.blows(history.standing(place))]
        blows = [blow for blow in blows if _seen(history, entry, blow.by) and _seen(history, entry, blow.target)]
        if not blows:
            continue
        last, moment = blows[-1], entry.moment
        blows = [blow for blow in blows if blow.target == last.target]
        target = moment.combatant(last.target)
        return LastBlow(
            _("{attacker} attacks {target}").format(attacker=moment.name(last.by), target=target.name),
            blows_as_seen(game, blows, moment),
            entry.after.bodies[target.sheet.body],
            frozenset(blow.location for blow in blows if blow.location),
        )
    return None


def player_screen(history: History) -> PlayerScreen:
    """A fight that is only prepared shows the party alone, since the GM may be setting a trap."""
    state = history.state
    fight, begun = state.fight, state.fight.stage is not Stage.PREPARED
    acting = _shown_as_acting(history) if fight.stage is Stage.RUNNING else None
    visible = [each for each in fight.combatants.values() if not each.hidden and (begun or each.side == PARTY)]
    return PlayerScreen(
        title=state.title,
        round=fight.round,
        acting="" if acting is None else fight.combatants[acting].name,
        figures=[_figure(history, each, acting) for each in visible],
        blow=_last_blow(history),
    )
