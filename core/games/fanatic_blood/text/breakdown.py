"""This module writes the breakdown of Fanatic Blood's strikes and effects: the arithmetic behind a log entry."""

from collections.abc import Sequence

from core.base.i18n import _, listed, pgettext
from core.base.numbers import show, show_exact, show_term
from core.games.fanatic_blood.events import (
    Consequence,
    Cured,
    Healed,
    Inflicted,
    Landing,
    Payment,
    Refilled,
    ResistRoll,
    Result,
    Strike,
    Terms,
)
from core.games.fanatic_blood.keywords import Modifiable
from core.games.fanatic_blood.text.effects import status_text
from core.games.fanatic_blood.text.keywords import element_labels, result_labels
from core.model.moment import Moment
from core.wording.phrases import cost_text
from core.wording.view_models import BreakdownLine


def comparison_text(face: int, target: int) -> str:
    return f"{face:02d} {'≤' if face <= target else '>'} {show(target)}"


def _modifier_terms(
    terms: Terms | ResistRoll, score: Modifiable, *, reactions: bool | None = None, sign: int = 1
) -> list[str]:
    """Return a text such as "+ 10 Blessing" for each modifier to a score.

    If `reactions` is true only reactions are listed, if false only the other modifiers, and if None both.
    """
    return [
        f"{show_term(sign * each.values[score])} {each.name or _('modifier')}"
        for each in terms.modifiers
        if each.values.get(score) and reactions in (None, each.strike is not None)
    ]


def _sum_behind(parts: list[str], divisor: int, later: list[str]) -> str:
    """Return the arithmetic behind a target number as text, such as "(60 + 10)", or "" if nothing changed the score."""
    text = " ".join(parts)
    if divisor > 1:
        text = f"({text}) ÷ {divisor}" if len(parts) > 1 else f"{text} ÷ {divisor}"
    return f"  ({' '.join([text, *later])})" if len(parts) > 1 or divisor > 1 or later else ""


def attack_line(strike: Strike) -> BreakdownLine:
    terms = strike.terms
    parts = [show(terms.accuracy), *_modifier_terms(terms, "accuracy", reactions=False)]
    if terms.distance_penalty:
        parts.append(_("− {penalty} distance").format(penalty=terms.distance_penalty))
    text = comparison_text(strike.attack_roll, terms.hit_target)
    text += _sum_behind(parts, terms.accuracy_divisor, _modifier_terms(terms, "accuracy", reactions=True))
    if strike.result in (Result.MISS, Result.FUMBLE, Result.CRITICAL):
        text = listed([text, result_labels()[strike.result]])
    return BreakdownLine(pgettext("breakdown", "Attack"), text)


def _defence_lines(strike: Strike, face: int) -> list[BreakdownLine]:
    terms = strike.terms
    if terms.covered is not None:
        parts = [
            show(terms.evade),
            *_modifier_terms(terms, "evade"),
            show_term(terms.parry),
            *_modifier_terms(terms, "parry"),
        ]
        parried = [result_labels()[Result.PARRIED]] if strike.result is Result.PARRIED else []
        text = comparison_text(face, terms.parry_target) + _sum_behind(parts, 1, [])
        return [BreakdownLine(pgettext("breakdown", "Parry"), listed([text, *parried]))]
    evade = comparison_text(face, terms.evade_target) + _sum_behind(
        [show(terms.evade), *_modifier_terms(terms, "evade", reactions=False)],
        terms.evade_divisor,
        _modifier_terms(terms, "evade", reactions=True),
    )
    if strike.result is Result.EVADED:
        return [BreakdownLine(pgettext("breakdown", "Evade"), listed([evade, result_labels()[Result.EVADED]]))]
    parts = [show(terms.evade_target), show_term(terms.parry), *_modifier_terms(terms, "parry")]
    parry = comparison_text(face, terms.parry_target) + _sum_behind(parts, 1, [])
    if strike.result is Result.PARRIED:
        parry = listed([parry, result_labels()[Result.PARRIED]])
    elif strike.result is Result.HIT and face <= terms.parry_target:
        parry = listed([parry, _("but 99 fails (house rule)")])
    lines = [BreakdownLine(pgettext("breakdown", "Evade"), evade)]
    if terms.parry_target != terms.evade_target or face <= terms.parry_target:
        lines.append(BreakdownLine(pgettext("breakdown", "Parry"), parry))
    return lines


def _location_line(strike: Strike, place: str) -> BreakdownLine:
    terms, digit = strike.terms, strike.attack_roll % 10
    parts = [str(digit)]
    if terms.called:
        parts = [_("called by the GM")]
    elif digit:
        if terms.size_shift:
            parts.append(_("{shift} size").format(shift=show_term(terms.size_shift)))
        parts += _modifier_terms(terms, "location")
    return BreakdownLine(pgettext("breakdown", "Location"), f"{' '.join(parts)} → {place}")


def _damage_line(terms: Terms, landing: Landing) -> BreakdownLine:
    parts = [show(terms.power), *_modifier_terms(terms, "power")]
    parts.append(_("{amount} armour").format(amount=show_term(-landing.armour) if landing.armour else "− 0"))
    parts += _modifier_terms(terms, "armour", sign=-1)
    if landing.pierced:
        piercing = max(terms.modifiers, key=lambda each: each.pierce, default=None)
        ignored = _("{amount} ignored ({skill})")
        parts.append(
            ignored.format(amount=show_term(landing.pierced), skill=(piercing and piercing.name) or _("modifier"))
        )
    if landing.parry_armour:
        parts.append(_("{amount} parry").format(amount=show_term(-landing.parry_armour)))
    factors = []
    if landing.element_factor is not None:
        granted = [f"{element_labels()[each.element]} ({each.name})" for each in terms.modifiers if each.element]
        factors.append(f"× {show(landing.element_factor)} {granted[-1] if granted else _('element')}")
        for ward in [each for each in terms.modifiers if each.body_element][-1:]:
            factors.append(_("against {status}").format(status=ward.name))
    if landing.vital_factor is not None:
        factors.append(_("× {factor} vital spot (house rule)").format(factor=show_exact(landing.vital_factor)))
    text = " ".join([f"({' '.join(parts)})", *factors] if factors else parts)
    if landing.raised_to_minimum:
        text = _("{breakdown}, raised to {damage} (house rule)").format(breakdown=text, damage=landing.damage)
    else:
        text = f"{text} {'=' if landing.damage else '→'} {landing.damage}"
    return BreakdownLine(pgettext("breakdown", "Damage"), text)


def targets_lines(strike: Strike, moment: Moment) -> list[BreakdownLine]:
    """Return the lines of a strike that take its target's scores: the defence, the location and the damage."""
    lines, terms = [], strike.terms
    if terms.helpless and strike.defence_roll is None and strike.result in (Result.HIT, Result.RESISTED):
        no_roll = _("no roll: {status}").format(status=terms.helpless)
        lines.append(BreakdownLine(pgettext("breakdown", "Evade"), no_roll))
    if strike.defence_roll is not None:
        lines += _defence_lines(strike, strike.defence_roll)
    if strike.resist_roll is not None:
        parts = [show(terms.resist_target - terms.modifier("resist")), *_modifier_terms(terms, "resist")]
        text = comparison_text(strike.resist_roll, terms.resist_target) + _sum_behind(parts, 1, [])
        if strike.result is Result.RESISTED:
            text = listed([text, result_labels()[Result.RESISTED]])
        lines.append(BreakdownLine(pgettext("breakdown", "Resist"), text))
    if strike.landing:
        lines.append(_location_line(strike, moment.location(strike.terms.target, strike.landing.location)))
        lines.append(_damage_line(strike.terms, strike.landing))
    if strike.overruled_damage is not None:
        lines.append(BreakdownLine(_("GM"), _("damage overruled: {damage}").format(damage=strike.damage)))
    return lines


def strike_lines(strike: Strike, moment: Moment) -> list[BreakdownLine]:
    lines, terms = [attack_line(strike), *targets_lines(strike, moment)], strike.terms
    if terms.covered is None:
        return lines
    covering = _("{name} covers {other}").format(name=moment.name(terms.target), other=moment.name(terms.covered))
    return [BreakdownLine(pgettext("breakdown", "Cover"), covering), *lines]


def _resist_breakdown(roll: ResistRoll) -> str:
    before, after = _modifier_terms(roll, "resist", reactions=False), _modifier_terms(roll, "resist", reactions=True)
    resist = f"({' '.join([show(roll.resist), *before])})" if before else show(roll.resist)
    breakdown = " ".join(
        [f"{resist} ÷ {roll.strength}", *after, *([show_term(roll.eased_by)] if roll.eased_by else [])]
    )
    return f"{comparison_text(roll.face, roll.target)}  ({breakdown})"


def resist_text(roll: ResistRoll, test: str = "") -> str:
    """Return a line with a resist roll's status, its `test` (by default the whole arithmetic) and its result."""
    verdict = result_labels()[Result.RESISTED] if roll.resisted else _("fails")
    return listed([f"{roll.status}: {test or _resist_breakdown(roll)}", verdict])


def consequence_line(consequence: Consequence, moment: Moment) -> BreakdownLine:
    match consequence:
        case Healed():
            text = f"{show(consequence.before)} → {show(consequence.after)}"
            if consequence.by_draining:
                text = listed([text, _("drains {amount}").format(amount=consequence.amount)])
        case Refilled():
            text = f"{consequence.refill.counter} {show(consequence.before)} → {show(consequence.after)}"
        case Cured():
            lifted = listed(consequence.lifted)
            text = _("cured of {status}").format(status=lifted) if lifted else _("nothing to cure")
        case Inflicted(roll=ResistRoll() as roll):
            template = (
                _("resist {breakdown}, no {status}") if roll.resisted else _("resist {breakdown}, {status} takes hold")
            )
            text = template.format(breakdown=_resist_breakdown(roll), status=roll.status)
        case Inflicted():
            text = status_text(consequence.status)
    return BreakdownLine(moment.name(consequence.who), text)


def payment_lines(payments: Sequence[Payment], moment: Moment) -> list[BreakdownLine]:
    return [BreakdownLine(moment.name(each.who), cost_text({each.counter: each.amount})) for each in payments]
