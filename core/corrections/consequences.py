"""This module describes what a correction would change, for the GM to read before committing the correction."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import islice

from core.base.i18n import _, listed
from core.base.numbers import show
from core.base.values import replace
from core.corrections.correction import decision_of, members_attack
from core.games.api.game import Game
from core.model.events import Noted, TurnGiven
from core.model.fight import AnyCombatant
from core.model.moment import MomentOf
from core.model.scene import AnyScene
from core.narration.log import log_entry, stage_label
from core.narration.mob_results import first_log_line
from core.narration.verdicts import fate_announcements
from core.session.commands.turns import EndTurn, GiveStatus
from core.session.history import HistoryEntry, Revision
from core.session.state import SessionState
from core.wording.phrases import attack_title, names_by_mob, status_details

_MOST_OTHER_RESULTS = 3


def corrected_title(entry: HistoryEntry, member: int | None) -> str:
    """Return the log's title for an entry or, if `member` is given, for that mob member's attack in the entry."""
    if member is None:
        return log_entry(entry).title
    return attack_title(entry.moment, member, members_attack(entry, member).targets, shot=False)


def _from_to(subject: str, before: str, after: str) -> Iterator[str]:
    """Yield the sentence "subject: before → after" if the two values differ."""
    if before != after:
        yield _("{subject}: {before} → {after}.").format(subject=subject, before=before or "–", after=after or "–")


def _scene_of_each(state: SessionState) -> dict[int, AnyScene]:
    """Return, by combatant id, the scene that holds the latest version of each combatant.

    A party member is never taken from a fight other than the open fight, since such a fight holds an outdated copy.
    """
    scenes: dict[int, AnyScene] = {}
    for fight in state.fights.values():
        scene = replace(state.scene, fight=fight)
        scenes |= {who: scene for who, each in fight.combatants.items() if fight is state.fight or not each.in_party}
    return scenes | dict.fromkeys(state.away, state.scene.with_fight(combatants=state.away))


def _harm_changes(game: Game, before: AnyScene, after: AnyScene, who: int) -> Iterator[str]:
    labels, name = game.labels, after[who].name
    old, new = labels.wounds(before[who].sheet), labels.wounds(after[who].sheet)
    if old is None or new is None:
        yield from _from_to(name, labels.health(before, who).brief, labels.health(after, who).brief)
        return
    for location in {**old, **new}:
        subject = listed([name, after.body(who).label_of(location)])
        yield from _from_to(subject, *(labels.damage_text(each.get(location, 0)) for each in (old, new)))


def _status_changes(old: AnyCombatant, new: AnyCombatant) -> Iterator[str]:
    had, has = ({each.name: each for each in one.statuses} for one in (old, new))
    for status in {**had, **has}:
        if status not in has:
            yield _("{status} is lifted from {name}.").format(status=status, name=new.name)
        elif status not in had:
            yield _("{name} now has {status}.").format(status=status, name=new.name)
        elif had[status] != has[status]:
            yield _("{status} on {name} changes.").format(status=status, name=new.name)


def _combatant_changes(game: Game, before: AnyScene, after: AnyScene, who: int) -> Iterator[str]:
    old, new, labels = before[who], after[who], game.labels
    yield from _harm_changes(game, before, after, who)
    yield from _status_changes(old, new)
    for counter in {**old.sheet.counters, **new.sheet.counters}:
        counts = (show(each.sheet.counters.get(counter, 0)) for each in (old, new))
        yield from _from_to(listed([new.name, counter]), *counts)
    for uses in zip(labels.uses_left(old.sheet), labels.uses_left(new.sheet), strict=False):
        yield from _from_to(new.name, *uses)
    yield from _from_to(new.name, listed(labels.marks(before, who)), listed(labels.marks(after, who)))
    if old.sheet.without_play() != new.sheet.without_play() and old.sheet.counters == new.sheet.counters:
        yield _("{name}’s sheet changes.").format(name=new.name)
    if old.hidden != new.hidden:
        yield (_("{name} is hidden.") if new.hidden else _("{name} is in view.")).format(name=new.name)


def _only_in(scenes: Mapping[int, AnyScene], others: Mapping[int, AnyScene]) -> str:
    """Return one text that names the combatants whose ids are in `scenes` and not in `others`."""
    return names_by_mob(scene[who] for who, scene in scenes.items() if who not in others)


def state_changes(before: SessionState, after: SessionState) -> Iterator[str]:
    """Yield sentences on how a correction changes the combatants, each fight's stage, the open fight and the turn.

    Other differences, such as in walls or house rules, get no sentence.
    """
    old, new = _scene_of_each(before), _scene_of_each(after)
    in_play = after.fight.combatants if before.fight != after.fight else {}
    compared = [who for who in new if who in old and (who in in_play or old[who][who] != new[who][who])]
    # Who falls or gets up comes first, since there may be room for only a few sentences.
    for who in compared:
        yield from fate_announcements(MomentOf(old[who], new[who], {}), [who])
    for who in compared:
        yield from _combatant_changes(after.game, old[who], new[who], who)
    moved = [new[who][who] for who in compared if old[who].fight.places.get(who) != new[who].fight.places.get(who)]
    if moved:
        yield _("Elsewhere on the map: {names}.").format(names=names_by_mob(moved))
    if gone := _only_in(old, new):
        yield _("No longer there: {names}.").format(names=gone)
    if back := _only_in(new, old):
        yield _("There again: {names}.").format(names=back)
    for fight_id, fight in after.fights.items():
        if earlier := before.fights.get(fight_id):
            yield from _from_to(fight.name, stage_label(earlier.stage), stage_label(fight.stage))
    if before.current != after.current:
        yield _("The open fight is now {fight}.").format(fight=after.fight.name)
    elif (acting := after.fight.acting) is not None and before.fight.acting not in after.scene.mob_of(acting):
        yield _("It is now {name}’s turn.").format(name=after.scene[acting].mob or after.scene[acting].name)


def _other_results(revision: Revision) -> Iterator[str]:
    """Yield a sentence for each later entry whose result a correction changes, or that the correction brings back."""
    for old, new in revision.versions():
        if old is None or old.number == revision.first or new.struck:
            continue
        if old.events is new.events and not old.struck:
            continue
        if new.decision and isinstance(new.decision.command, EndTurn):
            continue
        then, now = first_log_line(old), first_log_line(new)
        if old.struck:
            yield _("“{entry}” happens after all.").format(entry=now.title)
        else:
            yield from _from_to(now.title, then.result, now.result)


def _status_given(entry: HistoryEntry) -> str:
    """Return a text with the effects and duration of the status that the GM gave in an entry, or "" if none was."""
    if not isinstance(command := decision_of(entry).command, GiveStatus):
        return ""
    return status_details(command.status, entry.after.scene, entry.after.game.labels.status_effects(command.status))


def _own_change(revision: Revision) -> Iterator[str]:
    """Yield the sentences that say how the corrected entry itself changes."""

    def shared_note(entry: HistoryEntry) -> bool:
        return not entry.struck and isinstance(note := entry.events[0], Noted) and not note.private

    old, new = revision.removed[0], revision.entry
    if shared_note(old) != shared_note(new):
        yield _("The players see this note.") if shared_note(new) else _("The players no longer see this note.")
    elif not (old.struck or new.struck):
        then, now = first_log_line(old), first_log_line(new)
        if then.title != now.title:
            yield _("It becomes: {entry}.").format(entry=listed(filter(None, [now.title, now.result])))
        elif then.result != now.result:
            yield from _from_to(now.title, then.result, now.result)
        elif then.breakdown != now.breakdown:
            lines = zip(then.breakdown, now.breakdown, strict=False)
            changes = (each for one, other in lines for each in _from_to(other.label, one.text, other.text))
            yield from islice(changes, _MOST_OTHER_RESULTS)
        yield from _from_to(now.title, _status_given(old), _status_given(new))


def changes_in_words(revision: Revision, before: SessionState, after: SessionState) -> list[str]:
    """Return sentences on what a correction changes: its own entry, the present state, and a few later results.

    `before` and `after` are the session's latest state without the correction and with it.
    """
    sentences = [*_own_change(revision), *state_changes(before, after)]
    sentences += islice(_other_results(revision), _MOST_OTHER_RESULTS)

    def turns_given(entries: Sequence[HistoryEntry]) -> int:
        return sum(isinstance(each.events[0], TurnGiven) and not each.struck for each in entries[1:])

    if turns_given(revision.added) > turns_given(revision.removed):
        sentences.append(_("The turns that have been played keep their order."))
    return list(dict.fromkeys(sentences))
