"""Words and tallies for Fanatic Blood's events."""

from collections.abc import Iterator, Sequence

from core.events import Event
from core.games.fanatic_blood.actions import Cause
from core.games.fanatic_blood.events import (
    Attacked,
    BonusSet,
    HpChange,
    HpChanged,
    InitiativeRolled,
    LongActionSet,
    Resisting,
    Result,
    SkillUsed,
)
from core.games.fanatic_blood.text.labels import result_labels, weapon_label
from core.games.fanatic_blood.text.working import compared, strike_lines
from core.games.fanatic_blood.weapon import Kind
from core.i18n import _, ngettext, pgettext
from core.numbers import show, show_signed, show_term
from core.scene import Fate
from core.sheets import side_label
from core.view_models import Blow, Harm, Line, LogEntry, Moment, Tone, attack_title, fate_label, listed


def _attack_result(event: Attacked, moment: Moment) -> tuple[str, Tone]:
    landed = [strike for strike in event.strikes if strike.landing or strike.damage]
    first = event.strikes[0]
    if not landed:
        if any(strike.result is Result.FUMBLE for strike in event.strikes):
            return result_labels()[Result.FUMBLE], Tone.NOTABLE
        return result_labels()[first.result] if len(event.strikes) == 1 else _("none lands"), Tone.QUIET
    parts = [show(sum(strike.damage for strike in landed))]
    if len(event.strikes) == 1 and first.result is Result.CRITICAL:
        parts.insert(0, result_labels()[Result.CRITICAL])
    if any(moment.fell(target) for target in event.action.targets):
        parts.append(fate_label(Fate.DOWN))
    elif len(event.strikes) > 1:
        parts.append(_("{landed} of {strikes}").format(landed=len(landed), strikes=len(event.strikes)))
    elif first.landing:
        parts.append(moment.location(first.terms.target, first.landing.location))
    return listed(parts), Tone.HARM


def _attack_entry(event: Attacked, moment: Moment) -> LogEntry:
    action = event.action
    weapon = weapon_label(event.weapon_name)
    lines = [Line(_("Weapon"), listed([weapon, _("range overruled")]) if action.overrule_range else weapon)]
    for number, strike in enumerate(event.strikes, 1):
        if len(event.strikes) > 1:
            target = moment.name(strike.terms.target)
            lines.append(Line(_("Strike {number}, on {target}").format(number=number, target=target)))
        lines += strike_lines(strike, moment)
    if action.volley:
        title = _("{name} uses {skill}").format(name=moment.name(action.by), skill=weapon)
    else:
        title = attack_title(moment, action.by, action.targets, shot=event.kind is Kind.RANGED)
    return LogEntry(title, *_attack_result(event, moment), tuple(lines))


def _hp_entry(title: str, changes: Sequence[HpChange], moment: Moment) -> LogEntry:
    lines = tuple(Line(moment.name(each.who), f"{show(each.before)} → {show(each.after)}") for each in changes)
    differences = dict.fromkeys(each.after - each.before for each in changes)
    parts = [show_signed(difference) for difference in differences]
    if any(moment.fell(each.who) for each in changes):
        parts.append(fate_label(Fate.DOWN))
    return LogEntry(title, listed(parts), Tone.HARM if min(differences, default=0) < 0 else Tone.GOOD, lines)


def _initiative_entry(event: InitiativeRolled) -> LogEntry:
    if event.order[0] == event.winner:
        template = _("Initiative: {side}, going first")
    else:
        template = _("Initiative: {side}, going second")
    lines = tuple(
        Line(side_label(each.side), f"{each.face} {show_term(each.bonus)} = {show(each.total)}") for each in event.rolls
    )
    return LogEntry(template.format(side=side_label(event.winner)), working=lines)


def _resisting_entry(event: Resisting, moment: Moment) -> LogEntry:
    lines = []
    for roll in event.rolls:
        easing = f" {show_term(roll.eased_by)}" if roll.eased_by else ""
        text = f"{roll.status}: {compared(roll.face, roll.target)}  ({show(roll.resist)} ÷ {roll.strength}{easing})"
        verdict = result_labels()[Result.RESISTED] if roll.resisted else _("fails")
        lines.append(Line(moment.name(roll.who), listed([text, verdict])))
    if len(event.rolls) != 1:
        resisted = sum(roll.resisted for roll in event.rolls)
        result = _("{resisted} of {rolls} resisted").format(resisted=resisted, rolls=len(event.rolls))
        return LogEntry(_("Resist rolls"), result, working=tuple(lines))
    roll = event.rolls[0]
    template = _("{name} shrugs off {status}") if roll.resisted else _("{name} suffers {status}")
    title = template.format(name=moment.name(roll.who), status=roll.status)
    return LogEntry(title, compared(roll.face, roll.target), working=tuple(lines))


def entry(event: Event, moment: Moment) -> LogEntry:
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
            template = _("{name} uses {skill}") if event.targets == (event.by,) else _("{name} uses {skill} on {names}")
            title = template.format(
                name=moment.name(event.by), skill=event.skill_name, names=moment.names(event.targets)
            )
            return _hp_entry(title, event.healed, moment)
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


def blows(event: Event) -> Iterator[Blow]:
    if not isinstance(event, Attacked):
        return
    labels = result_labels()
    for strike in event.strikes:
        rolls = (strike.attack_roll, strike.defence_roll, strike.resist_roll)
        yield Blow(
            by=event.action.by,
            target=strike.terms.target,
            weapon=weapon_label(event.weapon_name),
            faces=tuple(face for face in rolls if face is not None),
            result=labels[strike.result],
            location=strike.landing.location if strike.landing else None,
            damage=strike.damage,
            critical=strike.result is Result.CRITICAL,
            fumble=strike.result is Result.FUMBLE,
        )


def harms(event: Event) -> list[Harm]:
    if isinstance(event, SkillUsed):
        return [Harm(each.who, each.before - each.after, event.by) for each in event.healed]
    if isinstance(event, HpChanged):
        return [Harm(each.who, each.before - each.after) for each in event.changes]
    return []


def is_override(event: Event) -> bool:
    if isinstance(event, Attacked):
        return bool(event.action.overrule_range or event.action.location or event.action.overruled_damage)
    return isinstance(event, HpChanged) and event.cause is Cause.SET
