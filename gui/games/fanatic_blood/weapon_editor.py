"""This module has the editor for a Fanatic Blood weapon, whether it is on the sheet or belongs to a skill."""

from collections.abc import Sequence

from msgspec.structs import asdict
from PySide6.QtWidgets import QWidget

from core.base.i18n import _
from core.games.fanatic_blood.effects import Drain
from core.games.fanatic_blood.keywords import Kind
from core.games.fanatic_blood.skill import OwnWeapon
from core.games.fanatic_blood.text import keywords
from core.games.fanatic_blood.weapon import Range, Weapon
from gui.forms.editors import ChoiceEditor, FlagEditor, TextEditor
from gui.forms.form import Field, Item, Section, Values
from gui.forms.inline_form import WHOLE_LINE
from gui.forms.keypad import KeypadLineEdit
from gui.forms.number_editors import ScoreEditor
from gui.forms.phrase_editor import weapon_phrase_field
from gui.forms.record_editor import RecordEditor
from gui.games.cost_editor import cost_field
from gui.games.fanatic_blood.effect_editors import (
    Blanks,
    KnownStatuses,
    effects_editor,
    one_score_each,
    status_blank,
    strike_blanks,
)

_MAGIC_FLAGS = ("projectile", "evadable", "resistible")


class RangeEditor(KeypadLineEdit):
    def __init__(self) -> None:
        super().__init__("-", "1-1", several_numbers=True)

    def value(self) -> Range:
        # The rosters' reader is slow to load, and would delay every form that shares this module.
        from core.roster.cells import Marks, read_range

        return read_range(self.text().strip() or "1", Marks())

    def set_value(self, value: Range | None) -> None:
        self.setText(f"{value[0]}-{value[1]}" if value else "")


class WeaponEditor(RecordEditor[Weapon]):
    """A `WeaponEditor` edits a Fanatic Blood weapon.

    Without `known` statuses it edits a skill's own weapon, and leaves the `name`, cost and effects to the skill.
    """

    def __init__(
        self, tools: Sequence[QWidget] = (), known: KnownStatuses | None = None, name: TextEditor | None = None
    ) -> None:
        name = name or TextEditor(_("Name"))
        self._kind_choice, self._on_a_sheet = ChoiceEditor(keywords.kind_labels()), known is not None
        items: list[Item] = [
            Field("kind", "", self._kind_choice, tip=_("Kind")),
            Field("accuracy", _("accuracy"), ScoreEditor(), tip=_("The chance to hit, in %. Typically 50 to 80.")),
            Field("power", _("power"), ScoreEditor(), tip=_("The damage, before armour. Typically 15 to 35.")),
            Field("range", _("range"), RangeEditor()),
            Field("strikes", _("strikes"), ScoreEditor(1), tip=_("Accuracy is divided among them.")),
            Field("element", _("element"), ChoiceEditor({None: "–", **keywords.element_labels()})),
            Section(),
            Field("projectile", "", FlagEditor(_("Projectile")), tip=_("It loses accuracy with distance.")),
            Field("evadable", "", FlagEditor(_("Evadable"), checked=True)),
            Field("resistible", "", FlagEditor(_("Resistible"))),
            weapon_phrase_field(name),
        ]
        if known:
            effects = effects_editor(known, lambda: _weapon_blanks(known))
            items = [Field("name", "", name, 2), *items, cost_field()]
            items += (Field("effects", "", effects, WHOLE_LINE), Section())
            tools = [effects.add_button(_("+ Effect")), *tools]
        super().__init__(Weapon if known else OwnWeapon, items, tools, more=_("+ Cost"))
        self._kind_choice.currentIndexChanged.connect(self._follow_kind)
        self._follow_kind()

    def _follow_kind(self) -> None:
        self.set_inapplicable(() if self._kind_choice.value() is Kind.MAGIC else _MAGIC_FLAGS)

    def to_fields(self, value: Weapon) -> Values:
        if self._on_a_sheet and value.kind is not Kind.MAGIC:
            # The magic kind is not offered here, because a new spell is entered as a skill with a weapon of its own.
            self._kind_choice.set_options({k: v for k, v in keywords.kind_labels().items() if k is not Kind.MAGIC})
        return asdict(value) | {"effects": one_score_each(value.effects)}


def _weapon_blanks(known: KnownStatuses) -> Blanks:
    return status_blank(known) | strike_blanks(for_a_body=False) | {_("Drain hit points"): Drain()}
