"""This module writes the captions of Combattimenti's dice, and the chances of a check or a grapple."""

from functools import partial

from msgspec.structs import asdict

from core.base.i18n import _, listed, pgettext
from core.base.numbers import Number, show, show_signed, show_term
from core.dice.steps import Ask, Die, Progress
from core.games.combattimenti.actions import Action, AttackAction, Check, Flee, Grapple
from core.games.combattimenti.events import Faces, Result
from core.games.combattimenti.rules import blow, checks
from core.games.combattimenti.rules.blow import BlowDie, Plan
from core.games.combattimenti.rules.checks import CheckDie
from core.games.combattimenti.rules.contests import ContestDie, chance_to_grapple
from core.games.combattimenti.rules.flight import ChaseChoice
from core.games.combattimenti.rules.turns import InitiativeDie
from core.games.combattimenti.scene import Scene
from core.games.combattimenti.text.breakdown import contest_verdict
from core.games.combattimenti.text.flight_steps import flight_steps, pursuit_options
from core.games.combattimenti.text.labels import ability_label, contest_labels, damage_text, result_labels
from core.model.actions import Outcome
from core.model.scene import AnyScene
from core.wording.phrases import check_chances, check_result_word, names_by_mob
from core.wording.view_models import Caption, Step, TargetChances, Tone


def _outcome(plan: Plan, faces: Faces) -> tuple[str, Tone, bool]:
    """Return a blow's result as text, its tone, and whether the choice between dodge and parry could change it."""
    defended = blow.defended(plan, faces.precision, faces.reflex)
    label = result_labels()[defended.result]
    if defended.result is Result.DODGED:
        return label, Tone.QUIET, not defended.failed_outright
    if defended.result is Result.PARRIED and faces.toughness is None:
        return label, Tone.PLAIN, True
    if defended.result is Result.HIT and plan.terms.speed > defended.dodge_speed:
        label = listed([f"{show(defended.dodge_speed)} < {show(plan.terms.speed)} m/s", label])
    overruled = plan.action.overruled_damage
    if damage := blow.impact(plan, faces.force, faces.toughness).damage if overruled is None else overruled:
        return f"{label}: {damage_text(damage)}", Tone.HARM, False
    return listed([label, _("no damage")]), Tone.QUIET, False


def _blow_die_label(purpose: str) -> str:
    return {
        "precision": pgettext("breakdown", "Precision"),
        "force": pgettext("breakdown", "Force"),
        "reflex": pgettext("breakdown", "Reflex"),
        "toughness": pgettext("breakdown", "Toughness"),
    }[purpose]


def _blow_caption(die: BlowDie, face: int | None, scene: Scene) -> Caption:
    plan, owner, purpose = die.plan, scene[die.owner].name, _blow_die_label(die.purpose)
    if die.part and die.owner == plan.action.by:
        owner = _("{attacker} attacks {target}").format(attacker=owner, target=scene[plan.action.target].name)
    worded = partial(Caption, owner, purpose)
    if face is None:
        return worded()
    if die.purpose == "precision":
        return worded(f"→ {show(blow.precision(plan, face) or 0)}", Tone.PLAIN)
    force = [f"→ {show(blow.force(plan, face))}"] if die.purpose == "force" else []
    if force and plan.terms.kept_reflex is None:
        return worded(force[0], Tone.PLAIN)
    verdict, tone, open_to_choice = _outcome(plan, Faces(**asdict(die.so_far) | {die.purpose: face}))
    return worded(listed([*force, verdict]), tone, open_to_choice=open_to_choice)


def _sum_text(face: int | None, score: Number) -> str:
    return f"{face} {show_term(score)} = {show(face + score)}" if face and score else ""


def _contest_caption(die: ContestDie, face: int | None, scene: Scene) -> Caption:
    verdict = _sum_text(face, die.score)
    if face and die.against is not None:
        tied = die.contest == "chase" and face == die.against
        won = _("a tie") if tied else contest_verdict(die.contest, fugitive_wins=die.loses(face))
        if die.contest in ("agility", "grab"):
            won = _("{name} {outcome}").format(name=scene[die.opponent].name, outcome=won)
        verdict = listed(filter(None, [verdict, won]))
    return Caption(scene[die.who].name, contest_labels()[die.contest], verdict, Tone.PLAIN)


def _check_caption(die: CheckDie, face: int | None, scene: Scene) -> Caption:
    owner, purpose = scene[die.who].name, f"{ability_label(die.ability)} {show_signed(die.score)}"
    total = "" if face is None else f"→ {show(face + die.score)}"
    if die.bar is None:
        return Caption(owner, purpose, total, Tone.PLAIN)
    purpose += f" {'>' if die.bar.rolled else '≥'} {show(die.bar.total)}"
    if face is None:
        return Caption(owner, purpose)
    verdict, tone = check_result_word(success=die.bar.cleared_by(face + die.score))
    return Caption(owner, purpose, listed([total, verdict]), tone)


def weapon_name(scene: Scene, attack: Action) -> str:
    return scene[attack.by].sheet.weapon(attack.weapon).name if isinstance(attack, AttackAction) else ""


def call_for(die: Die, name: str, seen: Scene) -> str:
    match die:
        case BlowDie():
            purpose = _blow_die_label(die.purpose)
        case ContestDie():
            purpose = contest_labels()[die.contest]
        case CheckDie():
            # An opponent's total would give away their score.
            to_reach = f" ≥ {show(die.bar.total)}" if die.bar and not die.bar.rolled else ""
            purpose = f"{ability_label(die.ability)} {show_signed(die.score)}{to_reach}"
        case _ if seen.is_contested:
            purpose = _("Initiative")
        case _:
            # While the players see only one side, a call for initiative would tell them that there is another.
            return ""
    return _("{name}, roll a d20: {purpose}").format(name=name, purpose=purpose)


def told_steps(scene: Scene, action: Action, progress: Progress[Outcome[AnyScene]]) -> list[Step]:
    return flight_steps(scene, action, progress) if isinstance(action, Flee) else []


def target_chances(scene: Scene, action: Action) -> list[TargetChances]:
    if isinstance(action, Grapple):
        return [check_chances(scene[action.by].name, chance_to_grapple(scene, action))]
    if not isinstance(action, Check):
        return []
    return [check_chances(scene[who].name, checks.chance(scene, action, who)) for who in action.who]


def die_caption(ask: Ask, face: int | None, scene: Scene) -> Caption:
    match ask:
        case BlowDie():
            return _blow_caption(ask, face, scene)
        case ContestDie():
            return _contest_caption(ask, face, scene)
        case ChaseChoice():
            purpose = _("{gap} m behind").format(gap=show(ask.so_far.gap or 0))
            return Caption(scene[ask.so_far.action.pursuer].name, purpose, options=pursuit_options(ask))
        case CheckDie():
            return _check_caption(ask, face, scene)
        case InitiativeDie():
            owner = names_by_mob(scene[who] for who in ask.members)
            return Caption(owner, _("Initiative"), _sum_text(face, scene[ask.who].sheet.reflexes))
    raise TypeError(ask)
