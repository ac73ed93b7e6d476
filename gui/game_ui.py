"""What each game gives the window."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

from core.bodies import BodyPlan
from gui.composer import Composer
from gui.desk import Desk
from gui.widgets.form import Item
from gui.widgets.popover import Question

SHEET_COLUMNS = 6


@dataclass(frozen=True, kw_only=True)
class GameUi:
    composer: type[Composer]
    # The game's own fields on a sheet's first tab, and then its further tabs by title.
    sheet_fields: Callable[[BodyPlan], Sequence[Item]]
    sheet_tabs: Callable[[BodyPlan], Mapping[str, Sequence[Item]]]
    # What a status has beyond a name, a duration and modifiers.
    status_fields: Callable[[], Sequence[Item]]
    # Damage or healing for the selected combatants, starting from the sign that was typed.
    harm_question: Callable[[Desk, str], Question]
    # Whether blows find a body's locations by digits, or are aimed and told apart as limbs.
    locates_by_digits: bool
    # The body that stands for the game on the welcome page.
    cover_body: str
    blurb: Callable[[], str]
    # Headings with their text.
    rules_at_a_glance: Callable[[], Mapping[str, str]]
