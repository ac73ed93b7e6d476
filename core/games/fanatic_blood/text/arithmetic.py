"""This module lays a Fanatic Blood attack out for a post, strike by strike, in the game's five numbered steps."""

from collections.abc import Iterator

from core.base.i18n import listed, pgettext
from core.dice.steps import D100, show_face
from core.games.fanatic_blood.events import Attacked, Inflicted, ResistRoll, Result, Strike
from core.games.fanatic_blood.text import breakdown
from core.games.fanatic_blood.text.keywords import result_labels
from core.model.events import Event
from core.model.moment import Moment
from core.wording.view_models import BreakdownLine


def _bare_die(label: str, face: int, strike: Strike, *decided: Result) -> BreakdownLine:
    """Return the line for a die whose target number is secret, with the strike's result if this die decided it."""
    result = [result_labels()[strike.result]] if strike.result in decided else []
    return BreakdownLine(label, listed([show_face(D100, face), *result]))


def _enemys_defence(strike: Strike, moment: Moment) -> Iterator[BreakdownLine]:
    if strike.defence_roll is not None:
        parries = strike.result is Result.PARRIED or strike.terms.covered is not None
        label = pgettext("breakdown", "Parry") if parries else pgettext("breakdown", "Evade")
        yield _bare_die(label, strike.defence_roll, strike, Result.EVADED, Result.PARRIED)
    if strike.resist_roll is not None:
        yield _bare_die(pgettext("breakdown", "Resist"), strike.resist_roll, strike, Result.RESISTED)
    if strike.landing and moment.sees(target := strike.terms.target):
        yield BreakdownLine(pgettext("breakdown", "Location"), moment.location(target, strike.landing.location))


def _steps(strike: Strike, by: int, moment: Moment) -> Iterator[BreakdownLine]:
    target = strike.terms.target
    if moment.shows_totals_of(by, target):
        yield breakdown.attack_line(strike)
    else:
        decided = Result.MISS, Result.FUMBLE, Result.CRITICAL
        yield _bare_die(pgettext("breakdown", "Attack"), strike.attack_roll, strike, *decided)
    yield from (breakdown.targets_lines if moment.shows_numbers_of(target) else _enemys_defence)(strike, moment)


def _numbered(line: BreakdownLine) -> BreakdownLine:
    """Return a line with the number of its step. A spell's resist roll is none of the game's five, and gets none."""
    steps = [
        pgettext("breakdown", "Attack"),
        pgettext("breakdown", "Evade"),
        pgettext("breakdown", "Parry"),
        pgettext("breakdown", "Location"),
        pgettext("breakdown", "Damage"),
    ]
    return line._replace(label=f"{steps.index(line.label) + 1}. {line.label}") if line.label in steps else line


def _resist_line(roll: ResistRoll, moment: Moment) -> BreakdownLine:
    if not moment.for_players:
        return BreakdownLine(moment.name(roll.who), breakdown.resist_text(roll))
    known = moment.shows_numbers_of(roll.who)
    test = breakdown.comparison_text(roll.face, roll.target) if known else show_face(D100, roll.face)
    return BreakdownLine(moment.name(roll.who), breakdown.resist_text(roll, test))


def arithmetic(event: Event, moment: Moment) -> list[BreakdownLine]:
    if not (isinstance(event, Attacked) and moment.sees(event.actor)):
        return []
    lines = []
    for strike in event.strikes:
        lines.append(BreakdownLine(f"{moment.name(event.actor)} → {moment.name(strike.terms.target)}"))
        lines += map(_numbered, _steps(strike, event.actor, moment))
    rolls = (each.roll for each in event.consequences if isinstance(each, Inflicted) and each.roll)
    return [*lines, *(_resist_line(roll, moment) for roll in rolls)]
