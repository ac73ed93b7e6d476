"""What a mob's attacks came to, for each target and in all."""

from collections import defaultdict
from collections.abc import Iterable, Mapping

from core.events import Event, MobAttacked
from core.game import Game
from core.i18n import _, ngettext
from core.scene import Fate
from core.session.history import History, HistoryEntry
from core.session.log import log_entry
from core.view_models import Blow, Line, LogEntry, Prospect, Tone, fate_label, listed


def mob_attacks(history: History, entry: HistoryEntry) -> list[Event]:
    """As they have been amended."""
    return [history.standing(entry.place(at)) for at, event in enumerate(entry.events) if event.amendable]


def _by_target(game: Game, attacks: Iterable[Event]) -> Mapping[int, list[Blow]]:
    blows = defaultdict(list)
    for attack in attacks:
        for blow in game.log.blows(attack):
            blows[blow.target].append(blow)
    return blows


def _figures(game: Game, blows: list[Blow]) -> list[tuple[str, str]]:
    landed = _("{landed} of {strikes}").format(landed=sum(bool(each.location) for each in blows), strikes=len(blows))
    return [(landed, _("landed")), (game.labels.damage_text(sum(each.damage for each in blows)), _("damage"))]


def hits_text(game: Game, blows: list[Blow], *, with_damage: bool) -> str:
    landed = sum(bool(each.location) for each in blows)
    damage = _("{damage} damage").format(damage=game.labels.damage_text(sum(each.damage for each in blows)))
    hits = ngettext("{count} hit", "{count} hits", landed).format(count=landed)
    return listed([hits, damage]) if with_damage else hits


def mob_results(entry: HistoryEntry) -> list[Prospect]:
    game, scene = entry.after.game, entry.after.scene
    return [
        Prospect(
            scene[who].name,
            [
                *_figures(game, blows),
                (game.labels.health(scene, who).text, "" if scene.fighting(who) else fate_label(scene.fate(who))),
            ],
        )
        for who, blows in _by_target(game, entry.events[1:]).items()
    ]


def mob_entry(history: History, entry: HistoryEntry) -> LogEntry:
    """The one line that stands for them all in the log."""
    game, moment, heading = entry.after.game, entry.moment, entry.events[0]
    assert isinstance(heading, MobAttacked)
    attacks = mob_attacks(history, entry)
    by_target, lines = _by_target(game, attacks), []
    unamended = attacks == [each for each in entry.events if each.amendable]
    for who, blows in by_target.items():
        fell = [fate_label(Fate.DOWN)] if unamended and moment.fell(who) else []
        lines.append(Line(moment.name(who), listed([*map(" ".join, _figures(game, blows)), *fell])))
    if kept := heading.kept_their_turn:
        spared = ngettext("{names} keeps the turn", "{names} keep the turn", len(kept))
        lines.append(Line(spared.format(names=moment.names(kept))))
    every_blow = [blow for blows in by_target.values() for blow in blows]
    if not any(each.location for each in every_blow):
        return LogEntry(log_entry(entry).title, _("none lands"), Tone.QUIET, tuple(lines))
    # Damage to several people adds up to nothing that the rules know.
    one_was_hit = len({each.target for each in every_blow if each.location}) == 1
    return LogEntry(
        log_entry(entry).title, hits_text(game, every_blow, with_damage=one_was_hit), Tone.HARM, tuple(lines)
    )
