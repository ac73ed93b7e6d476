"""What stands beside each of Fanatic Blood's dice."""

from core.dice import Ask
from core.games.fanatic_blood.events import Result
from core.games.fanatic_blood.rules import strike
from core.games.fanatic_blood.rules.initiative import SideDie, WinnersChoice
from core.games.fanatic_blood.rules.statuses import ResistDie
from core.games.fanatic_blood.rules.strike import StrikeDie, defends
from core.games.fanatic_blood.scene import Scene
from core.games.fanatic_blood.text.labels import result_labels
from core.i18n import _
from core.numbers import show, show_term
from core.sheets import side_label
from core.view_models import Caption, Tone, listed


def _judged(die: StrikeDie, face: int) -> tuple[Result, bool]:
    """The strike's result after this die, and whether another die is still to come."""
    plan = die.plan
    if die.purpose == "attack":
        result = strike.judge_attack(face, plan.terms.hit_target)
        return result, strike.needs_defence_roll(plan, result) or strike.needs_resist_roll(plan, result)
    if die.purpose == "evade":
        result = strike.judge_defence(face, plan)
        return result, strike.needs_resist_roll(plan, result)
    return strike.judge_resistance(face, plan, die.so_far), False


def _strike_verdict(die: StrikeDie, face: int) -> tuple[str, Tone]:
    result, unsettled = _judged(die, face)
    label = result_labels()[result]
    landing = strike.landing_of(die.plan, face if die.purpose == "attack" else die.attack_roll, result)
    if landing is None:
        return label, Tone.NOTABLE if result is Result.FUMBLE else Tone.QUIET
    place = die.plan.body.location(landing.location).label
    if unsettled:
        return listed([label, place]), Tone.PLAIN
    return _("{result}: {damage}, {location}").format(result=label, damage=landing.damage, location=place), Tone.HARM


def _strike_caption(die: StrikeDie, face: int | None, scene: Scene) -> Caption:
    terms = die.plan.terms
    owner = scene[die.plan.by if die.purpose == "attack" else terms.target].name
    if die.purpose == "attack":
        purpose = _("Attack ≤ {target}").format(target=show(terms.hit_target))
    elif die.purpose == "resist":
        purpose = _("Resist ≤ {target}").format(target=show(terms.resist_target))
    elif terms.parry_target > terms.evade_target:
        purpose = _("Evade ≤ {evade}, parry ≤ {parry}").format(
            evade=show(terms.evade_target), parry=show(terms.parry_target)
        )
    else:
        purpose = _("Evade ≤ {evade}").format(evade=show(terms.evade_target))
    if die.purpose == "attack" and (die.plan.number > 1 or terms.evade_divisor > 1):
        owner = _("{name}, strike {number}").format(name=owner, number=die.plan.number)
    return Caption(owner, purpose) if face is None else Caption(owner, purpose, *_strike_verdict(die, face))


def caption(ask: Ask, face: int | None, scene: Scene) -> Caption:
    match ask:
        case StrikeDie():
            return _strike_caption(ask, face, scene)
        case SideDie():
            purpose = _("Tie: roll again") if ask.after_tie else _("Initiative")
            total = f"{face} {show_term(ask.bonus)} = {show(face + ask.bonus)}" if face and ask.bonus else ""
            return Caption(side_label(ask.side), purpose, total)
        case WinnersChoice():
            return Caption(side_label(ask.side), _("Wins initiative"), options=(_("Go first"), _("Go second")))
        case ResistDie():
            purpose = _("Resist {status} ≤ {target}").format(status=ask.status, target=show(ask.target))
            if face is None:
                return Caption(scene[ask.who].name, purpose)
            if defends(face, ask.target, scene.rules):
                return Caption(scene[ask.who].name, purpose, result_labels()[Result.RESISTED], Tone.GOOD)
            return Caption(scene[ask.who].name, purpose, _("fails"), Tone.HARM)
    raise TypeError(ask)
