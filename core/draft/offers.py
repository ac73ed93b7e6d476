"""This module finds the offers: in Combattimenti, the chances to counterattack or flee right after an attack."""

from collections.abc import Iterator, Sequence

from core.draft.model import Draft, Idle, ShowingResult
from core.model.choices import Choices, Offer
from core.model.events import MobAttacked
from core.model.fight import Stage
from core.session.history import History, HistoryEntry, actions_this_turn


def _actions_this_turn(history: History) -> Iterator[HistoryEntry]:
    return actions_this_turn(reversed(history.done), history.state.current)


def latest_action(history: History) -> int | None:
    """Return the index of the entry with this turn's latest action, or None if nobody has acted in this turn."""
    return next((entry.index for entry in _actions_this_turn(history)), None)


def _after_a_mob(history: History, declined_index: int | None) -> list[Offer[Choices]]:
    """Return the offers, such as counterattacks, that are still open after a mob's attacks in this turn.

    Each of a mob's attacks can be answered, so answering one attack leaves the other offers open. `declined_index` is
    the index of the entry whose offers the GM turned down, which also closes the offers of earlier entries.
    """
    state, answered = history.state, set[tuple[int | None, int]]()
    for entry in _actions_this_turn(history):
        event = entry.events[0]
        if entry.index == declined_index:
            break
        if isinstance(event, MobAttacked):
            found = (state.game.drafting.offers(state.scene, attack) for attack in entry.events if attack.is_action)
            return [offer for offers in found for offer in offers if (offer.by, offer.target) not in answered]
        answered.update((event.actor, who) for who in event.involved)
    return []


def offers_in(history: History, draft: Draft) -> Sequence[Offer[Choices]]:
    """Return the counterattacks and chances to flee that Combattimenti offers after this turn's latest attacks.

    There are none while other input is being prepared, or once the GM has turned them down. A combatant who could
    answer several attackers in the same way gets that offer against only one attacker.
    """
    state = history.state
    if not isinstance(draft.mode, Idle | ShowingResult) or state.fight.stage is not Stage.RUNNING:
        return ()
    if (index := latest_action(history)) is None or index == draft.declined:
        return ()
    entry, offers = history.done[index], []
    if not isinstance(entry.events[0], MobAttacked):
        last = max(position for position, event in enumerate(entry.events) if event.actor is not None)
        offers = state.game.drafting.offers(state.scene, entry.events[last])
    kept: list[Offer[Choices]] = []
    for offer in (*offers, *_after_a_mob(history, draft.declined)):
        if not any((each.by, each.choices) == (offer.by, offer.choices) for each in kept):
            kept.append(offer)
    return kept
