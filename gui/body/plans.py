"""This module has the dialog in which the GM edits their own body plans."""

from contextlib import suppress
from functools import partial

from PySide6.QtWidgets import QWidget

from core.base import limits
from core.base.codec import Picture, convert
from core.base.errors import InputError, KyushoError
from core.base.i18n import _, listed
from core.base.merging import merged
from core.base.numbers import digits_label, parse_digits
from core.base.values import replace
from core.model.bodies import BodyPlan, location_label
from core.model.figures import Appearance, built_in_figures, drawable_locations, figure_for, usual_figure
from core.model.svg import self_contained
from core.session.commands.setup import RemoveBody, SaveBody, new_body_id
from core.storage.atomic import read_at_most
from core.storage.kept_forms import FormKind, Subject
from gui.body.labels import LocationDisplay
from gui.body.view import BodyView
from gui.controller import Controller
from gui.forms.dialog import Dialog
from gui.forms.editors import ChoiceEditor, FlagEditor, TextEditor
from gui.forms.form import Field, Form, Item
from gui.forms.keypad import KeypadLineEdit
from gui.forms.list_editor import FormList
from gui.forms.unsaved_input import FormContent, FormKeeper, note_edit
from gui.style.sizes import px
from gui.widgets.boxes import column, row, scrolling
from gui.widgets.button import Look
from gui.widgets.file_dialogs import file_to_open
from gui.widgets.text import Label

_OWN_SVG = "own"


class _DigitsEditor(KeypadLineEdit):
    def __init__(self) -> None:
        super().__init__("-,", "2-3", several_numbers=True)

    def value(self) -> tuple[int, ...]:
        return parse_digits(self.text())

    def set_value(self, value: tuple[int, ...]) -> None:
        self.setText(digits_label(value))


class BodyPlansDialog(Dialog):
    keeper: FormKeeper

    def __init__(self, parent: QWidget, controller: Controller, body_id: str | None = None) -> None:
        """Open the editor on the body plan with `body_id`, or else on a plan that has unsaved edits."""
        super().__init__(parent, _("Body plans"), 1120, 600)
        self._controller = controller
        self._by_digits = controller.game.locates_by_digits
        self._svg: Picture | None = None
        self._opened = controller.state.bodies[controller.game.bodies[0]]
        self.start = ChoiceEditor({body.id: body.label for body in controller.state.bodies.values()})
        self.start.setAccessibleName(_("Start from"))
        drawings = {None: _("None: a plain list")} | {each.id: each.label for each in built_in_figures().values()}
        self.drawing = ChoiceEditor(drawings | {_OWN_SVG: _("My own SVG file…")})
        self.form = Form(
            [
                Field("name", _("Name"), TextEditor()),
                Field("drawing", _("Drawing"), self.drawing),
                Field("locations", "", FormList(_("+ Location"), self._location_fields, 3), 2),
            ],
            2,
        )
        self._save_as_new = self.button(_("Save as a new plan"), partial(self._save, as_new=True))
        self._remove = self.button(_("Remove"), self._remove_plan)
        self.preview = BodyView()
        self.preview.setMinimumWidth(px(360))
        hint = _("A location lights up the part that it is drawn as. For your own drawing, type the name of its shape.")
        start = row(Label(_("Start from")), self.start, grows=self.start)
        self._other_unsaved = Label("", "accent", 13, wrap=True)
        table = scrolling(column(self.form, None))
        halves = row(column(start, self._other_unsaved, table, grows=table), self.preview, spacing=16)
        halves.setStretch(0, 3)
        halves.setStretch(1, 2)
        self.keeper = FormKeeper(controller, self)
        self.lay_out(
            Label(hint, "quiet", 13, wrap=True),
            halves,
            grows=halves,
            tools=[self.button(_("Preview"), self._show_preview), self._save_as_new, self._remove],
            main=self.button(_("Save"), self._save, Look.CHOSEN),
            draft=True,
        )
        self.start.activated.connect(self._load)
        self.drawing.textActivated.connect(lambda: self.attempt(self._change_drawing))
        self.start.set_value(body_id or next(iter(self._unsaved()), None))
        self._load()

    def _unsaved(self) -> dict[str, str]:
        """Return the names of the body plans that have unsaved edits, by id."""
        bodies, kept = self._controller.state.bodies, (each.subject for each in self._controller.kept_forms())
        return {key: bodies[key].label for kind, key in kept if kind is FormKind.BODY_PLAN and key in bodies}

    def typed(self) -> FormContent:
        return self.form.typed() | {"svg": str(self._svg or "")}

    def retype(self, typed: FormContent) -> None:
        if "svg" in typed:
            self._svg = Picture(self_contained(svg.encode())) if (svg := convert(typed["svg"], str)) else None
        self.form.retype(typed)
        with suppress(InputError):
            self._show_preview()

    def _location_fields(self) -> list[Item]:
        third = (
            Field("digits", _("Digits"), _DigitsEditor())
            if self._by_digits
            else Field("limb", "", FlagEditor(_("Limb")), tip=_("A fracture on a limb drops nobody."))
        )
        return [Field("name", _("Name"), TextEditor()), Field("id", _("Drawn as"), self._shape_choice()), third]

    def _shape_choice(self) -> ChoiceEditor:
        """Return a drop-down list of the shapes that a location can be drawn as, with the chosen drawing's first.

        For a shape in their own drawing, the GM types its name.
        """
        figures = sorted(built_in_figures().values(), key=lambda figure: figure.id != self.drawing.value())
        by_label: dict[str, str] = {}
        for location in (each for figure in figures for each in drawable_locations(figure)):
            by_label.setdefault(location_label(location), location)
        return ChoiceEditor({"": "", **{shape: label for label, shape in by_label.items()}}, or_typed=True)

    def _load(self) -> None:
        self.keeper.leave(quietly=True)
        self._opened = body = self._controller.state.bodies.get(self.start.value()) or self._opened
        self._svg = body.svg
        for button in (self._save_as_new, self._remove):
            button.setVisible(not self._controller.game.comes_with(body))
        locations = [replace(each, name=body.label_of(each.id)) for each in body.locations]
        figure = usual_figure(body)
        drawing = _OWN_SVG if body.svg else figure and figure.id
        self.form.set_values({"name": body.name or "", "drawing": drawing, "locations": locations})
        self._show_preview()
        others = listed(name for key, name in self._unsaved().items() if key != body.id)
        self._other_unsaved.say(_("Your changes to {plans} are kept. Pick that again to go on.").format(plans=others))
        self._other_unsaved.setVisible(bool(others))
        self.keeper.begin(Subject(FormKind.BODY_PLAN, body.id), _("Body plan: {name}").format(name=body.label))

    def _change_drawing(self) -> None:
        if self.drawing.value() == _OWN_SVG and (path := file_to_open(self, _("Drawing"), "SVG (*.svg)")):
            self._svg = Picture(self_contained(read_at_most(path, limits.DRAWING_BYTES)))
            note_edit(self)
        self._show_preview()

    def _plan(self, unnamed: str = "") -> BodyPlan:
        values = self.form.values()
        for location in values["locations"]:
            location["id"] = location["id"] or location["name"]
            # A location that keeps its built-in name stores no name, so that its label follows the language.
            if location["name"] in ("", location_label(location["id"])):
                location["name"] = None
        own = values["drawing"] == _OWN_SVG
        name = values["name"] or unnamed
        drawing = {"drawing": None, "svg": self._svg} if own else {}
        return convert(values | drawing | {"name": name, "id": name}, BodyPlan)

    def _show_preview(self) -> None:
        plan = self._plan(unnamed="?")
        displays = [
            LocationDisplay(each.id, plan.label_of(each.id), digits_label(each.digits)) for each in plan.locations
        ]
        self.preview.present(Appearance(plan, figure_for(plan)), displays)

    def _save(self, *, as_new: bool = False) -> None:
        """Save the body plan and close the dialog. A built-in plan is saved as a new plan.

        A plan of the GM's own keeps its id when it is renamed, so that combatants who use the plan go on using it.
        """
        plan, state, opened = self._plan(), self._controller.state, self._opened
        if as_new or state.game.comes_with(opened):
            plan = replace(plan, id=new_body_id(state, plan.id))
        else:
            plan = merged(state.bodies.get(opened.id, opened), opened, replace(plan, id=opened.id))
        self._controller.do(SaveBody(plan))
        self.accept()

    def _remove_plan(self) -> None:
        self._controller.do(RemoveBody(self.start.value()))
        self.accept()

    def show_error(self, error: KyushoError) -> None:
        fault = InputError(error.message, "name") if isinstance(error, InputError) and error.field == "id" else error
        if isinstance(fault, InputError) and fault.field != "locations" and self.form.field_for_error(fault):
            self.form.show_error(fault)
        else:
            super().show_error(InputError(fault.message) if isinstance(fault, InputError) else fault)
