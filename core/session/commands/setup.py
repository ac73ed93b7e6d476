"""This module holds the commands that apply to the whole session: its title, rules, dice and body plans."""

from collections.abc import Mapping, Sequence
from typing import Generic

from core.base import limits
from core.base.codec import convert, validated
from core.base.errors import InputError
from core.base.i18n import _, listed_briefly
from core.base.values import Name, replace
from core.model.bodies import BodyPlan
from core.model.called_dice import CalledDice
from core.model.events import BodySaved, DiceCalled, RulesChanged, SessionRenamed
from core.model.fight import AnyCombatant
from core.model.scene import RulesT
from core.model.sheets import PARTY, Sheet, find_body
from core.session.commands.base import PlainCommand
from core.session.decisions import Change
from core.session.names import numbered
from core.session.state import SessionState


def with_bodies(state: SessionState, bodies: Sequence[BodyPlan]) -> SessionState:
    if not bodies:
        return state
    together = {**state.bodies, **{body.id: body for body in bodies}}
    if len(together) > max(limits.LIST_LENGTH, len(state.bodies)):
        message = _("A session may have {limit} body plans at most. Remove one that nobody has, in Body plans.")
        raise InputError(message.format(limit=limits.LIST_LENGTH))
    return replace(state, bodies=together)


class RenameSession(PlainCommand, frozen=True, tag="rename_session"):
    title: str

    def change(self, state: SessionState) -> Change:
        return Change((SessionRenamed(text=self.title),), replace(state, title=convert(self.title, Name)))


class SetHouseRules(PlainCommand, Generic[RulesT], frozen=True, tag="set_house_rules"):
    """This command changes the session's house rules.

    Past log entries stay as they are, but the new rules at once decide who is down, in every fight.
    """

    rules: RulesT

    def change(self, state: SessionState) -> Change:
        validated(self.rules).check()
        return Change((RulesChanged(),), replace(state, rules=self.rules))


class CallDice(PlainCommand, frozen=True, tag="call_dice"):
    """This command sets whether the dice of the combatants in `who` are called, or rolled by Kyusho."""

    who: tuple[int, ...]
    called: bool

    def change(self, state: SessionState) -> Change:
        chosen = {state.scene[each].id: self.called for each in self.who}
        called_dice = replace(state.called_dice, combatants=state.called_dice.combatants | chosen)
        return Change((DiceCalled(self.who, self.called),), replace(state, called_dice=called_dice))


class CallSidesDice(PlainCommand, frozen=True, tag="call_sides_dice"):
    """This command sets whether a whole side's dice are called, and drops any other choice for its members."""

    side: str
    called: bool

    def change(self, state: SessionState) -> Change:
        members = {each.id for each in (state.party if self.side == PARTY else state.fight.members(self.side))}
        others = {who: called for who, called in state.called_dice.combatants.items() if who not in members}
        called_dice = CalledDice(state.called_dice.sides | {self.side: self.called}, others)
        return Change((DiceCalled((), self.called, self.side),), replace(state, called_dice=called_dice))


class SaveBody(PlainCommand, frozen=True, tag="save_body"):
    """This command adds or replaces a body plan. Sheets that use the plan lose their values for removed locations."""

    body: BodyPlan

    def _check(self, state: SessionState) -> None:
        body = validated(self.body)
        body.check()
        others = (each for each in state.bodies.values() if each.id != body.id)
        replaces_ours = body.id in state.bodies and state.game.comes_with(state.bodies[body.id])
        if replaces_ours or any(each.label == body.label for each in others):
            raise InputError(_("The name “{name}” is used twice.").format(name=body.label), "name")
        if state.game.locates_by_digits and not body.has_table:
            raise InputError(_("No location has the digit {digit}.").format(digit=0), "locations")

    def _refitted(self, combatants: Mapping[int, AnyCombatant]) -> dict[int, AnyCombatant]:
        def fitted(sheet: Sheet) -> Sheet:
            return sheet.fitted(self.body) if sheet.body == self.body.id else sheet

        return {
            who: replace(each, sheet=fitted(each.sheet), loyal_sheet=each.loyal_sheet and fitted(each.loyal_sheet))
            for who, each in combatants.items()
        }

    def change(self, state: SessionState) -> Change:
        self._check(state)
        fights = {key: replace(each, combatants=self._refitted(each.combatants)) for key, each in state.fights.items()}
        state = replace(with_bodies(state, [self.body]), fights=fights, away=self._refitted(state.away))
        return Change((BodySaved(text=self.body.label),), state)


class RemoveBody(PlainCommand, frozen=True, tag="remove_body"):
    body_id: str

    def change(self, state: SessionState) -> Change:
        body = find_body(state.bodies, self.body_id)
        if state.game.comes_with(body):
            raise InputError(_("Only a plan of your own can be removed."))
        everyone = (
            *state.away.values(),
            *(each for fight in state.fights.values() for each in fight.combatants.values()),
        )
        sheets = (sheet for each in everyone for sheet in (each.sheet, each.loyal_sheet) if sheet)
        if names := list(dict.fromkeys(each.name for each in sheets if each.body == body.id)):
            raise InputError(_("This plan is in use: {names}.").format(names=listed_briefly(names, 6)))
        bodies = {key: each for key, each in state.bodies.items() if key != body.id}
        return Change((BodySaved(text=body.label, removed=True),), replace(state, bodies=bodies))


def new_body_id(state: SessionState, name: str) -> str:
    """Return the id for a new body plan: its name, with a number added if another plan already has that id.

    A plan that was renamed keeps its first name as its id.
    """
    return numbered(name, 1, state.bodies)[0] if name in state.bodies else name
