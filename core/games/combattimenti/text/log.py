"""This module words Combattimenti's events as entries of the log."""

from core.base.i18n import _
from core.base.numbers import show, show_term
from core.games.combattimenti.events import (
    Attacked,
    CameBack,
    Checked,
    CheckRoll,
    Ending,
    Fled,
    Grappled,
    HoldSet,
    InitiativeRolled,
    Result,
    WornSet,
    WoundsSet,
)
from core.games.combattimenti.scene import Hold, Moment
from core.games.combattimenti.sheet import Kind
from core.games.combattimenti.text.breakdown import attack_lines, contest_line, contest_verdict, flight_lines
from core.games.combattimenti.text.facts import facts
from core.games.combattimenti.text.labels import damage_text, ending_labels, result_labels
from core.model.events import Event
from core.wording.phrases import attack_result, attack_title, check_entry, short_attack_title
from core.wording.view_models import BreakdownLine, LogEntry, Tone


def _attack_entry(event: Attacked, moment: Moment) -> LogEntry:
    action, missile = event.action, event.terms.kind is Kind.RANGED
    if action.counter:
        title = _("{name} counters").format(name=moment.name(action.by))
    elif missile and not event.terms.shoots:
        title = _("{attacker} throws {weapon} at {target}").format(
            attacker=moment.name(action.by), weapon=event.weapon_name, target=moment.name(action.target)
        )
    else:
        title = attack_title(moment, action.by, [action.target], shot=missile)
    if event.damage:
        result, tone = attack_result(facts(event), moment, damage_text)
    else:
        result, tone = _("no damage") if event.result is Result.HIT else result_labels()[event.result], Tone.QUIET
    short_title = "" if action.counter else short_attack_title(moment, action.by, [action.target])
    return LogEntry(title, result, tone, tuple(attack_lines(event, moment)), action.counter, short_title)


def _flight_entry(event: Fled, moment: Moment) -> LogEntry:
    template = _("{pursuer} chases {name}") if event.action.chasing else _("{name} flees from {pursuer}")
    title = template.format(name=moment.name(event.action.by), pursuer=moment.name(event.action.pursuer))
    away = event.ending is Ending.AWAY and event.gap is not None
    result = _("{gap} m away").format(gap=show(event.gap or 0)) if away else ending_labels()[event.ending]
    return LogEntry(title, result, Tone.NOTABLE, tuple(flight_lines(event)))


def _grapple_entry(event: Grappled, moment: Moment) -> LogEntry:
    action, contest = event.action, "agility" if event.action.breaking_free else "grab"
    template = _("{name} struggles against {other}") if action.breaking_free else _("{name} grabs at {other}")
    return LogEntry(
        template.format(name=moment.name(action.by), other=moment.name(action.target)),
        contest_verdict(contest, fugitive_wins=event.won),
        Tone.NOTABLE if event.won else Tone.QUIET,
        (contest_line(contest, event.contest),),
    )


def hold_text(name: str, holder: str, *, cornered: bool) -> str:
    return (_("{holder} corners {name}") if cornered else _("{holder} holds {name}")).format(name=name, holder=holder)


def _wounds_entry(event: WoundsSet, moment: Moment) -> LogEntry:
    changes = event.changes
    texts = [f"{damage_text(each.before)} → {damage_text(each.after)}" for each in changes]
    lines = tuple(
        BreakdownLine(moment.name(each.who), f"{moment.location(each.who, each.location)}: {text}")
        for each, text in zip(changes, texts, strict=True)
    )
    worse = any(each.after > each.before for each in changes)
    title = (_("Damage to {names}") if worse else _("Healing for {names}")).format(names=moment.names(event.involved))
    return LogEntry(title, texts[0] if len(texts) == 1 else "", Tone.HARM if worse else Tone.GOOD, lines)


def _check_entry(event: Checked, moment: Moment) -> LogEntry:
    def summed(roll: CheckRoll, modifier: int = 0) -> str:
        terms = [str(roll.face), show_term(roll.score), *([show_term(modifier)] if modifier else [])]
        return f"{' '.join(terms)} = {show(roll.face + roll.score + modifier)}"

    action = event.action
    if event.opposing:
        bar = BreakdownLine(moment.name(event.opposing.who), summed(event.opposing))
    else:
        bar = BreakdownLine(_("To reach"), show(action.against or 0))
    worded = check_entry(moment, facts(event).checks, (summed(roll, action.modifier) for roll in event.rolls))
    return worded._replace(breakdown=(bar, *worded.breakdown))


def log_entry(event: Event, moment: Moment) -> LogEntry:
    match event:
        case Attacked():
            return _attack_entry(event, moment)
        case Fled():
            return _flight_entry(event, moment)
        case Grappled():
            return _grapple_entry(event, moment)
        case HoldSet(hold=Hold() as hold):
            return LogEntry(hold_text(moment.name(event.who), moment.name(hold.by), cornered=hold.cornered))
        case HoldSet():
            return LogEntry(_("{name} is free").format(name=moment.name(event.who)))
        case CameBack():
            return LogEntry(_("{name} comes back").format(name=moment.name(event.who)))
        case WornSet():
            template = _("{name} puts on: {gear}") if event.worn else _("{name} takes off: {gear}")
            return LogEntry(template.format(name=moment.name(event.who), gear=event.name))
        case Checked():
            return _check_entry(event, moment)
        case WoundsSet():
            return _wounds_entry(event, moment)
        case InitiativeRolled():
            lines = tuple(
                BreakdownLine(moment.name(each.who), f"{each.face} {show_term(each.reflexes)} = {show(each.total)}")
                for each in event.rolls
            )
            return LogEntry(_("Initiative"), breakdown=lines)
    raise TypeError(event)
