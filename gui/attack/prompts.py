"""This module supplies the main button's label and hint: what Enter does next, or why Enter can do nothing."""

from typing import NamedTuple

from core.base.i18n import _, join_sentences, listed, ngettext
from core.corrections.subjects import subjects_of
from core.dice.steps import D10, Die
from core.draft.dice_list import Slot
from core.draft.model import Correcting, Rolling
from core.draft.on_map import moved_in_amendment
from core.draft.view import NextStep, View
from core.model.events import MobAttacked
from core.model.fight import Stage
from core.narration.log import correction_verb
from core.session.history import CorrectionKind
from core.wording.phrases import names_by_mob, owner_name, why_unable
from gui.attack.die_tiles import caption_of
from gui.games.registry import GAME_UIS

ROLL_FOR_A_PLAYER_KEY = "Shift+Return"
# The strip has room for the captions of this many dice in any window.
_DICE_WITH_CAPTIONS = 2


class Prompt(NamedTuple):
    label: str
    hint: str = ""
    possible: bool = True
    key: str = "Return"


def _how_to_amend(view: View) -> str:
    if moved_in_amendment(view):
        return _("Click another square, drag a token, or press J.")
    has_targets = view.setup or subjects_of(view.proposed)
    has_dice = bool(view.dice_list.slots)
    if has_targets and has_dice:
        return _("Click another target, or type over the dice.")
    return (
        _("Type over the dice.")
        if has_dice
        else _("A click on a card gives it to someone else.")
        if has_targets
        else ""
    )


def _for_correction(view: View) -> Prompt:
    kind = view.mode.kind if isinstance(view.mode, Correcting) else CorrectionKind.AMEND
    leaving = _("Esc leaves the log as it was.")
    if view.dice_list.wanted:
        label = _("Roll and amend") if kind is CorrectionKind.AMEND else _("Roll")
        return Prompt(label, join_sentences([_("Type the die, or Enter rolls it."), leaving]))
    past = [_("This is the fight as it was then."), _how_to_amend(view)] if view.shows_the_past else []
    return Prompt(
        correction_verb(kind), join_sentences([*past, leaving]), possible=bool(view.rerun and view.rerun.is_finished)
    )


def _last_result(view: View) -> str:
    """Return what came of the die typed last, which the strip has no room to say when it shows many dice."""
    last, slots = view.dice.last_typed(view.dice_list), view.dice_list.slots
    if not (last and isinstance(typed := last.ask, Die)) or len(slots) <= _DICE_WITH_CAPTIONS:
        return ""
    judged = (each for each in slots if each.face is not None and each.is_judged)
    decided = [each for each in judged if each is last or (isinstance(each.ask, Die) and each.ask.hangs_on(typed))]
    verdict = caption_of(view, decided[-1]).verdict if decided else ""
    return verdict and _("Last die: {result}.").format(result=verdict)


def _for_called_die(view: View, die: Slot) -> Prompt:
    name, caption = owner_name(die.scene, die.ask), caption_of(view, die)
    purpose = caption.purpose if caption.owner == name else listed([caption.owner, caption.purpose])
    if len({each.owner for each in view.awaited}) > 1:
        otherwise = _("For another player, click their die.")
    else:
        otherwise = _("Shift+Enter rolls it for them.")
    hint = [
        _last_result(view),
        _("Type the die that {name} rolls: {purpose}.").format(name=name, purpose=purpose),
        otherwise,
    ]
    return Prompt(_("Roll for {name}").format(name=name), join_sentences(hint), key=ROLL_FOR_A_PLAYER_KEY)


def _how_to_go_on_with_called_dice(view: View) -> str:
    if view.half_typed:
        return _("Type the next digit, or end the die with Space.")
    if view.dice_list.wanted is None:
        return join_sentences([_last_result(view), _("All the dice are in. Enter applies them.")])
    return _("Enter rolls Kyusho’s dice, and stops at a player’s. Click any die to type it.")


def _for_dice(view: View) -> Prompt:
    label = _("Roll") if isinstance(view.mode, Rolling) else GAME_UIS[view.game.id].composer.verb(view)
    hint = _("Type your dice or click one for a keypad, or let Enter roll them.")
    if view.progress and view.progress.wanted and view.progress.wanted.faces == D10:
        hint = _("Type your dice, with 0 for a ten, or let Enter roll them.")
    if view.is_a_reaction:
        hint = _("This is out of turn. Type your dice, or let Enter roll them.")
    if view.dice_list.has_called:
        hint = _how_to_go_on_with_called_dice(view)
    if view.progress and not (view.progress.wanted or view.progress.answered):
        hint = _("No roll is needed.")
    return Prompt(label, hint, view.takes_dice)


def _for_ending_the_turn(view: View) -> Prompt:
    scene, acting = view.now, view.actor
    assert acting is not None
    if unable := why_unable(scene, acting):
        return Prompt(_("End turn"), unable)
    if view.waiting and view.result and view.by not in (None, *view.waiting) and scene[acting].mob:
        left = ngettext(
            "{names} has not attacked. Pick a target for them, or end the turn.",
            "{names} have not attacked. Pick a target for them, or end the turn.",
            len(view.waiting),
        )
        return Prompt(_("End turn"), left.format(names=names_by_mob(scene[who] for who in view.waiting)))
    if acting in scene.fight.acted:
        return Prompt(_("End turn"), _("Pick a target to attack again."))
    return Prompt(_("End turn"), view.game.labels.instead_of_attacking(scene, acting))


def _how_to_pick(view: View) -> str:
    if isinstance(view.result, MobAttacked) and view.result.kept_their_turn and (count := len(view.waiting)):
        kept = ngettext(
            "Their target fell first, so {count} keeps the turn. Pick another.",
            "Their target fell first, so {count} keep the turn. Pick another.",
            count,
        )
        return kept.format(count=count)
    if view.mob is None:
        return _("Pick a target with a click or the arrow keys.")
    if not view.mob.can_spread:
        return _("None of them has an opponent in reach. Move them or close in, or end the turn with N.")
    return _("A click or Space gives a target one of them, Q several, and W spreads the rest.")


def _usual_prompt(view: View) -> Prompt:
    fight, attack = view.now.fight, _("Amend") if view.correcting else _("Use") if view.any_time else _("Attack")
    match view.next_step:
        case NextStep.ROLL_AND_COMMIT:
            return _for_dice(view)
        case NextStep.CORRECT:
            return _for_correction(view)
        case NextStep.PICK_TARGET:
            return Prompt(attack, _how_to_pick(view), possible=False)
        case NextStep.PLACE_STRIKES:
            return Prompt(
                attack, _("A click or Space places a strike, and a right click takes one off."), possible=False
            )
        case NextStep.DECLINE_OFFERS:
            return Prompt(_("Let it go"))
        case NextStep.RESUME:
            return Prompt(_("Go on"), _("What this interrupted is waiting as you left it."))
        case NextStep.END_TURN:
            return _for_ending_the_turn(view)
        case NextStep.END_FIGHT:
            return Prompt(_("End fight"), _("To play on, end the turn or pick a target."))
        case NextStep.ADD_COMBATANTS:
            hint = _("Add the combatants first: by hand, from the library or from a roster file.")
            return Prompt(_("Start fight"), hint, possible=False)
        case NextStep.START_FIGHT:
            hint = _("Is it too hard? The forecast plays it a thousand times.") if len(fight.sides()) > 1 else ""
            return Prompt(_("Start fight") if fight.stage is Stage.PREPARED else _("Resume fight"), hint)
        case NextStep.OPEN_NEXT_FIGHT:
            return Prompt(
                _("Next fight"), _("This fight is over. The party keeps its wounds until it rests or days pass.")
            )


def prompt_for(view: View) -> Prompt:
    usual = _for_called_die(view, view.called_die) if view.called_die else _usual_prompt(view)
    return usual._replace(hint=GAME_UIS[view.game.id].composer.hint(view) or usual.hint)


def refusal_text(view: View) -> str:
    """Return the message that tells the GM why the rules refuse the action being prepared.

    An area attack's own warning is preferred, since its range is measured to a map square and not to each target.
    """
    if view.area and view.area.warning:
        return view.area.warning
    if len(view.mob_attacks) > 1:
        return _("{fault} A right click on a target takes one back.").format(fault=view.fault)
    return view.fault
