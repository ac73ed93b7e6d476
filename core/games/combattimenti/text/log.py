"""Words and tallies for Combattimenti's events."""

from msgspec.structs import astuple

from core.events import Event
from core.games.combattimenti.events import Attacked, Checked, CheckRoll, Fled, InitiativeRolled, Result, WoundsSet
from core.games.combattimenti.sheet import Kind
from core.games.combattimenti.text.labels import ability_label, damage_text, ending_labels, result_labels
from core.games.combattimenti.text.working import attack_lines, flight_lines
from core.i18n import _
from core.numbers import show, show_term
from core.scene import Fate
from core.view_models import (
    Blow,
    Credit,
    Feat,
    Harm,
    Line,
    LogEntry,
    Moment,
    Tone,
    attack_title,
    check_entry,
    fate_label,
    listed,
)


def _attack_entry(event: Attacked, moment: Moment) -> LogEntry:
    action = event.action
    if action.counter:
        title = _("{name} counters").format(name=moment.name(action.by))
    else:
        title = attack_title(moment, action.by, [action.target], shot=event.terms.kind is Kind.RANGED)
    if event.damage:
        fell = moment.fell(action.target)
        where = fate_label(Fate.DOWN) if fell else moment.location(action.target, action.location)
        result, tone = listed([damage_text(event.damage), where]), Tone.HARM
    else:
        result, tone = (
            _("no damage") if event.result is Result.HIT else result_labels()[event.result],
            Tone.QUIET,
        )
    return LogEntry(title, result, tone, tuple(attack_lines(event, moment)), follows=action.counter)


def _wounds_entry(event: WoundsSet, moment: Moment) -> LogEntry:
    lines = tuple(
        Line(
            moment.name(each.who),
            f"{moment.location(each.who, each.location)}: {damage_text(each.before)} → {damage_text(each.after)}",
        )
        for each in event.changes
    )
    worse = any(each.after > each.before for each in event.changes)
    title = (_("Damage to {names}") if worse else _("Healing for {names}")).format(names=moment.names(event.involved))
    result = damage_text(event.changes[0].after) if len(event.changes) == 1 else ""
    return LogEntry(title, result, Tone.HARM if worse else Tone.GOOD, lines)


def _check_entry(event: Checked, moment: Moment) -> LogEntry:
    def summed(roll: CheckRoll, modifier: int = 0) -> str:
        terms = [str(roll.face), show_term(roll.score), *([show_term(modifier)] if modifier else [])]
        return f"{' '.join(terms)} = {show(roll.face + roll.score + modifier)}"

    action = event.action
    if event.opposing:
        bar = Line(moment.name(event.opposing.who), summed(event.opposing))
    else:
        bar = Line(_("To reach"), show(action.against or 0))
    rolls = [(roll.who, summed(roll, action.modifier), roll.success) for roll in event.rolls]
    worded = check_entry(moment, ability_label(action.ability), rolls)
    return worded._replace(working=(bar, *worded.working))


def entry(event: Event, moment: Moment) -> LogEntry:
    match event:
        case Attacked():
            return _attack_entry(event, moment)
        case Fled():
            title = _("{name} flees from {pursuer}").format(
                name=moment.name(event.action.by), pursuer=moment.name(event.action.pursuer)
            )
            return LogEntry(title, ending_labels()[event.ending], Tone.NOTABLE, tuple(flight_lines(event)))
        case Checked():
            return _check_entry(event, moment)
        case WoundsSet():
            return _wounds_entry(event, moment)
        case InitiativeRolled():
            lines = tuple(
                Line(moment.name(each.who), f"{each.face} {show_term(each.reflexes)} = {show(each.total)}")
                for each in event.rolls
            )
            return LogEntry(_("Initiative"), working=lines)
    raise TypeError(event)


def blows(event: Event) -> list[Blow]:
    if not isinstance(event, Attacked):
        return []
    action = event.action
    landed = event.result is not Result.DODGED or bool(event.damage)
    return [
        Blow(
            by=action.by,
            target=action.target,
            weapon=event.weapon_name,
            faces=tuple(face for face in astuple(event.faces) if face is not None),
            result=result_labels()[event.result],
            location=action.location if landed else None,
            damage=event.damage,
        )
    ]


def harms(event: Event) -> list[Harm]:
    if isinstance(event, WoundsSet):
        return [Harm(each.who, each.after - each.before) for each in event.changes]
    if isinstance(event, Attacked) and event.recoil:
        return [Harm(event.action.by, event.recoil.damage)]
    return []


def credits(event: Event) -> list[Credit]:
    rolls = event.rolls if isinstance(event, Checked) else ()
    return [Credit(roll.who, Feat.CHECK_PASSED if roll.success else Feat.CHECK_FAILED) for roll in rolls]


def is_override(event: Event) -> bool:
    return isinstance(event, Attacked) and event.action.overruled_damage is not None
