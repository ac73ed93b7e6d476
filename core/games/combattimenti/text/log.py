"""Words and tallies for Combattimenti's events."""

from msgspec.structs import astuple

from core.base.i18n import _, listed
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
    WoundsSet,
)
from core.games.combattimenti.scene import Hold, Moment
from core.games.combattimenti.sheet import Kind
from core.games.combattimenti.text.breakdown import attack_lines, contest_line, contest_verdict, flight_lines
from core.games.combattimenti.text.labels import ability_label, damage_text, ending_labels, result_labels
from core.model.events import Event
from core.wording.view_models import (
    Blow,
    BreakdownLine,
    CountedFeat,
    Feat,
    Harm,
    LogEntry,
    Tone,
    attack_title,
    check_entry,
    fallen_text,
)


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
        where = fallen_text(moment, [action.target]) or moment.location(action.target, action.location)
        result, tone = listed([damage_text(event.damage), where]), Tone.HARM
    else:
        result, tone = _("no damage") if event.result is Result.HIT else result_labels()[event.result], Tone.QUIET
    return LogEntry(title, result, tone, tuple(attack_lines(event, moment)), follows=action.counter)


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
    rolls = [(roll.who, summed(roll, action.modifier), roll.success) for roll in event.rolls]
    worded = check_entry(moment, ability_label(action.ability), rolls)
    return worded._replace(breakdown=(bar, *worded.breakdown))


def entry(event: Event, moment: Moment) -> LogEntry:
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
            parried=event.result is Result.PARRIED,
        )
    ]


def harms(event: Event) -> list[Harm]:
    if isinstance(event, WoundsSet):
        return [Harm(each.who, each.after - each.before) for each in event.changes]
    if isinstance(event, Attacked) and event.recoil:
        return [Harm(event.action.by, event.recoil.damage)]
    return []


def feats(event: Event) -> list[CountedFeat]:
    rolls = event.rolls if isinstance(event, Checked) else ()
    return [CountedFeat(roll.who, Feat.CHECK_PASSED if roll.success else Feat.CHECK_FAILED) for roll in rolls]


def is_override(event: Event) -> bool:
    return isinstance(event, Attacked) and event.action.overruled_damage is not None
