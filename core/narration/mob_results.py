"""This module sums up a mob's attacks for the log, for each target and in total."""

from collections import defaultdict
from collections.abc import Iterable, Mapping

from core.base.i18n import _, listed, ngettext
from core.games.api.game import Game
from core.model.events import Event, MobAttacked
from core.model.scene import Fate
from core.narration.log import log_entry, word_event
from core.narration.timeline import LoggedEntry, logged_entry
from core.session.history import HistoryEntry
from core.wording.event_facts import Blow
from core.wording.phrases import fate_label
from core.wording.view_models import BreakdownLine, LogEntry, Tone


def _by_target(game: Game, attacks: Iterable[Event]) -> Mapping[int, list[Blow]]:
    blows = defaultdict(list)
    for attack in attacks:
        for blow in game.narrator.facts(attack).blows:
            blows[blow.target].append(blow)
    return blows


def _figures(game: Game, blows: list[Blow]) -> list[tuple[str, str]]:
    landed = _("{landed} of {strikes}").format(landed=sum(bool(each.location) for each in blows), strikes=len(blows))
    return [(landed, _("landed")), (game.labels.damage_text(sum(each.damage for each in blows)), _("damage"))]


def _hits_text(game: Game, blows: list[Blow], *, with_damage: bool) -> str:
    landed = sum(bool(each.location) for each in blows)
    damage = _("{damage} damage").format(damage=game.labels.damage_text(sum(each.damage for each in blows)))
    hits = ngettext("{count} hit", "{count} hits", landed).format(count=landed)
    return listed([hits, damage]) if with_damage else hits


def mob_entry(logged: LoggedEntry) -> LogEntry:
    """Return the single log line that sums up all of a mob's attacks, with a breakdown by target."""
    attacks = [each for each in logged.events if each.event.is_action]
    game, moment, heading = attacks[0].game, attacks[0].moment._replace(after=logged.after), logged.events[0].event
    assert isinstance(heading, MobAttacked)
    by_target, lines = _by_target(game, (each.event for each in attacks)), []
    title = word_event(game, heading, moment).title
    for who, blows in by_target.items():
        fell = [fate_label(Fate.DOWN)] if moment.fell(who) else []
        lines.append(BreakdownLine(moment.name(who), listed([*map(" ".join, _figures(game, blows)), *fell])))
    if kept := heading.kept_their_turn:
        spared = ngettext("{names} keeps the turn", "{names} keep the turn", len(kept))
        lines.append(BreakdownLine(spared.format(names=moment.names(kept))))
    every_blow = [blow for blows in by_target.values() for blow in blows]
    if not any(each.location for each in every_blow):
        return LogEntry(title, _("none lands"), Tone.QUIET, tuple(lines))
    # A total of the damage to several targets means nothing in the rules, so only one target's damage is shown.
    one_was_hit = len({each.target for each in every_blow if each.location}) == 1
    return LogEntry(title, _hits_text(game, every_blow, with_damage=one_was_hit), Tone.HARM, tuple(lines))


def first_log_line(entry: HistoryEntry) -> LogEntry:
    """Return an entry's first line in the log. For a mob's attacks, that line sums up all the attacks."""
    return mob_entry(logged_entry(entry)) if isinstance(entry.events[0], MobAttacked) else log_entry(entry)
