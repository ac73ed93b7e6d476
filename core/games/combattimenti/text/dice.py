"""What stands beside each of Combattimenti's dice."""

from functools import partial

from msgspec.structs import replace

from core.dice import Ask
from core.games.combattimenti.round_state import Scene
from core.games.combattimenti.rules import blow
from core.games.combattimenti.rules.blow import BlowDie, Faces, Plan, Result
from core.games.combattimenti.rules.flight import ChaseChoice, ContestDie
from core.games.combattimenti.rules.turns import InitiativeDie
from core.games.combattimenti.text.labels import contest_labels, damage_text, result_labels
from core.games.combattimenti.text.working import contest_verdict
from core.i18n import _, pgettext
from core.numbers import Number, show, show_term
from core.view_models import Caption, Tone, listed


def _outcome(plan: Plan, faces: Faces) -> tuple[str, str, Tone]:
    """The verdict, its wording while the defender may still choose otherwise, and its tone."""
    result = blow.judge_faces(plan, faces.precision, faces.reflex)
    label = result_labels()[result]
    if result is Result.DODGED:
        reflex = blow.reflex_total(plan, faces.reflex)
        outright = blow.fails_outright(blow.precision(plan, faces.precision), reflex)
        return label, label if outright else _("dodged, or P to parry"), Tone.QUIET
    if result is Result.PARRIED and faces.toughness is None:
        return label, _("parried, or P to dodge"), Tone.PLAIN
    damage = blow.damage_of_faces(plan, faces.force, faces.toughness)
    verdict = f"{label}: {damage_text(damage)}" if damage else listed([label, _("no damage")])
    return verdict, verdict, Tone.HARM if damage else Tone.QUIET


def _blow_caption(die: BlowDie, face: int | None, scene: Scene) -> Caption:
    plan = die.plan
    who, purpose = {
        "precision": (plan.by, pgettext("working", "Precision")),
        "force": (plan.by, pgettext("working", "Force")),
        "reflex": (plan.target, pgettext("working", "Reflex")),
        "toughness": (plan.target, pgettext("working", "Toughness")),
    }[die.purpose]
    worded = partial(Caption, scene[who].name, purpose)
    if face is None:
        return worded()
    if die.purpose == "precision":
        return worded(f"= {show(blow.precision(plan, face) or 0)}", Tone.PLAIN)
    force = [f"= {show(blow.force(plan, face))}"] if die.purpose == "force" else []
    if force and plan.terms.kept_reflex is None:
        return worded(force[0], Tone.PLAIN)
    verdict, open_verdict, tone = _outcome(plan, replace(die.so_far, **{die.purpose: face}))
    return worded(listed([*force, verdict]), tone, open_verdict=listed([*force, open_verdict]))


def _summed(face: int | None, score: Number) -> str:
    return f"{face} {show_term(score)} = {show(face + score)}" if face and score else ""


def _contest_caption(die: ContestDie, face: int | None, scene: Scene) -> Caption:
    verdict = _summed(face, die.score)
    if face and die.against is not None:
        tied = die.contest == "chase" and face == die.against
        verdict = _("a tie") if tied else contest_verdict(die.contest, fugitive_wins=die.against > face + die.score)
    return Caption(scene[die.who].name, contest_labels()[die.contest], verdict, Tone.PLAIN)


def caption(ask: Ask, face: int | None, scene: Scene) -> Caption:
    match ask:
        case BlowDie():
            return _blow_caption(ask, face, scene)
        case ContestDie():
            return _contest_caption(ask, face, scene)
        case ChaseChoice():
            purpose = _("{gap} m behind").format(gap=show(ask.gap))
            return Caption(
                scene[ask.who].name,
                purpose,
                options=(pgettext("pursuer", "Stay"), pgettext("pursuer", "Chase")),
            )
        case InitiativeDie():
            return Caption(scene[ask.who].name, _("Initiative"), _summed(face, scene[ask.who].sheet.reflexes))
    raise TypeError(ask)
