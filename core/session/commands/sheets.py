"""This module holds the command that edits the sheet of one combatant, or of several copies at once."""

from collections.abc import Iterable
from typing import Generic

from core.base.errors import InputError
from core.base.i18n import _
from core.base.values import replace
from core.model.events import SheetEdited
from core.model.fight import SheetT, Stage
from core.model.scene import AnyScene
from core.model.sheets import PARTY, Sheet, find_body
from core.session.commands.base import PlainCommand
from core.session.commands.combatants import completed, names_in_use
from core.session.commands.setup import CallDice
from core.session.decisions import Change
from core.session.names import are_namesakes, renamed_like, stem_of
from core.session.party import is_in_another_fight, on_the_partys_side
from core.session.state import SessionState


def _still_to_fight(scene: AnyScene, who: Iterable[int]) -> list[int]:
    return [each for each in who if scene.fighting(each) or scene[each].is_waiting]


def _within_limits(sheet: Sheet) -> Sheet:
    """Return a sheet that was edited unseen, with its counters lowered to their maximums and no maximum left over."""
    maximums = {name: most for name, most in sheet.counter_limits.items() if name in sheet.counters}
    counters = {name: min(value, maximums.get(name, value)) for name, value in sheet.counters.items()}
    return replace(sheet, counters=counters, counter_limits=maximums)


def edited_together(scene: AnyScene, who: int, selected: Iterable[int]) -> tuple[int, ...]:
    """Return the ids of the others to whom an edit of a combatant's sheet can apply.

    They are the combatant's copies among those selected or, failing that, the rest of their mob without the fallen.
    """
    mob, stem = scene.mob_of(who), stem_of(scene[who].name)
    copies = [each for each in selected if each != who and (each in mob or stem_of(scene[each].name) == stem)]
    return tuple(copies or (each for each in _still_to_fight(scene, mob) if each != who))


class EditSheet(PlainCommand, Generic[SheetT], frozen=True, tag="edit_sheet"):
    """This command edits a combatant's sheet, applying only the differences between `opened` and `edited`."""

    who: int
    opened: SheetT
    edited: SheetT
    # The same differences are applied to these combatants. After a change of name, each keeps their own number.
    also: tuple[int, ...] = ()
    # This says whether a member who changes sides stays in the party. With None they stay if another fight has them.
    stays_in_party: bool | None = None

    def _name_for(self, name: str) -> str:
        if self.edited.name == self.opened.name or (self.also and stem_of(name) != stem_of(self.opened.name)):
            return name
        return renamed_like(name, self.edited.name) if self.also else self.edited.name

    def _with_fitting_phrases(self, before: Sheet, sheet: Sheet) -> Sheet:
        """Return an edited sheet whose phrases suit its own name and alias, which need not be the opened sheet's."""
        named = masked = sheet
        if not are_namesakes(before.name, sheet.name):
            named = self.edited
        elif not are_namesakes(sheet.name, self.edited.name):
            named = before
        if before.alias != sheet.alias:
            masked = self.edited
        elif sheet.alias != self.edited.alias:
            masked = before
        return replace(sheet, phrase=named.phrase, plural=named.plural, alias_phrase=masked.alias_phrase)

    def sheet(self, state: SessionState, who: int | None = None) -> Sheet:
        """Return the edited sheet of one of the combatants, by default the one whose sheet was opened."""
        before = state.scene[who or self.who].sheet
        sheet = replace(before.with_edits(self.opened, self.edited), name=self._name_for(before.name))
        sheet = self._with_fitting_phrases(before, sheet)
        sheet = sheet if who in (None, self.who) else _within_limits(sheet)
        return completed(state, sheet.fitted(find_body(state.bodies, sheet.body)))

    def _with_side_changed(self, state: SessionState, who: int, side: str) -> SessionState:
        combatant = state.scene[who]
        stays = is_in_another_fight(state, who) if self.stays_in_party is None else self.stays_in_party
        stays = stays and combatant.in_party and side != PARTY
        # Nobody in the party waits to come in. They stay hidden, so that the edit reveals nothing.
        if side == PARTY and combatant.is_reinforcement:
            withdrawn = None if combatant.is_waiting else combatant.withdrawn
            combatant = replace(combatant, withdrawn=withdrawn, is_reinforcement=False)
        # A character who changes sides in play still has a player to roll for them.
        if state.fight.stage is not Stage.PREPARED and state.called_dice.of_combatant(combatant):
            state = CallDice((who,), called=True).change(state).state
        in_a_duel = stays and combatant.in_a_duel
        is_a_plan = stays and not in_a_duel and state.fight.stage is Stage.PREPARED
        loyal = (combatant.loyal_sheet or on_the_partys_side(combatant).sheet) if is_a_plan else None
        return state.with_combatant(replace(combatant, stays_in_party=stays, in_a_duel=in_a_duel, loyal_sheet=loyal))

    def _with_mob_renamed(self, before: AnyScene, after: AnyScene, edited: Iterable[int]) -> AnyScene:
        """Return the scene with a mob's name following its members' names, if all of them have been renamed."""
        members, name = before.mob_of(self.who), stem_of(after[self.who].name)
        follows = before[self.who].mob == stem_of(before[self.who].name)
        follows = follows and set(_still_to_fight(before, members)) <= set(edited)
        if follows and self.also and all(each.mob != name for each in after.combatants):
            for who in members:
                after = after.with_combatant(who, mob=name)
        return after

    def change(self, state: SessionState) -> Change:
        before = state.scene
        edited = (before[self.who].id, *filter(before.__contains__, self.also))
        for who in edited:
            sheet, old = self.sheet(state, who), before[who].sheet
            if sheet.side != old.side:
                state = self._with_side_changed(state, who, sheet.side)
            scene = state.scene
            if sheet.name != old.name:
                if sheet.name in names_in_use(state):
                    raise InputError(_("The name “{name}” is used twice.").format(name=sheet.name), "name")
                scene = scene.with_fight(retired_names=(*scene.fight.retired_names, old.name))
            state = state.with_scene(scene.with_sheet(who, sheet))
        return Change((SheetEdited(edited),), state.with_scene(self._with_mob_renamed(before, state.scene, edited)))
