"""The summary's section on one fight."""

from collections.abc import Iterator
from fractions import Fraction

from core.fight import AnyCombatant, Stage
from core.i18n import _, ngettext
from core.numbers import Number
from core.report.audience import Audience
from core.report.chronicle import PlayedFight
from core.report.model import Block, Chart, Heading, Paragraph, Series, Table
from core.scene import Fate
from core.session.state import SessionState
from core.sheets import PARTY, party_first, side_label
from core.view_models import fate_label, listed

# More than this cannot be told apart without colour.
MOST_LINES = 8


def _outcome(played: PlayedFight, stage: Stage, known: list[AnyCombatant]) -> str:
    rounds = played.end.fight.round
    present = (each for each in known if each.id in played.end.fight.combatants)
    standing = list(dict.fromkeys(side_label(each.side) for each in present if played.fate(each.id) is Fate.FIGHTING))
    if stage is not Stage.ENDED:
        return _("Not finished: it stands in round {round}.").format(round=rounds)
    if len(standing) == 1:
        template = ngettext("{count} round. Winner: {side}.", "{count} rounds. Winner: {side}.", rounds)
        return template.format(count=rounds, side=standing[0])
    template = ngettext(
        "Ended after {count} round, with no winner.", "Ended after {count} rounds, with no winner.", rounds
    )
    return template.format(count=rounds)


def _levels(played: PlayedFight, who: list[int]) -> dict[int, Number]:
    labels, levels = played.end.game.labels, {}
    for number, state in sorted(played.after_round.items()):
        if present := [labels.health(state.scene, each).level for each in who if each in state.fight.combatants]:
            levels[number] = Fraction(sum(present), len(present))
    return dict(levels)


def _series(played: PlayedFight, shown: list[AnyCombatant]) -> list[Series]:
    """A line each while there is room, and then one for a whole side."""
    sides = party_first(each.side for each in shown)[:MOST_LINES]
    series: list[Series] = []
    for place, side in enumerate(sides, 1):
        members = [each for each in shown if each.side == side]
        if len(series) + len(members) + len(sides) - place <= MOST_LINES:
            series += (Series(each.name, _levels(played, [each.id])) for each in members)
        else:
            name = _("{side} (average)").format(side=side_label(side))
            series.append(Series(name, _levels(played, [each.id for each in members])))
    return series


def _row(played: PlayedFight, combatant: AnyCombatant, audience: Audience) -> list[str]:
    def health(state: SessionState) -> str:
        found = state.game.labels.health(state.scene, combatant.id)
        if audience.knows_numbers_of(combatant):
            return found.text
        return _("hurt") if found.hurt else _("unhurt")

    last = played.last[combatant.id]
    fate = [fate_label(played.fate(combatant.id)) if combatant.id in played.end.fight.combatants else _("removed")]
    fate += last.game.labels.marks(last.scene, combatant.id)
    if combatant.id not in played.revealed and not audience.players:
        fate.append(_("never revealed"))
    return [combatant.name, side_label(combatant.side), health(played.first[combatant.id]), health(last), listed(fate)]


def fight_section(state: SessionState, fight_id: int, played: PlayedFight, audience: Audience) -> Iterator[Block]:
    known = [each for each in map(played.combatant, played.first) if audience.knows_of(each)]
    known.sort(key=lambda each: each.side != PARTY)
    fight = state.fights.get(fight_id, played.end.fight)
    yield Heading(fight.name)
    yield Paragraph(_outcome(played, fight.stage, known))
    series = _series(played, [each for each in known if audience.knows_numbers_of(each)])
    if any(len(each.levels) > 1 for each in series):
        yield Chart(state.game.labels.health_measure(), series)
    yield Table(
        [_("Name"), _("Side"), _("Start"), _("End"), _("Fate")], [_row(played, each, audience) for each in known]
    )
