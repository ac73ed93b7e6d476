"""This module has the dialog in which the GM edits the sheet of one combatant or one creature of the library."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from msgspec.structs import asdict
from PySide6.QtCore import QEvent, QObject
from PySide6.QtGui import QDragEnterEvent, QDropEvent, QKeyEvent, QKeySequence
from PySide6.QtWidgets import QTabWidget, QWidget

from core.base import limits
from core.base.codec import convert, encode
from core.base.errors import InputError, KyushoError
from core.base.i18n import _
from core.model.bodies import VITAL, BodyPlan
from core.model.figures import built_in_figures, fits
from core.model.sheets import ENEMIES, PARTY, Sheet, side_choices
from core.model.temperaments import Temperament, usual_temperament
from core.simulation.samples import new_sheet
from core.storage.kept_forms import FormKind, KeptForm, Subject
from core.wording.phrases import temperament_label
from gui.combatants.counters_editor import CountersEditor
from gui.combatants.sheet_figure import SheetFigure
from gui.combatants.sheet_tabs import later_tabs
from gui.controller import Controller
from gui.forms.dialog import Dialog
from gui.forms.editors import ChoiceEditor, FlagEditor, TextEditor
from gui.forms.form import Field, Form, Item, Values
from gui.forms.phrase_editor import PhraseEditor, phrase_field, plural_field
from gui.forms.unsaved_input import FormContent, FormKeeper, as_plain, from_plain, note_edit
from gui.games.game_ui import SHEET_COLUMNS
from gui.games.registry import GAME_UIS
from gui.jobs import Job, Work
from gui.portraits.pictures import clipboard_has_picture
from gui.widgets.boxes import Box, column, row, scrolling
from gui.widgets.bring_to_front import bring_to_front
from gui.widgets.button import Button, Look
from gui.widgets.text import Label

# A `Save` is given the sheet as it was opened (None for a new sheet) and as it was edited. It may raise `InputError`.
# It also gets `also` if the task has `copies`, and `stays` if a member of the party changes sides.
Save = Callable[..., object]


class SheetTask(NamedTuple):
    """A `SheetTask` tells the sheet editor which sheet to edit (None for a new sheet) and how to save it."""

    subject: Subject
    sheet: Sheet | None
    bodies: Mapping[str, BodyPlan]
    save: Save
    # A new sheet starts on this side.
    side: str = PARTY
    # `save_hidden` takes the place of `save` for a newcomer who is to be hidden from the start.
    save_hidden: Save | None = None
    # `latest` returns the sheet's current version, which may have changed since the editor opened, or else None.
    latest: Callable[[], Sheet | None] = lambda: None
    # These are the ids of others for whom the edits can be saved too. With `is_for_copies`, that is what Enter does.
    copies: tuple[int, ...] = ()
    is_for_copies: bool = False
    is_a_member: bool = False
    is_in_other_fights: bool = False


def alias_fields(span: int = 1) -> list[Field]:
    """Return the fields for an alias and for its phrase."""
    alias = TextEditor(_("Hooded figure"), optional=True)
    tip = _("The players get this in place of the name, and see neither the portrait nor the figure.")
    phrase = phrase_field(_("the hooded figure"), alias)._replace(key="alias_phrase", label=_("Alias in a sentence"))
    return [Field("alias", _("Alias, for the players"), alias, span, tip=tip), phrase]


def _spread(by_location: Mapping[str, object], old: BodyPlan, new: BodyPlan) -> dict[str, object]:
    """Return a value for each location of a new body plan, if the old plan had that one value everywhere."""
    (everywhere, *others) = {by_location.get(each.id) for each in old.locations if each.id != VITAL} or {None}
    # A vital spot that had another value, as it does in Fanatic Blood, keeps to itself.
    spares_vital = VITAL in old.location_labels and by_location.get(VITAL) != everywhere
    places = (each.id for each in new.locations if each.id != VITAL or not spares_vital)
    return {} if others or everywhere is None else dict.fromkeys(places, everywhere)


class SheetDialog(Dialog):
    keeper: FormKeeper

    def __init__(self, parent: QWidget, controller: Controller, task: SheetTask) -> None:
        sheet = task.sheet
        super().__init__(parent, sheet.name if sheet else _("New combatant"), 1120, 664)
        self._opened = sheet
        self._controller, self._game, self.task = controller, controller.game, task
        self.tabs, ui = QTabWidget(), GAME_UIS[self._game.id]
        self.figure = SheetFigure(self.attempt, ui.protection_text, shows_digits=self._game.locates_by_digits)
        self.figure.choice.textActivated.connect(lambda: self.attempt(self._change_figure))
        self.setAcceptDrops(True)
        self._body = task.bodies[sheet.body if sheet else self._game.bodies[0]]
        self.tabs.tabBarClicked.connect(self._go_to_tab)
        self._forms: list[Form] = []
        self._later = Job(self)
        # `_by_location` keeps what was typed for the locations of earlier body plans, by field and then by location.
        self._by_location: defaultdict[str, Values] = defaultdict(dict)
        self.keeper = FormKeeper(controller, self, self._as_opened)
        *other_saves, save = self._save_buttons()
        self.stays, self.help = FlagEditor(_("Stays in the party")), Label("", "quiet", 13)
        self.hidden = FlagEditor(_("Hidden from the players"))
        tools = [self.hidden, self.stays, *other_saves]
        self.lay_out(self.tabs, self.help, grows=self.tabs, tools=tools, main=save, draft=True)
        self.stays.hide()
        self.tabs.currentChanged.connect(lambda: self.help.say(""))
        self.hidden.setVisible(task.save_hidden is not None)
        self._show_sheet_with_kept_edits()
        self._forms[0].fields[0].widget.setFocus()

    def _save_buttons(self) -> list[Button]:
        """Return the buttons that save the sheet, with the one that Enter presses last."""
        if not (copies := self.task.copies):
            return [self.button(_("Save"), self._submit, Look.CHOSEN)]
        saves: list[tuple[str, Callable[[], object]]] = [
            (_("Save for {name} alone").format(name=self.windowTitle()), self._submit),
            (_("Save the changes for all {count}").format(count=len(copies) + 1), partial(self._submit, also=copies)),
        ]
        other, main = saves if self.task.is_for_copies else reversed(saves)
        return [self.button(*other), self.button(*main, Look.CHOSEN)]

    def _follow_side(self, side: str) -> None:
        """Name the side's usual temperament, offer an alias outside the party, and ask if a member stays in it."""
        usual = temperament_label(usual_temperament(in_party=side == PARTY))
        self._temperament.setItemText(0, _("as usual: {whom}").format(whom=usual))
        examples = (_("Not for the party"), "") if side == PARTY else (_("Hooded figure"), _("the hooded figure"))
        for field, example in zip(self._alias, examples, strict=True):
            field.widget.setEnabled(side != PARTY)
            field.widget.setProperty("placeholderText", example)
        self.stays.setVisible(
            self.task.is_a_member and self._opened is not None and side not in (PARTY, self._opened.side)
        )
        # Someone who is in no other fight and joins the enemies was most likely entered on the wrong side.
        self.stays.set_value(self.task.is_in_other_fights or side != ENEMIES)

    def _show_sheet_with_kept_edits(self) -> None:
        self._build(self._unedited_values())
        if kept := self.keeper.begin(self.task.subject, self._kept_title("")):
            # If the kept copy of the opened sheet is damaged, the edits are simply saved as they are shown.
            with suppress(InputError):
                self._restore_as_opened(kept)

    def _kept_title(self, typed_name: str) -> str:
        """Return the title under which the sheet's unsaved edits are listed. A new sheet goes by its typed name."""
        name = typed_name.strip()[: limits.NAME_LENGTH] if self.task.sheet is None else ""
        title = _("Library: {name}") if self.task.subject.kind is FormKind.CREATURE else "{name}"
        return title.format(name=name or self.windowTitle())

    def _follow_name(self, text: str) -> None:
        self.keeper.title = self._kept_title(text)

    def _reapply_to_latest(self) -> None:
        """Reapply the unsaved edits to the latest sheet, if the fight or another window has changed that sheet."""
        latest = self.task.latest()
        if latest and latest != self.task.sheet and latest.body in self.task.bodies:
            self.keeper.leave(quietly=True)
            self.task, self._opened, self._body = (
                self.task._replace(sheet=latest),
                latest,
                self.task.bodies[latest.body],
            )
            self._show_sheet_with_kept_edits()

    def _unedited_values(self) -> Values:
        sheet = self.task.sheet
        return asdict(sheet.as_entered()) if sheet else {"side": self.task.side, **new_sheet(self._game, self._body.id)}

    def _as_opened(self) -> FormContent:
        """Return the parts of the sheet, as it was opened, that must be stored beside its unsaved edits.

        A list, such as the skills, is stored whole, and only its older version tells which of its items were edited. A
        new sheet stores the side that it showed, because the next new sheet may start on another side.
        """
        if self._opened is None:
            return {"side": self.typed()["side"]}
        return {key: as_plain(value) for key, value in asdict(self._opened).items() if isinstance(value, tuple | dict)}

    def _restore_as_opened(self, kept: KeptForm) -> None:
        if self._opened is None:
            self._forms[0].retype({"side": kept.opened.get("side")})
        else:
            lists = {key: value for key, value in kept.opened.items() if key in kept.edits}
            self._opened = from_plain(as_plain(self._opened) | lists, self._game.sheet_type)

    def typed(self) -> FormContent:
        forms = (*self._forms, self.figure.form)
        return {"hidden": self.hidden.typed()} | {path: each for form in forms for path, each in form.typed().items()}

    def retype(self, typed: FormContent) -> None:
        self._opened = self.task.sheet
        # The body comes first, since it decides what fields there are.
        body = self.task.bodies.get(convert(typed.get("body", ""), str), self._body)
        if body != self._body:
            self._body = body
            self._build(self._unedited_values())
        for form in (*self.forms, self.figure.form):
            form.retype({path: each for path, each in typed.items() if path != "body"})
        self.hidden.retype(typed.get("hidden", False))

    def _go_to_tab(self, index: int) -> None:
        """Switch to the clicked tab, and give the keyboard focus to the tab's first field."""
        if index >= 0:
            self.tabs.setCurrentIndex(index)
            self.forms[index].fields[0].widget.setFocus()

    def _general_fields(self) -> list[Item]:
        ui = GAME_UIS[self._game.id]
        sides = side_choices(self._controller.state.fight.sides())
        self._body_choice = ChoiceEditor({body.id: body.label for body in self.task.bodies.values()})
        side, self._alias = ChoiceEditor(sides, or_typed=True), alias_fields(3)
        self._temperament = ChoiceEditor({None: "", **{each: temperament_label(each) for each in Temperament}})
        whom = _("Temperament: whom it attacks, in the forecast and suggestions only")
        side.currentTextChanged.connect(lambda: self._follow_side(side.value()))
        self._follow_side(PARTY)
        (name := TextEditor()).textChanged.connect(self._follow_name)
        self._phrases = [phrase_field(_("such as “the wolf”"), name), plural_field(name), self._alias[1]]
        return [
            Field("name", _("Name"), name, 3),
            Field("side", _("Side"), side, 3, tip=_("Type a name to make another side.")),
            Field("body", _("Body"), self._body_choice, 3),
            self._alias[0],
            *ui.editors().sheet_fields(self._body),
            Field("temperament", whom, self._temperament, SHEET_COLUMNS),
        ]

    def _add_tab(self, title: str, fields: Sequence[Item], values: Values) -> Form:
        # The form goes in last, since Qt restyles everything in a widget whenever that widget gets a new parent.
        fields_page = scrolling(place := column(None, margin=8))
        self.tabs.addTab(fields_page if self.tabs.count() else self._with_the_figure(fields_page), title)
        self._forms.append(form := Form(fields, SHEET_COLUMNS))
        form.set_values(values | {"body": self._body.id})
        place.insertWidget(0, form)
        self.keeper.add_unedited(form.typed())
        return form

    def _build(self, values: Values) -> None:
        """Rebuild the sheet editor's tabs from `values`: the first at once, and the others between Qt's events."""
        while page := self.tabs.widget(0):
            self.tabs.removeTab(0)
            page.deleteLater()
        self._forms = []
        general = self._add_tab(_("General"), self._general_fields(), values)
        for field in (*general.fields, *self.figure.form.fields):
            field.widget.installEventFilter(self)
        self.figure.form.set_values(values)
        self.figure.follow(self._body, general.fields)
        self._body_choice.activated.connect(lambda: self.attempt(self._choose_body))
        self._later.start(self._adding_later_tabs(values))

    def _adding_later_tabs(self, values: Values) -> Work[None]:
        # This pause lets Qt paint the first tab.
        yield True
        self._counters = CountersEditor(values.get("counter_limits", {}))
        for title, fields in later_tabs(self._controller, self._body, self._counters, self._phrases).items():
            yield True
            self._add_tab(title, fields, values)
        for field, key in zip(self._phrases, ("name", "name", "alias"), strict=True):
            assert isinstance(field.editor, PhraseEditor)
            field.editor.emptied.connect(self._say_if_phrases_are_emptied)
            # The GM may have begun to type a name before the phrases' tab was built.
            field.editor.belongs_to(values.get(key) or "")

    def _say_if_phrases_are_emptied(self, emptied: bool) -> None:
        self.help.say(_("The old name’s phrase is emptied. It is under “In posts”.") if emptied else "")

    @property
    def forms(self) -> list[Form]:
        self._later.finish()
        return self._forms

    def _with_the_figure(self, fields: QWidget) -> QWidget:
        halves = row(fields, self.figure, spacing=10)
        halves.setStretch(0, 6)
        halves.setStretch(1, 5)
        self.figure.show()
        return Box("page", halves)

    def _values(self) -> Values:
        values = {key: value for form in (*self.forms, self.figure.form) for key, value in form.values().items()}
        return values | {"counter_limits": self._counters.limits()}

    def _choose_body(self) -> None:
        chosen, figure = self.task.bodies[self._body_choice.value()], built_in_figures().get(self.figure.choice.value())
        self._body_choice.set_value(self._body.id)
        self._change_body(chosen)
        if figure and not fits(figure, chosen):
            self.figure.choice.set_value(None)
        self._body_choice.setFocus()

    def _change_figure(self) -> None:
        """Switch the sheet to a suitable body plan if the figure that the GM chose does not fit the current plan."""
        figure = built_in_figures().get(self.figure.choice.value())
        if figure and not fits(figure, self._body):
            usual = self.task.bodies[self._game.bodies[0]]
            self._change_body(usual if fits(figure, usual) else self.task.bodies[figure.body])
            self.figure.choice.setFocus()

    def _change_body(self, chosen: BodyPlan) -> None:
        """Give the sheet another body plan, and rebuild the form with fields for that plan's locations."""
        values, prefilled = self._values(), new_sheet(self._game, self._body.id)
        if self.task.sheet is None:
            # Values that the GM has not edited follow the new body: a snake, for example, has no punch.
            unedited = (key for key, each in prefilled.items() if encode(each) == encode(values[key]))
            values |= {key: new_sheet(self._game, chosen.id)[key] for key in unedited}
        # Stepping through the body plans must not lose the armour or resistance of a location that one plan lacks.
        shown = {each.id for each in self._body.locations}
        for key in {field.key for field in self.forms[0].fields if field.entry}:
            earlier = {location: each for location, each in self._by_location[key].items() if location not in shown}
            self._by_location[key] = values[key] = _spread(values[key], self._body, chosen) | earlier | values[key]
        self._body = chosen
        self._build(values)
        self._later.finish()
        note_edit(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """Explain the field that gets the focus and highlight its location, and make a pasted picture the portrait.

        The paste key is caught here because a text field would swallow it.
        """
        if event.type() == QEvent.Type.FocusIn:
            self.figure.point_at_field(watched)
            self.help.say(next((each.tip for each in self._forms[0].fields if each.widget is watched), ""))
        pressed = isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress and event
        if pressed and pressed.matches(QKeySequence.StandardKey.Paste) and clipboard_has_picture():
            self.attempt(self.figure.portrait.paste)
            return True
        return False

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if event.mimeData().hasUrls() or event.mimeData().hasImage():
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        self.attempt(lambda: self.figure.portrait.take(event.mimeData()))

    def _submit(self, **options: object) -> None:
        self._reapply_to_latest()
        opened = self._opened
        values = (asdict(opened) if opened else {}) | self._values()
        # An empty field means the sheet's default, or is an error where it has none.
        entered = {key: value for key, value in values.items() if value is not None}
        save = self.task.save_hidden if self.task.save_hidden and self.hidden.value() else self.task.save
        options |= {"stays": self.stays.value()} if self.stays.isVisible() else {}
        save(opened, convert(entered, self._game.sheet_type).fitted(self._body), **options)
        self.accept()

    def show_error(self, error: KyushoError) -> None:
        if isinstance(error, InputError):
            # The maximums are edited among the counters.
            error = InputError(error.message, "counters") if error.field.startswith("counter_limits") else error
            for index, form in enumerate(self.forms):
                if form.field_for_error(error):
                    self.tabs.setCurrentIndex(index)
                    form.show_error(error)
                    return
        super().show_error(error)


def open_sheet_dialog(window: QWidget, controller: Controller, task: SheetTask) -> None:
    """Open a sheet editor for `task`, or bring forward the editor that is already open on the same sheet."""
    earlier = (each for each in window.findChildren(SheetDialog) if each.task.subject == task.subject)
    bring_to_front(next(filter(QWidget.isVisible, earlier), None) or SheetDialog(window, controller, task))
