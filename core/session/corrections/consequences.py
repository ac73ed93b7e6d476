"""This module words what a correction would change, for the GM to read before they commit it."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import islice
from typing import NamedTuple

from core.actions import Attack
from core.events import Moved, Noted, TurnGiven
from core.fight import AnyCombatant, Stage
from core.game import Game
from core.i18n import _, listed, ngettext, prose
from core.moment import MomentOf
from core.numbers import show
from core.scene import AnyScene
from core.session.commands.fights import EndFight
from core.session.commands.turns import Act, EndTurn, GiveStatus
from core.session.corrections.conflicts import Conflict
from core.session.corrections.correction import decision_of, members_attack
from core.session.corrections.objections import actor_of
from core.session.corrections.rerun import Rerun
from core.session.decisions import Objection
from core.session.history import HistoryEntry, Revision
from core.session.log import log_entry, stage_label
from core.session.mob_results import entry_in_a_line
from core.session.state import SessionState
from core.session.verdicts import fate_announcements
from core.values import replace
from core.view_models import attack_title, names_by_mob, status_details

_MOST_OTHER_RESULTS = 3


class Decidable(NamedTuple):
    """A decidable is a conflict in words. `options` has its default and its alternative, unless there is no choice."""

    key: str
    text: str
    options: tuple[str, ...]


def corrected_title(entry: HistoryEntry, member: int | None) -> str:
    """Return what the log calls an entry, or one member's attack in it."""
    if member is None:
        return log_entry(entry).title
    return attack_title(entry.moment, member, members_attack(entry, member).targets, shot=False)


def _from_to(subject: str, before: str, after: str) -> Iterator[str]:
    if before != after:
        yield _("{subject}: {before} → {after}.").format(subject=subject, before=before or "–", after=after or "–")


def _scene_of_each(state: SessionState) -> dict[int, AnyScene]:
    """Return the scene that has each combatant as they now are. Other fights hold the party as it once was."""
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
    yield from fate_announcements(MomentOf(before, after, {}), [who])
    yield from _status_changes(old, new)
    for counter in {**old.sheet.counters, **new.sheet.counters}:
        counts = (show(each.sheet.counters.get(counter, 0)) for each in (old, new))
        yield from _from_to(listed([new.name, counter]), *counts)
    for uses in zip(labels.uses_left(old.sheet), labels.uses_left(new.sheet), strict=False):
        yield from _from_to(new.name, *uses)
    yield from _from_to(new.name, listed(labels.marks(before, who)), listed(labels.marks(after, who)))
    if old.sheet.fresh() != new.sheet.fresh() and old.sheet.counters == new.sheet.counters:
        yield _("{name}’s sheet changes.").format(name=new.name)
    if old.hidden != new.hidden:
        yield (_("{name} is hidden.") if new.hidden else _("{name} is in view.")).format(name=new.name)
    if before.fight.places.get(who) != after.fight.places.get(who):
        yield _("{name} has another place on the map.").format(name=new.name)


def _only_in(scenes: Mapping[int, AnyScene], others: Mapping[int, AnyScene]) -> str:
    return names_by_mob(scene[who] for who, scene in scenes.items() if who not in others)


def state_changes(before: SessionState, after: SessionState) -> Iterator[str]:
    """Yield a sentence for each way in which two versions of the present state differ."""
    old, new = _scene_of_each(before), _scene_of_each(after)
    for who in (who for who in new if who in old):
        if old[who][who] != new[who][who] or (who in after.fight.combatants and before.fight != after.fight):
            yield from _combatant_changes(after.game, old[who], new[who], who)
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


def _pairs(revision: Revision) -> Iterator[tuple[HistoryEntry, HistoryEntry]]:
    """Yield each later entry that stands, after its earlier version."""
    for origin, new in zip(revision.origins, revision.added, strict=True):
        if origin is not None and origin != revision.first and not new.struck:
            yield revision.removed[origin - revision.first], new


def _other_results(revision: Revision) -> Iterator[str]:
    for old, new in _pairs(revision):
        if old.events is new.events and not old.struck:
            continue
        if new.decision and isinstance(new.decision.command, EndTurn):
            continue
        then, now = entry_in_a_line(old), entry_in_a_line(new)
        if old.struck:
            yield _("“{entry}” happens after all.").format(entry=now.title)
        else:
            yield from _from_to(now.title, then.result, now.result)


def _status_given(entry: HistoryEntry) -> str:
    """Return what the status that the GM gave in an entry does and how long it lasts, or "" for any other entry."""
    if not isinstance(command := decision_of(entry).command, GiveStatus):
        return ""
    return status_details(command.status, entry.after.scene, entry.after.game.labels.status_effects(command.status))


def _own_change(revision: Revision) -> Iterator[str]:
    def shared_note(entry: HistoryEntry) -> bool:
        return not entry.struck and isinstance(note := entry.events[0], Noted) and not note.private

    old, new = revision.removed[0], revision.entry
    if shared_note(old) != shared_note(new):
        yield _("The players see this note.") if shared_note(new) else _("The players no longer see this note.")
    elif not (old.struck or new.struck):
        then, now = entry_in_a_line(old), entry_in_a_line(new)
        if then.title != now.title:
            yield _("It becomes: {entry}.").format(entry=listed(filter(None, [now.title, now.result])))
        elif then.result != now.result:
            yield from _from_to(now.title, then.result, now.result)
        elif then.working != now.working:
            lines = zip(then.working, now.working, strict=False)
            changes = (each for one, other in lines for each in _from_to(other.label, one.text, other.text))
            yield from islice(changes, _MOST_OTHER_RESULTS)
        yield from _from_to(now.title, _status_given(old), _status_given(new))


def changes_in_words(revision: Revision, before: SessionState, after: SessionState) -> list[str]:
    """Return a sentence for each thing that a correction changes, given the present state before and after it."""
    sentences = [*_own_change(revision), *state_changes(before, after)]
    sentences += islice(_other_results(revision), _MOST_OTHER_RESULTS)

    def turns_given(entries: Sequence[HistoryEntry]) -> int:
        return sum(isinstance(each.events[0], TurnGiven) and not each.struck for each in entries[1:])

    if turns_given(revision.added) > turns_given(revision.removed):
        sentences.append(_("The turns that have been played keep their order."))
    return list(dict.fromkeys(sentences))


def _subject(conflict: Conflict) -> str:
    """Return what a conflict is about, as the subject of a sentence."""
    scene, part = conflict.entry.before.scene, conflict.part
    attack = part.action if isinstance(part, Act) else None
    if isinstance(attack, Attack) and all(who in scene for who in (attack.by, *attack.targets)):
        targets = names_by_mob(scene[who] for who in attack.targets)
        return _("{attacker}’s attack on {target}").format(attacker=scene[attack.by].name, target=targets)
    title = _("“{entry}”").format(entry=log_entry(conflict.entry).title)
    is_one_of_several = len(conflict.entry.events[0].involved) > 1 and isinstance(conflict.entry.events[0], Moved)
    who = actor_of(part)
    return _("{name}’s move").format(name=scene[who].name) if who and who in scene and is_one_of_several else title


def _conflict_in_words(conflict: Conflict, alternatives: Collection[str]) -> Decidable:
    keep, strike = _("Keep it"), _("Strike it out")
    if isinstance(conflict.part, EndFight) and conflict.objection is Objection.FIGHT_GOES_ON:
        text, keep, strike = _("The fight would not have been over."), _("It stays ended"), _("It goes on")
    elif conflict.objection is Objection.REACTION:
        text, strike = _("A reaction to {subject} can no longer be made."), _("Leave it out")
    elif conflict.objection is Objection.TARGET_DOWN:
        text = _("{subject} comes too late.")
    elif conflict.objection is Objection.TOO_FAR:
        text = _("{subject} now breaks a rule.")
    else:
        text = _("{subject} can no longer happen.")
    keeps_by_default = conflict.is_kept != (conflict.key in alternatives)
    options = ((keep, strike) if keeps_by_default else (strike, keep)) if conflict.has_alternative else ()
    return Decidable(conflict.key, prose([text.format(subject=_subject(conflict)), conflict.reason]), options)


def _missed_turn_key(fight_id: int, who: int) -> str:
    return f"turn of {who} in {fight_id}"


def _can_take_a_turn_now(state: SessionState, fight_id: int, who: int) -> bool:
    is_running = fight_id == state.current and state.fight.stage is Stage.RUNNING
    return is_running and who in state.scene and state.scene.able(who)


def _missed_turns(rerun: Rerun) -> Iterator[Decidable]:
    state = rerun.state
    for (fight_id, who), rounds in rerun.missed_turns.items():
        fight = state.fights.get(fight_id)
        if fight and who in fight.combatants:
            text = ngettext(
                "{name} would have had a turn in round {rounds}.",
                "{name} would have had turns in rounds {rounds}.",
                len(rounds),
            ).format(name=fight.combatants[who].name, rounds=listed(map(str, rounds)))
            options = (_("Let it pass"), _("Give it now")) if _can_take_a_turn_now(state, fight_id, who) else ()
            yield Decidable(_missed_turn_key(fight_id, who), text, options)


def conflicts_in_words(rerun: Rerun) -> list[Decidable]:
    """Return the conflicts that a rerun has met so far, and then the turns that nobody took."""
    alternatives = rerun.correction.alternatives
    return [*(_conflict_in_words(each, alternatives) for each in rerun.conflicts), *_missed_turns(rerun)]


def given_a_turn(rerun: Rerun) -> list[int]:
    """Return those for whom the GM has chosen that they take a missed turn now."""
    chosen = (each for each in rerun.missed_turns if _missed_turn_key(*each) in rerun.correction.alternatives)
    return [who for fight_id, who in chosen if _can_take_a_turn_now(rerun.state, fight_id, who)]
