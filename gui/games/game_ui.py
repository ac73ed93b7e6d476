"""What each game gives the window."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Generic, Protocol

from core.draft.view import View
from core.model.bodies import BodyPlan
from gui.controller import Controller
from gui.forms.form import Item
from gui.games.composer import Composer, ViewT

if TYPE_CHECKING:
    from gui.forms.record_editor import RecordEditor

SHEET_COLUMNS = 6


class Editors(Protocol):
    def sheet_fields(self, body: BodyPlan) -> Sequence[Item]:
        """The game's own, on a sheet's first tab."""

    def sheet_tabs(self, body: BodyPlan, controller: Controller) -> Mapping[str, Sequence[Item]]:
        """Its further tabs, by title."""

    def status_editor(self, controller: Controller, closing: Sequence[Item]) -> "RecordEditor[Any]":
        """Edits all of a status but its name, with the `closing` fields after its duration."""


@dataclass(frozen=True, kw_only=True)
class GameUiOf(Generic[ViewT]):
    composer: Composer[ViewT]
    # The modifiers of an attack that belong to the attacker, and those that belong to the target.
    attackers_scores: Sequence[str]
    defenders_scores: Sequence[str]
    # It imports them, which the start does not wait for.
    editors: Callable[[], Editors]
    # Words the number that a sheet has for a location.
    protection_text: Callable[[str], str]
    # The figure that stands for the game on the welcome page.
    cover_figure: str
    blurb: Callable[[], str]
    # Headings with their text.
    rules_at_a_glance: Callable[[], Mapping[str, str]]


GameUi = GameUiOf[View]
