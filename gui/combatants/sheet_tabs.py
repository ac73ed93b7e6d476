"""This module has the fields of a sheet's tabs after the first: the game's lists, notes, phrases, counters and cues."""

from collections.abc import Mapping, Sequence

from core.base.i18n import _
from core.base.ids import Identified
from core.model.bodies import BodyPlan
from core.model.cues import HealthFalls
from core.simulation.samples import counters_of_example, skills_that_go_with
from gui.combatants.counters_editor import CountersEditor
from gui.controller import Controller
from gui.cues.editor import cue_fields
from gui.cues.picks import Picks
from gui.forms.editors import NoteEditor
from gui.forms.folding_list import FoldingList
from gui.forms.form import Field, Item, Section
from gui.forms.list_editor import FormList
from gui.games.game_ui import SHEET_COLUMNS
from gui.games.registry import GAME_UIS


def later_tabs(
    controller: Controller, body: BodyPlan, counters: CountersEditor, phrases: Sequence[Field]
) -> Mapping[str, Sequence[Item]]:
    """Return each tab's fields by its title. Picking an example gun also adds its counter and its skill to reload."""
    game, ui = controller.game, GAME_UIS[controller.game.id]
    tabs = ui.editors().sheet_tabs(body, controller)
    fields = (each for items in tabs.values() for each in items if isinstance(each, Field))
    lists = {each.key: each.editor for each in fields if isinstance(each.editor, FoldingList)}

    def add_what_it_needs(picked: Identified) -> None:
        counters.add_missing(counters_of_example(game, picked.name))
        for skill in skills_that_go_with(game, picked.name):
            lists["skills"].add_if_missing(skill)

    for each in lists.values():
        each.picker.picked.connect(add_what_it_needs)
    picks = Picks(controller, lambda: ui.usable_in_cues({key: each.latest() for key, each in lists.items()}))
    extras: list[Item] = [
        Field("notes", _("Notes"), NoteEditor(), SHEET_COLUMNS),
        Section(_("Counters")),
        Field("counters", "", counters, SHEET_COLUMNS),
    ]
    cues = FormList(_("+ Cue"), lambda: cue_fields(picks, HealthFalls()), 1)
    about_cues = _("What this creature does at a certain point of any fight, such as raging at half health.")
    return {
        **tabs,
        _("Notes and counters"): extras,
        _("In posts"): [Section(_("How verdicts and posts write the name")), *phrases],
        _("Cues"): [Field("cues", about_cues, cues, SHEET_COLUMNS)],
    }
