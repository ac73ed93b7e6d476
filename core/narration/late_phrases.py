"""This module lets a phrase that the GM gives during the evening apply to what has already happened.

A GM usually notices that a phrase is missing when they read the post, and then wants to copy that post again.
"""

from core.base.values import replace
from core.model import events
from core.model.fight import AnyCombatant
from core.model.scene import AnyScene
from core.model.sheets import Sheet
from core.narration.timeline import LoggedEntry, LoggedEvent
from core.session.history import History


def _phrases(sheet: Sheet) -> object:
    return sheet.phrase, sheet.plural, sheet.weapon_phrases()


class LatePhrases:
    """`LatePhrases` gives an entry's combatants and weapons the last phrases that they had under the same names."""

    def __init__(self, history: History) -> None:
        # This has, by combatant id, the sheet after the last edit that changed any of its phrases.
        self._sheets: dict[int, Sheet] = {}
        self._last_edit = -1
        for entry in history.entries_starting_with(events.SheetEdited):
            for who in entry.events[0].involved:
                before, after = entry.before.find(who), entry.after.find(who)
                # A phrase for a member who is set to turn traitor may be part of the surprise.
                if before and after and not after.stays_in_party and _phrases(before.sheet) != _phrases(after.sheet):
                    self._sheets[who], self._last_edit = after.sheet, entry.index

    def _combatant(self, combatant: AnyCombatant) -> AnyCombatant:
        latest = self._sheets.get(combatant.id)
        if latest is None or latest.name != combatant.name:
            return combatant
        return replace(combatant, sheet=replace(combatant.sheet, phrase=latest.phrase, plural=latest.plural))

    def _scene(self, scene: AnyScene) -> AnyScene:
        if self._sheets.keys().isdisjoint(scene.fight.combatants):
            return scene
        return scene.with_fight(combatants={who: self._combatant(each) for who, each in scene.fight.combatants.items()})

    def _event(self, logged: LoggedEvent) -> LoggedEvent:
        event, moment = logged.event, logged.moment
        if event.actor in self._sheets:
            event = event.with_weapon_phrases(self._sheets[event.actor].weapon_phrases())
        moment = moment._replace(before=self._scene(moment.before), after=self._scene(moment.after))
        return logged._replace(event=event, moment=moment)

    def applied_to(self, logged: LoggedEntry) -> LoggedEntry:
        if logged.entry_index >= self._last_edit:
            return logged
        return logged._replace(events=list(map(self._event, logged.events)), after=self._scene(logged.after))
