"""This module shows the sheet editor's right half: the portrait, and the figure with each location's protection."""

from collections.abc import Callable, Sequence

from PySide6.QtWidgets import QLineEdit, QWidget

from core.base.i18n import _
from core.base.numbers import digits_label
from core.model.bodies import BodyPlan
from core.model.figures import Appearance, built_in_figures, figure_for
from gui.body.labels import LocationDisplay
from gui.body.view import BodyView
from gui.forms.editors import ChoiceEditor
from gui.forms.form import Field, Form
from gui.portraits.editor import PortraitEditor
from gui.widgets.boxes import column


class SheetFigure(QWidget):
    def __init__(
        self,
        attempt: Callable[[Callable[[], object]], None],
        protection_text: Callable[[str], str],
        *,
        shows_digits: bool,
    ) -> None:
        super().__init__()
        self._protection_text, self._shows_digits = protection_text, shows_digits
        self.portrait, self.view = PortraitEditor(attempt), BodyView()
        figures = {figure.id: figure.label for figure in built_in_figures().values()}
        self.choice = ChoiceEditor({None: _("To suit its name and body"), **figures})
        self.choice.setMaxVisibleItems(len(figures) + 1)
        tip = _("Only how it is drawn. The body says where blows land.")
        self.form = Form([Field("portrait", "", self.portrait), Field("figure", _("Figure"), self.choice, tip=tip)])
        self.setLayout(column(self.form, self.view, margin=8, grows=self.view))
        self._body: BodyPlan | None = None
        self._name = QLineEdit()
        self._protection: dict[str, QLineEdit] = {}
        self.portrait.changed.connect(self._refresh)
        self.choice.currentIndexChanged.connect(self._refresh)
        self.view.picked.connect(lambda location: self._protection[location].setFocus())

    def follow(self, body: BodyPlan, fields: Sequence[Field]) -> None:
        """Show `body` in the sheet editor's diagram, and redraw it as the name, armour or resistance is edited."""
        lines = [(field, field.widget) for field in fields if isinstance(field.widget, QLineEdit)]
        self._body, self._name = body, next(line for field, line in lines if field.key == "name")
        self._protection = {field.entry: line for field, line in lines if field.entry}
        for line in (self._name, *self._protection.values()):
            line.textChanged.connect(self._refresh)
        self._refresh()

    def point_at_field(self, focused: object) -> None:
        self.view.point_at(next((key for key, line in self._protection.items() if line is focused), None))

    def _refresh(self) -> None:
        if (body := self._body) is None:
            return
        name = self._name.text().strip()
        appearance = Appearance(body, figure_for(body, self.choice.value(), name), self.portrait.value(), name)
        self.portrait.avatar.present(appearance)
        displays = []
        for location in body.locations:
            line = self._protection[location.id]
            digits = digits_label(location.digits) if self._shows_digits else ""
            details = " · ".join(filter(None, [digits, self._protection_text(line.text() or line.placeholderText())]))
            displays.append(LocationDisplay(location.id, body.label_of(location.id), details))
        self.view.present(appearance, displays)
