"""This module words Fanatic Blood's events as entries of the log."""

from collections.abc import Sequence

from core.base.i18n import _, listed, ngettext, pgettext
from core.base.numbers import show, show_exact, show_signed, show_term
from core.games.fanatic_blood.actions import Cause
from core.games.fanatic_blood.events import (
    Attacked,
    BonusSet,
    Checked,
    Cured,
    Healed,
    HpChange,
    HpChanged,
    Inflicted,
    InitiativeRolled,
    LongActionSet,
    Refilled,
    Resisting,
    Result,
    SkillUsed,
)
from core.games.fanatic_blood.keywords import Kind
from core.games.fanatic_blood.scene import Moment
from core.games.fanatic_blood.text.breakdown import (
    comparison_text,
    consequence_line,
    payment_lines,
    resist_text,
    strike_lines,
)
from core.games.fanatic_blood.text.facts import facts
from core.games.fanatic_blood.text.keywords import result_labels, weapon_label
from core.model.events import Event
from core.model.sheets import side_label
from core.wording.phrases import attack_result, attack_title, check_entry, fallen_text, short_attack_title, squares_text
from core.wording.view_models import BreakdownLine, LogEntry, Tone


def _skills_not_in_the_breakdown(event: Attacked) -> list[str]:
    """Return the names of an attack's skills that its log entry would not otherwise show.

    A skill that changed a score is already in the breakdown, and a skill that made a volley is in the title.
    """
    named = {each.name for strike in event.strikes for each in strike.terms.modifiers} | {event.weapon_name}
    used = [each.name for each in event.action.modifiers if each.skill and each.strike is None]
    return [name for name in used[event.action.volley :] if name and name not in named]


def _attack_entry(event: Attacked, moment: Moment) -> LogEntry:
    action = event.action
    weapon = weapon_label(event.weapon_name)
    lines = [BreakdownLine(_("Weapon"), listed([weapon, _("range overruled")]) if action.overrule_range else weapon)]
    if len(action.aims) == 1 and action.aims[0].given and action.aims[0].distance != 1:
        lines.append(BreakdownLine(_("Distance"), squares_text(action.aims[0].distance)))
    if unnamed := _skills_not_in_the_breakdown(event):
        lines.append(BreakdownLine(_("Skills"), listed(unnamed)))
    for number, strike in enumerate(event.strikes, 1):
        if len(event.strikes) > 1:
            target = moment.name(strike.terms.target)
            lines.append(BreakdownLine(_("Strike {number}, on {target}").format(number=number, target=target)))
        lines += strike_lines(strike, moment)
    if len(event.strikes) > 1 and (event.consequences or event.payments):
        lines.append(BreakdownLine(_("After the strikes")))
    lines += (*(consequence_line(each, moment) for each in event.consequences), *payment_lines(event.payments, moment))
    if action.volley:
        title = _("{name} uses {skill}").format(name=moment.name(action.by), skill=event.skill_name or weapon)
    else:
        title = attack_title(moment, action.by, action.targets, shot=event.kind is Kind.RANGED)
    if coverers := dict.fromkeys(each.terms.target for each in event.strikes if each.terms.covered is not None):
        title = _("{attack}; {names} covers").format(attack=title, names=moment.names(coverers))
    short_title = "" if action.volley else short_attack_title(moment, action.by, action.targets)
    return LogEntry(title, *attack_result(facts(event), moment, show), tuple(lines), short_title=short_title)


def _hp_entry(title: str, changes: Sequence[HpChange], moment: Moment) -> LogEntry:
    lines = tuple(BreakdownLine(moment.name(each.who), f"{show(each.before)} → {show(each.after)}") for each in changes)
    differences = dict.fromkeys(each.after - each.before for each in changes)
    parts = [show_signed(difference) for difference in differences]
    if fallen := fallen_text(moment, (each.who for each in changes)):
        parts.append(fallen)
    return LogEntry(title, listed(parts), Tone.HARM if min(differences, default=0) < 0 else Tone.GOOD, lines)


def _skill_entry(event: SkillUsed, moment: Moment) -> LogEntry:
    template = _("{name} uses {skill}") if event.targets == (event.by,) else _("{name} uses {skill} on {names}")
    title = template.format(name=moment.name(event.by), skill=event.skill_name, names=moment.names(event.targets))
    results, harmful, consequences = [], False, event.consequences
    for each in consequences:
        match each:
            case Healed():
                results.append(show_signed(each.after - each.before))
            case Refilled():
                results.append(f"{each.refill.counter} {show_signed(each.after - each.before)}")
            case Cured():
                results += [_("cured")] if each.lifted else []
            case Inflicted():
                harmful = harmful or (each.took_hold and each.status.harmful)
                results.append(each.status.name if each.took_hold else result_labels()[Result.RESISTED])
    lines = (*(consequence_line(each, moment) for each in consequences), *payment_lines(event.payments, moment))
    return LogEntry(title, listed(dict.fromkeys(results)), Tone.HARM if harmful else Tone.GOOD, lines)


def _check_entry(event: Checked, moment: Moment) -> LogEntry:
    action, breakdowns = event.action, []
    changes = [f"× {show_exact(action.times)}"] if action.times != 1 else []
    changes += [show_term(action.modifier)] if action.modifier else []
    for roll in event.rolls:
        text = comparison_text(roll.face, roll.target) + (
            f"  ({' '.join([show(roll.score), *changes])})" if changes else ""
        )
        always_fails = [_("but 99 always fails")] if roll.face <= roll.target and not roll.success else []
        breakdowns.append(listed([text, *always_fails]))
    return check_entry(moment, facts(event).checks, breakdowns)


def _initiative_entry(event: InitiativeRolled) -> LogEntry:
    if event.order[0] == event.winner:
        template = _("Initiative: {side}, going first")
    else:
        template = _("Initiative: {side}, going second")
    lines = tuple(
        BreakdownLine(side_label(each.side), f"{each.face} {show_term(each.bonus)} = {show(each.total)}")
        for each in event.rolls
    )
    return LogEntry(template.format(side=side_label(event.winner)), breakdown=lines)


def _resisting_entry(event: Resisting, moment: Moment) -> LogEntry:
    lines = [BreakdownLine(moment.name(roll.who), resist_text(roll)) for roll in event.rolls]
    if len(event.rolls) != 1:
        resisted = sum(roll.resisted for roll in event.rolls)
        result = _("{resisted} of {rolls} resisted").format(resisted=resisted, rolls=len(event.rolls))
        return LogEntry(_("Resist rolls"), result, breakdown=tuple(lines))
    roll = event.rolls[0]
    suffering = _("{name} suffers {status}") if event.given else _("{name} still suffers {status}")
    template = _("{name} shrugs off {status}") if roll.resisted else suffering
    title = template.format(name=moment.name(roll.who), status=roll.status)
    return LogEntry(title, comparison_text(roll.face, roll.target), breakdown=tuple(lines))


def log_entry(event: Event, moment: Moment) -> LogEntry:
    match event:
        case Attacked():
            return _attack_entry(event, moment)
        case HpChanged():
            template = {
                Cause.DAMAGE: _("Damage to {names}"),
                Cause.HEALING: _("Healing for {names}"),
                Cause.SET: _("Hit points set for {names}"),
                Cause.STATUS: pgettext("a status does its damage", "{status} works on {names}"),
            }[event.cause]
            title = template.format(names=moment.names(event.involved), status=event.status)
            return _hp_entry(title, event.changes, moment)
        case SkillUsed():
            return _skill_entry(event, moment)
        case Checked():
            return _check_entry(event, moment)
        case InitiativeRolled():
            return _initiative_entry(event)
        case BonusSet():
            return LogEntry(_("Initiative bonus: {side}").format(side=side_label(event.side)), show_signed(event.bonus))
        case Resisting():
            return _resisting_entry(event, moment)
        case LongActionSet(rounds=0):
            return LogEntry(_("{name} breaks off {action}").format(name=moment.name(event.who), action=event.name))
        case LongActionSet():
            return LogEntry(
                _("{name} begins {action}").format(name=moment.name(event.who), action=event.name),
                ngettext("{count} round", "{count} rounds", event.rounds).format(count=event.rounds),
            )
    raise TypeError(event)
