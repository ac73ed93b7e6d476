"""Commands for what holds all session: the title, the house rules and the body plans."""

from collections.abc import Mapping, Sequence

from core import limits
from core.bodies import BodyPlan
from core.codec import convert, validated
from core.errors import InputError
from core.events import BodySaved, RulesChanged, SessionRenamed
from core.fight import AnyCombatant
from core.i18n import _
from core.session.commands.base import PlainCommand
from core.session.history import Change
from core.session.names import numbered
from core.session.state import SessionState
from core.sheets import HouseRules
from core.values import Name, replace, require_at_most


def with_bodies(state: SessionState, bodies: Sequence[BodyPlan]) -> SessionState:
    if not bodies:
        return state
    together = {**state.bodies, **{body.id: body for body in bodies}}
    require_at_most(len(together), limits.LIST_LENGTH, "bodies")
    return replace(state, bodies=together)


class RenameSession(PlainCommand, frozen=True):
    title: str

    def change(self, state: SessionState) -> Change:
        return Change((SessionRenamed(text=self.title),), replace(state, title=convert(self.title, Name)))


class SetHouseRules(PlainCommand, frozen=True):
    """The log stands as it is. Who is down follows the new rules at once, in every fight."""

    rules: HouseRules

    def change(self, state: SessionState) -> Change:
        validated(self.rules).check()
        return Change((RulesChanged(),), replace(state, rules=self.rules))


class SaveBody(PlainCommand, frozen=True):
    """Adds or replaces a body plan. Sheets that use it lose their figures for locations that it has lost."""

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
        return {
            who: replace(each, sheet=each.sheet.fitted(self.body)) if each.sheet.body == self.body.id else each
            for who, each in combatants.items()
        }

    def change(self, state: SessionState) -> Change:
        self._check(state)
        fights = {key: replace(each, combatants=self._refitted(each.combatants)) for key, each in state.fights.items()}
        state = replace(with_bodies(state, [self.body]), fights=fights, away=self._refitted(state.away))
        return Change((BodySaved(text=self.body.label),), state)


def new_body_id(state: SessionState, name: str) -> str:
    """The name that a plan begins with, unless a renamed one began with it too."""
    return numbered(name, 1, state.bodies)[0] if name in state.bodies else name
