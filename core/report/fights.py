"""This module builds the summary's section on one fight: its story, its chart and its table of combatants."""

from collections import Counter
from collections.abc import Iterator
from fractions import Fraction

from core.base.i18n import _, listed
from core.base.numbers import Number
from core.model.fight import AnyCombatant, by_mob
from core.model.scene import Fate
from core.model.sheets import PARTY, party_first, side_label
from core.narration.timeline import LoggedEntry
from core.report.chronicle import PlayedFight
from core.report.model import Block, Chart, Heading, Paragraph, Series, Table
from core.report.story import story
from core.wording.phrases import band_label, fate_label, names_by_mob

# Those outside the party get at most this many small charts between them.
_MOST_OTHER_CHARTS = 10


def _health_series(played: PlayedFight, name: str, members: list[AnyCombatant]) -> Series:
    labels, levels = played.told.state.game.labels, dict[int, Number]()
    for number, scene in sorted(played.after_round.items()):
        if present := [labels.health(scene, each.id).level for each in members if each.id in scene]:
            levels[number] = Fraction(sum(present), len(present))
    return Series(name if len(members) == 1 else _("{side} (average)").format(side=name), levels)


def _series(played: PlayedFight, shown: list[AnyCombatant]) -> list[Series]:
    """Return a series for each character and for each other combatant or mob, or a side's average if too many."""
    others = [each for each in shown if not each.in_party]
    sides = party_first(each.side for each in others)[:_MOST_OTHER_CHARTS]
    series: list[Series] = []
    for place, side in enumerate(sides, 1):
        members = [each for each in others if each.side == side]
        groups = by_mob(members)
        if len(series) + len(groups) + len(sides) - place <= _MOST_OTHER_CHARTS:
            series += (_health_series(played, names_by_mob(group), group) for group in groups)
        else:
            series.append(_health_series(played, side_label(side), members))
    return [*(_health_series(played, each.name, [each]) for each in shown if each.in_party), *series]


def _fate(played: PlayedFight, who: int) -> str:
    fate, last, for_players = played.fate(who), played.last[who], played.told.for_players
    if fate is Fate.FIGHTING and not played.stayed(who):
        return _("out of sight") if for_players else _("removed")
    marks = (
        played.told.state.game.labels.marks(last.after, who) if played.told.knows_numbers_of(last.after[who]) else []
    )
    return listed(
        [fate_label(fate, over=played.is_over), *marks, *([] if who in played.revealed else [_("never revealed")])]
    )


def _counted(texts: list[str]) -> str:
    """Return the text that all members of a mob share or, if they differ, a text such as "hurt: 2 · unhurt: 1"."""
    counts = Counter(texts)
    if len(counts) == 1:
        return texts[0]
    return " · ".join(_("{text}: {count}").format(text=text, count=count) for text, count in counts.items())


def _row(played: PlayedFight, members: list[AnyCombatant]) -> list[str]:
    def health(at: dict[int, LoggedEntry]) -> str:
        labels, scenes = played.told.state.game.labels, {each.id: at[each.id].after for each in members}
        conditions = {labels.condition(scene, who) for who, scene in scenes.items()}
        if played.told.knows_numbers_of(members[0]) and len(conditions) == 1:
            return conditions.pop()
        return _counted(
            [
                fate_label(Fate.DOWN) if scene.fate(who) is Fate.DOWN else band_label(labels.health(scene, who).band)
                for who, scene in scenes.items()
            ]
        )

    fates = _counted([_fate(played, each.id) for each in members])
    return [names_by_mob(members), side_label(members[0].side), health(played.first), health(played.last), fates]


def _absent(played: PlayedFight) -> list[str]:
    """Return the names of those who belonged to the party at the time of a fight, and took no part in it."""
    moments = (each.moment for entry in (*played.first.values(), played.end) for each in entry.events[:1])
    away = {who: member for moment in moments for who, member in moment.away.items()}
    return [member.name for who, member in sorted(away.items()) if member.in_party and who not in played.first]


def fight_section(played: PlayedFight) -> Iterator[Block]:
    known = sorted(map(played.combatant, played.first), key=lambda each: each.side != PARTY)
    yield Heading(played.name)
    yield Paragraph(story(played))
    if absent := _absent(played):
        yield Paragraph(_("Absent from this fight: {names}").format(names=listed(absent)))
    series = _series(played, list(filter(played.told.knows_numbers_of, known)))
    if series and sum(number > 0 for number in played.after_round) > 1:
        yield Chart(played.told.state.game.labels.health_measure(), series)
    yield Table([_("Name"), _("Side"), _("Start"), _("End"), _("Fate")], [_row(played, each) for each in by_mob(known)])
