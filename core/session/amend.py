"""Correcting a logged attack without undoing what came after it."""

from core.codec import validated
from core.dice import Steps
from core.errors import InputError
from core.fight import Action, Bookkeeping, Deed, Event, Fate, Outcome
from core.i18n import _
from core.session.history import History, HistoryEntry
from core.session.play import settle
from core.session.state import Change


def can_amend(history: History, step: HistoryEntry) -> bool:
    state = history.state
    return step.fight_id == state.current and state.game.actions.attack_behind(step.events[0]) is not None


def _would_have_been_down(history: History, original: HistoryEntry, corrected: Event) -> list[int]:
    """Those who have acted since, and whom the corrected attack would have dropped by then."""
    actions = history.state.game.actions
    standing = original.events[0]
    found = []
    for step in history.done[original.index + 1 :]:
        if step.amends is original:
            standing = step.events[0]
        elif not step.amends and step.fight_id == original.fight_id and (who := step.events[0].actor) is not None:
            then = step.before.scene
            if then[who].fighting and actions.amend(then, standing, corrected)[who].fate is Fate.DOWN:
                found.append(who)
    return [who for who in dict.fromkeys(found) if who in history.state.fight.combatants]


def amend(history: History, step: HistoryEntry, action: Action) -> Steps[Change]:
    """Judges `action` against the fight as it stood before `step`, and applies the difference now."""
    if not can_amend(history, step):
        raise InputError(_("Only an attack in the current fight can be amended."))
    state, original = history.state, step.amends or step
    actions = state.game.actions
    (corrected, *_rest), _scene = yield from actions.perform(original.before.scene, validated(action))
    scene = actions.amend(state.scene, history.standing_version(step).events[0], corrected)
    warnings = (Bookkeeping(Deed.WOULD_BE_DOWN, (who,)) for who in _would_have_been_down(history, original, corrected))
    return settle(state, Outcome((corrected, *warnings), scene))._replace(amends=original.index)
