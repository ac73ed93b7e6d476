"""This module defines what each game must supply to the window: its controls, its editors and its descriptions."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Generic, Protocol

from core.base.ids import Identified
from core.draft.view import View
from core.model.bodies import BodyPlan
from gui.controller import Controller
from gui.forms.form import Item
from gui.games.composer import Composer, ViewT
from gui.games.odds_chart import OddsChart

if TYPE_CHECKING:
    from gui.forms.record_editor import RecordEditor

SHEET_COLUMNS = 6


class Editors(Protocol):
    def sheet_fields(self, body: BodyPlan) -> Sequence[Item]:
        """Return the fields that this game adds to the first tab of the sheet editor."""

    def sheet_tabs(self, body: BodyPlan, controller: Controller) -> Mapping[str, Sequence[Item]]:
        """Return the fields of each further tab that this game adds to the sheet editor, by the tab's title."""

    def status_editor(self, controller: Controller, closing: Sequence[Item]) -> "RecordEditor[Any]":
        """Return an editor for all of a status but its name, with the extra `closing` fields after its duration."""


@dataclass(frozen=True, kw_only=True)
class GameUiOf(Generic[ViewT]):
    composer: Composer[ViewT]
    odds_chart: Callable[[Controller], OddsChart]
    # These are the scores that a modifier can change: first the attacker's, then the target's.
    attackers_scores: Sequence[str]
    defenders_scores: Sequence[str]
    # Given the sheet editor's lists of weapons and skills by field, this returns those that a cue can call for.
    usable_in_cues: Callable[[Mapping[str, list[Any]]], Sequence[Identified]]
    # `editors` imports the game's editors when called, so that the program starts without waiting for them.
    editors: Callable[[], Editors]
    # `protection_text` turns a body location's armour or resistance, as typed, into a label such as "armour 3".
    protection_text: Callable[[str], str]
    # `cover_figure` is the id of the figure that stands for the game on the welcome page.
    cover_figure: str
    blurb: Callable[[], str]
    # `rules_at_a_glance` returns a summary of the rules, as paragraphs keyed by their headings.
    rules_at_a_glance: Callable[[], Mapping[str, str]]


GameUi = GameUiOf[View]
