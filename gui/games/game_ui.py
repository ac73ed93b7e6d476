"""What each game gives the window."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Generic

from core.bodies import BodyPlan
from core.draft.view import View
from gui.controller import Controller
from gui.games.composer import Composer, ViewT
from gui.widgets.form import Item
from gui.widgets.record_editor import RecordEditor

SHEET_COLUMNS = 6


@dataclass(frozen=True, kw_only=True)
class GameUiOf(Generic[ViewT]):
    composer: Composer[ViewT]
    # The modifiers of an attack that belong to the attacker, and those that belong to the target.
    attackers_scores: Sequence[str]
    defenders_scores: Sequence[str]
    # The game's own fields on a sheet's first tab, and then its further tabs by title.
    sheet_fields: Callable[[BodyPlan], Sequence[Item]]
    sheet_tabs: Callable[[BodyPlan, Controller], Mapping[str, Sequence[Item]]]
    # Edits all of a status but its name, with further fields after its duration.
    status_editor: Callable[[Controller, Sequence[Item]], RecordEditor[Any]]
    # Words the number that a sheet has for a location.
    protection_text: Callable[[str], str]
    # The figure that stands for the game on the welcome page.
    cover_figure: str
    blurb: Callable[[], str]
    # Headings with their text.
    rules_at_a_glance: Callable[[], Mapping[str, str]]


GameUi = GameUiOf[View]
