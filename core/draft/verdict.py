"""This module builds the verdict that the GM sees, with warnings about secrets that reading it aloud would reveal."""

from collections.abc import Iterator, Mapping

from core.base.i18n import _, listed
from core.draft.model import Draft, ShowingResult
from core.model.events import FightEnded
from core.model.statuses import Status
from core.narration.knowledge import knowledge_by_fight
from core.narration.known_statuses import KnownStatuses
from core.narration.timeline import logged_entry
from core.narration.verdicts import entry_verdict
from core.session.history import History, HistoryEntry
from core.wording.grammar import with_small_article
from core.wording.phrases import names_by_mob
from core.wording.verdicts import Verdict

# Only this many of the players' names for combatants are listed, since the combatants' cards show the rest.
_MOST_OTHER_NAMES = 2


def _is_named(status: Status, words: str) -> bool:
    return status.name in words or bool(status.phrase and with_small_article(status.phrase) in words)


def _secret_statuses(history: History, entry: HistoryEntry, told: Verdict) -> Iterator[str]:
    """Yield the names of the statuses that a verdict mentions and the players do not know of.

    A hidden combatant's statuses are skipped, since a hidden combatant has a warning of their own.
    """
    statuses, words = KnownStatuses(history, knowledge_by_fight(history)), f"{told.headline}\n{told.text}"
    for who in dict.fromkeys(who for event in entry.events for who in event.involved):
        for bearer in filter(None, (entry.before.find(who), entry.after.find(who))):
            named = (each for each in bearer.statuses if _is_named(each, words) and not bearer.hidden)
            yield from (each.name for each in named if not statuses.is_known(entry.index, bearer, each))


def _cautions(history: History, entry: HistoryEntry, told: Verdict, players_names: Mapping[int, str]) -> Iterator[str]:
    scene = history.state.scene
    involved = dict.fromkeys(who for event in entry.events for who in event.involved if who in scene)
    # Who has won depends on every combatant who is still fighting, so any of them who is hidden gets a warning.
    bearing = filter(scene.fighting, scene.fight.combatants) if isinstance(entry.events[0], FightEnded) else involved
    if hidden := [scene[who] for who in bearing if scene[who].hidden]:
        yield _("Hidden from the players: {names}").format(names=names_by_mob(hidden))
    for who in [who for who in involved if who in players_names][:_MOST_OTHER_NAMES]:
        yield _("The players know {name} as {known}").format(name=scene[who].name, known=players_names[who])
    if secret := dict.fromkeys(_secret_statuses(history, entry, told)):
        yield _("Secret from the players: {statuses}").format(statuses=listed(secret))


def gms_verdict(history: History, draft: Draft, players_names: Mapping[int, str]) -> Verdict | None:
    result = draft.mode.entry if isinstance(draft.mode, ShowingResult) else None
    for entry in (history.done[index] for index in dict.fromkeys((draft.fresh, result)) if index is not None):
        if told := entry_verdict(logged_entry(entry)):
            return told._replace(footnotes=[*told.footnotes, *_cautions(history, entry, told, players_names)])
    return None
