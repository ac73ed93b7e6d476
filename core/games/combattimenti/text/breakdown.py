"""This module writes the breakdown of a Combattimenti blow or flight: the arithmetic behind its log entry."""

from core.base.i18n import _, listed, pgettext
from core.base.numbers import Number, show, show_exact, show_term
from core.games.combattimenti.events import Attacked, Contest, Fled, Recoil, Result, Terms
from core.games.combattimenti.sheet import ZERO, Kind, Modifiable
from core.games.combattimenti.text.labels import contest_labels, damage_text, ending_labels, result_labels, wound_phrase
from core.model.moment import Moment
from core.wording.phrases import cost_text
from core.wording.view_models import BreakdownLine


def _score(terms: Terms, score: Modifiable, base: Number) -> str:
    named = (f"{show_term(each.values[score])} {each.name}" for each in terms.modifiers if each.values.get(score))
    return " ".join([show_term(base), *named])


def precision_sum(event: Attacked) -> str:
    terms = event.terms
    parts = [str(event.faces.precision), _score(terms, "skill", terms.skill)]
    if terms.bonus:
        parts.append(_("{amount} weapon").format(amount=show_term(terms.bonus)))
    if terms.running:
        parts.append(_("{amount} running").format(amount=show_term(-terms.running)))
    return f"{' '.join(parts)} = {show(event.precision or 0)}"


def reflex_sum(event: Attacked) -> str:
    terms = event.terms
    score = _score(terms, "reflexes", terms.reflexes)
    if event.faces.reflex is None:
        return _("{total}, kept from the flight").format(total=show(event.reflex))
    if terms.back_turned:
        return _("{face} + ({score}) ÷ 2 for the turned back = {total}").format(
            face=event.faces.reflex, score=score.removeprefix("+ "), total=show(event.reflex)
        )
    return f"{event.faces.reflex} {score} = {show(event.reflex)}"


def dodge_text(event: Attacked) -> str:
    if event.failed_outright:
        text = _("reflex {reflex} beats precision {precision}").format(
            reflex=show(event.reflex), precision=show(event.precision or 0)
        )
    elif event.result is Result.HIT and event.terms.speed <= event.dodge_speed:
        text = _("no speed test for a missile (house rule)")
    else:
        template = _("{dodge} m/s at {distance} m, against {speed} m/s")
        if event.terms.kind is Kind.RANGED:
            template = _("{dodge} m/s, as at {distance} m (our ruling), against {speed} m/s")
        text = template.format(
            dodge=show(event.dodge_speed), distance=show(event.terms.distance), speed=show(event.terms.speed)
        )
    return f"{text}: {result_labels()[event.result]}"


def force_sum(event: Attacked) -> str:
    terms = event.terms
    return (
        f"({event.faces.force} {_score(terms, 'skill', terms.skill)}) × {show_exact(terms.coefficient)} "
        f"× {show_exact(terms.speed)}² = {show(event.force)}"
    )


def resistance_sum(terms: Terms) -> str:
    own = terms.resistance - sum(each.resistance for each in terms.gear)
    parts = [show(own), *(f"{show_term(each.resistance)} {each.name}" for each in terms.gear)]
    return f"{' '.join(parts)} = {show(terms.resistance)}" if terms.gear else show(own)


def parry_text(event: Attacked) -> str:
    return _("{face} {score} gives × {factor}: {resistance} becomes {raised}").format(
        face=event.faces.toughness,
        score=_score(event.terms, "toughness", event.terms.toughness),
        factor=show(event.parry_factor),
        resistance=show(event.terms.resistance),
        raised=show(event.resistance),
    )


def recoil_text(recoil: Recoil, by: int, moment: Moment) -> str:
    return _(
        "a far tougher target: {points}, the difference in constitution, on the attacker’s {limb}: {damage}"
    ).format(points=show(recoil.points), limb=moment.location(by, recoil.limb), damage=damage_text(recoil.damage))


def _force_line(event: Attacked) -> BreakdownLine:
    force = force_sum(event)
    if event.result is Result.DODGED:
        return BreakdownLine(pgettext("breakdown", "Force"), force)
    if event.under_floor is not None:
        template = _("{force}, against {resistance}: under {floor}, no damage")
    elif event.wound == event.ratio:
        template = _("{force}, against {resistance}: {damage}, {wound}")
    else:
        template = _("{force}, against {resistance}: {damage}, {total} in all, {wound}")
    text = template.format(
        force=force,
        floor=damage_text(event.under_floor or 0),
        resistance=show(event.resistance),
        damage=damage_text(event.ratio),
        total=damage_text(event.wound),
        wound=wound_phrase(event.tier, event.action.location),
    )
    return BreakdownLine(pgettext("breakdown", "Force"), text)


def attack_lines(event: Attacked, moment: Moment) -> list[BreakdownLine]:
    action, terms = event.action, event.terms
    lines = [BreakdownLine(_("Weapon"), f"{event.weapon_name} → {moment.location(action.target, action.location)}")]
    if event.precision is not None:
        lines.append(BreakdownLine(pgettext("breakdown", "Precision"), precision_sum(event)))
    lines.append(BreakdownLine(pgettext("breakdown", "Reflex"), reflex_sum(event)))
    lines.append(BreakdownLine(pgettext("breakdown", "Dodge"), dodge_text(event)))
    if terms.gear:
        lines.append(BreakdownLine(_("Resistance"), resistance_sum(terms)))
    if event.faces.toughness is not None:
        lines.append(BreakdownLine(pgettext("breakdown", "Parry"), parry_text(event)))
    lines.append(_force_line(event))
    if action.overruled_damage is not None:
        lines.append(BreakdownLine(_("GM"), _("damage overruled: {damage}").format(damage=damage_text(event.damage))))
    if event.recoil:
        lines.append(BreakdownLine(_("Recoil"), recoil_text(event.recoil, action.by, moment)))
    if event.spent:
        lines.append(BreakdownLine(moment.name(action.by), cost_text(event.spent)))
    return lines


def contest_verdict(contest: str, *, fugitive_wins: bool) -> str:
    won, lost = {
        "agility": (_("breaks free"), _("stays held")),
        "reflex": (_("noticed late"), _("noticed in time")),
        "grab": (_("takes hold"), _("gets no grip")),
        "chase": (_("the fugitive wins"), _("the pursuer wins")),
    }[contest]
    return won if fugitive_wins else lost


def contest_line(name: str, contest: Contest) -> BreakdownLine:
    fugitive, pursuer = (
        f"{face} {show_term(score)} = {show(face + score)}" if score else str(face)
        for face, score in zip(contest.faces, contest.scores, strict=True)
    )
    tied = name == "chase" and contest.faces[0] == contest.faces[1]
    verdict = _("a tie") if tied else contest_verdict(name, fugitive_wins=contest.fugitive_wins)
    text = _("{fugitive} against {pursuer}: {verdict}").format(fugitive=fugitive, pursuer=pursuer, verdict=verdict)
    return BreakdownLine(contest_labels()[name], text)


def flight_lines(event: Fled) -> list[BreakdownLine]:
    contests = (("agility", event.hold), ("reflex", event.notice))
    lines = [contest_line(name, contest) for name, contest in contests if contest]
    if event.gap is not None:
        gap = _("{gap} m at {speed} m/s").format(gap=show(event.gap), speed=show(event.speeds[0]))
        if event.closed is None:
            pursuit = _("the pursuer lets them go") if event.let_go else _("the pursuer stays")
        else:
            template = _("a chase at {speed} m/s makes up {closed} m")
            if event.chase:
                template = _("a chase at {speed} m/s makes up {closed} m, too little, so the dice decide")
            pursuit = template.format(speed=show(event.speeds[1]), closed=show(max(event.closed, ZERO)))
        lines.append(BreakdownLine(pgettext("breakdown", "Gap"), listed([gap, pursuit])))
    lines += [contest_line("chase", contest) for contest in event.chase]
    return [*lines, BreakdownLine(pgettext("breakdown", "Result"), ending_labels()[event.ending])]
