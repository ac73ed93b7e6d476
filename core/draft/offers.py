"""What may be done at once after this turn's attacks, such as a counterattack, and who has done it."""

from collections.abc import Iterator, Sequence
from itertools import islice

from core.choices import Choices, Offer
from core.draft.model import Amending, Draft, Idle, Mode, ShowingResult
from core.events import FightResumed, FightStarted, MobAttacked, TurnEnded, TurnGiven
from core.fight import Stage
from core.session.history import History, HistoryEntry
from core.session.mob_results import mob_attacks

_OPENS_A_TURN = (TurnEnded, TurnGiven, FightStarted, FightResumed)


def _actions_this_turn(history: History) -> Iterator[HistoryEntry]:
    """The latest first. Notes, edits and amendments are none."""
    for entry in reversed(history.done):
        event = entry.events[0]
        if entry.fight_id != history.state.current or isinstance(event, _OPENS_A_TURN):
            return
        if event.actor is not None and not entry.amends:
            yield entry


def latest_action(history: History) -> int | None:
    """The index of its entry."""
    return next((entry.index for entry in _actions_this_turn(history)), None)


def _after_a_mob(history: History, declined: int | None) -> list[Offer[Choices]]:
    """Each of a mob's attacks can be answered, so answering one leaves the others open."""
    state, answered = history.state, set[tuple[int | None, int]]()
    for entry in _actions_this_turn(history):
        event = entry.events[0]
        if entry.index == declined:
            break
        if isinstance(event, MobAttacked):
            found = (state.game.choosing.offers(state.scene, attack) for attack in mob_attacks(history, entry))
            return [offer for offers in found for offer in offers if (offer.by, offer.target) not in answered]
        answered.update((event.actor, who) for who in event.involved)
    return []


def offers_in(history: History, draft: Draft) -> Sequence[Offer[Choices]]:
    """For each who has any, those against one attacker."""
    state = history.state
    if not isinstance(draft.mode, Idle | ShowingResult) or state.fight.stage is not Stage.RUNNING:
        return ()
    if (index := latest_action(history)) is None or index == draft.declined:
        return ()
    entry, offers = history.done[index], []
    if not isinstance(entry.events[0], MobAttacked):
        last = max(position for position, event in enumerate(entry.events) if event.actor is not None)
        offers = state.game.choosing.offers(state.scene, history.standing(entry.place(last)))
    kept: list[Offer[Choices]] = []
    for offer in (*offers, *_after_a_mob(history, draft.declined)):
        if not any((each.by, each.choices) == (offer.by, offer.choices) for each in kept):
            kept.append(offer)
    return kept


def answered_by(history: History, mode: Mode) -> int | None:
    """Who has countered the attack that is being amended, or fled from it."""
    if not isinstance(mode, Amending):
        return None
    entry = history.done[mode.attack.entry]
    for later in islice(history.done, entry.index + 1, None):
        if isinstance(event := later.events[0], _OPENS_A_TURN):
            break
        if event.actor is not None and not later.amends:
            offers = entry.after.game.choosing.offers(entry.after.scene, entry.events[mode.attack.position])
            answering = (offer.by for offer in offers if offer.by == event.actor and offer.target in event.involved)
            return next(answering, None)
    return None
