"""This module defines the fields for editing a Combattimenti sheet, its weapons, its gear and a status."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from fractions import Fraction
from functools import partial
from typing import Any

from PySide6.QtWidgets import QWidget

from core.base.errors import InputError
from core.base.i18n import _
from core.base.numbers import show
from core.base.values import replace
from core.games.combattimenti.sheet import USUAL_RESISTANCE, Gear, Kind, Weapon
from core.games.combattimenti.text import labels
from core.games.combattimenti.text.weapons import gear_sentence, usual_skills, weapon_sentence
from core.model.bodies import BodyPlan
from core.model.statuses import Status
from core.wording.phrases import ends_when_hurt_text
from gui.controller import Controller
from gui.forms.editors import ChoiceEditor, FlagEditor, TextEditor
from gui.forms.folding_list import FoldingList
from gui.forms.folding_row import RowKind
from gui.forms.form import Field, Item, Section, Values
from gui.forms.list_editor import ScoresEditor
from gui.forms.number_editors import NumberEditor, ScoreEditor
from gui.forms.phrase_editor import weapon_phrase_field
from gui.forms.preset_picker import PresetPicker
from gui.forms.presets import Presets
from gui.forms.record_editor import RecordEditor
from gui.games.cost_editor import cost_field
from gui.games.game_ui import SHEET_COLUMNS
from gui.games.score_fields import fields_by_location, score_field

_number = partial(ScoreEditor, decimals=True)


def sheet_fields(body: BodyPlan) -> list[Item]:
    return [
        score_field(
            "reflexes",
            _("Reflexes"),
            _number(),
            (1, 5),
            _("Added to the d20 that dodges or parries, and to initiative."),
        ),
        score_field("agility", _("Agility"), _number(), (2, 5), _("Added to the d20 that grabs or breaks free.")),
        score_field(
            "constitution",
            _("Constitution"),
            _number(),
            (8, 16),
            _("A bare fist on a much tougher body takes the difference as recoil."),
        ),
        score_field(
            "toughness", _("Toughness"), _number(), (1, 5), _("Added to the d20 by which a parry raises resistance.")
        ),
        score_field("speed", _("Movement, m/s"), _number(), (4, 9), _("How fast they run, flee and chase.")),
        Field("defence", _("Given the choice"), ChoiceEditor(labels.defence_labels()), 2),
        Section(_("Resistance")),
        *fields_by_location(
            "resistance",
            body,
            lambda: _number(None, show(USUAL_RESISTANCE), usual=lambda: USUAL_RESISTANCE),
            (110, 170),
            _("A blow’s force ÷ this is its wound, in %."),
        ),
    ]


def _skill_name(own: Iterable[str] = ()) -> ChoiceEditor:
    names = {name: labels.ability_label(name) for name in (*usual_skills().values(), *own)}
    return ChoiceEditor({None: "", **names}, or_typed=True)


class WeaponEditor(RecordEditor[Weapon]):
    def __init__(self, body: BodyPlan, skills: Callable[[], Mapping[str, Fraction]], tools: Sequence[QWidget]) -> None:
        self._kind_choice, self._skill = ChoiceEditor(labels.kind_labels()), _skill_name(skills())
        name = TextEditor(_("Name"))
        items: list[Item] = [
            Field("name", "", name, 2),
            Field("kind", "", self._kind_choice, tip=_("Kind")),
            Field("skill", _("Skill"), self._skill, tip=_("The name of one of this sheet’s skills.")),
            Field("shoots", "", FlagEditor(_("It shoots, and is not thrown"))),
            Section(),
            Field("coefficient", _("Coefficient"), _number(), tip=_("A punch has 0.06.")),
            Field("speed", _("Attack speed, m/s"), _number()),
            Field("bonus", _("Precision bonus"), _number()),
            Field("limb", _("Striking limb"), ChoiceEditor({None: "–", **body.location_labels})),
            weapon_phrase_field(name),
            cost_field(),
            Section(),
        ]
        super().__init__(Weapon, items, tools, more=_("+ Cost"))
        self._kind_choice.currentIndexChanged.connect(self._follow_kind)
        self._follow_kind()

    def _follow_kind(self) -> None:
        kind = self._kind_choice.value()
        self.set_inapplicable(() if kind is Kind.RANGED else ("shoots",))
        # A skill of the GM's own choosing stays.
        if self._skill.value() in (None, *usual_skills().values()):
            self._skill.set_value(usual_skills()[kind])

    def to_fields(self, value: Weapon) -> Values:
        """Return the editor's field values for a Combattimenti weapon. A blank weapon gets its kind's usual skill."""
        blank = not (value.skill or value.coefficient)
        return super().to_fields(value) | ({"skill": usual_skills()[value.kind]} if blank else {})


class _SkillList(ScoresEditor):
    """A `_SkillList` edits a Combattimenti sheet's skills, and remembers each row's earlier names."""

    def __init__(self) -> None:
        super().__init__(_("+ Skill"), _skill_name, decimals=True)
        self._row_once_named: dict[str, object] = {}

    def set_value(self, value: Any) -> None:
        super().set_value(value)
        self._row_once_named = dict(zip(value, self.rows, strict=True))

    def scores(self) -> dict[str, Fraction]:
        """Return the skills as they stand, by name, or none while a row is invalid."""
        with suppress(InputError):
            scores = dict(self.value())
            self._row_once_named.update(zip(scores, self.rows, strict=True))
            return scores
        return {}

    def following_renames(self, weapon: Weapon) -> Weapon:
        """Return the weapon with its skill's present name, if the GM has renamed that skill in this list."""
        names: dict[object, str] = dict(zip(self.rows, self.scores(), strict=False))
        return replace(weapon, skill=names.get(self._row_once_named.get(weapon.skill or ""), weapon.skill))


class _WeaponList(FoldingList[Weapon]):
    def __init__(self, body: BodyPlan, skills: _SkillList, presets: Presets[Weapon]) -> None:
        def sentence(weapon: Weapon) -> str:
            return weapon_sentence(skills.following_renames(weapon), skills.scores())

        super().__init__(
            RowKind(sentence, partial(WeaponEditor, body, skills.scores), {}, presets.keep),
            PresetPicker(presets, weapon_sentence, _("+ Weapon: type to search"), _("Weapon"), rows=8),
        )
        self._skills = skills

    def value(self) -> list[Weapon]:
        return [self._skills.following_renames(each) for each in super().value()]


def _modifier_fields() -> list[Field]:
    scores = labels.modifier_labels()
    return [Field("modifiers", f"± {label}", NumberEditor(None, "0"), entry=key) for key, label in scores.items()]


def _gear_editor(body: BodyPlan, tools: Sequence[QWidget]) -> RecordEditor[Gear]:
    tip = _("This much is added to the resistance there.")
    items: list[Item] = [
        Field("name", "", TextEditor(_("Name")), 2),
        Field("worn", "", FlagEditor(_("Worn"), checked=True)),
        Section(),
        *(
            Field("resistance", f"+ {label}", NumberEditor(None, "0", decimals=True), entry=key, tip=tip)
            for key, label in body.location_labels.items()
        ),
        Section(),
        *_modifier_fields(),
        Section(),
    ]
    return RecordEditor(Gear, items, tools)


def _gear_list(body: BodyPlan, presets: Presets[Gear]) -> FoldingList[Gear]:
    sentence = partial(gear_sentence, body=body)
    return FoldingList(
        RowKind(sentence, partial(_gear_editor, body), {}, presets.keep),
        PresetPicker(presets, sentence, _("+ Armour or a shield: type to search"), _("Gear"), rows=8),
    )


def sheet_tabs(body: BodyPlan, controller: Controller) -> dict[str, list[Item]]:
    scores = _SkillList()
    weapons = _WeaponList(body, scores, Presets(controller, Weapon))
    wounds = (
        Field("wounds", f"{label}, %", _number(None, "0"), entry=key) for key, label in body.location_labels.items()
    )
    return {
        _("Attacks"): [Field("attacks", "", weapons, SHEET_COLUMNS)],
        _("Skills"): [Field("skills", "", scores, SHEET_COLUMNS)],
        _("Gear"): [Field("gear", "", _gear_list(body, Presets(controller, Gear)), SHEET_COLUMNS)],
        _("Wounds"): [*wounds],
    }


def status_editor(controller: Controller, closing: Sequence[Item]) -> RecordEditor[Status]:
    waking = Field("ends_when_hurt", "", FlagEditor(ends_when_hurt_text()), optional=ends_when_hurt_text())
    rounds = Field("rounds", _("rounds"), NumberEditor(None, "∞"), tip=_("This round counts as the first."))
    return RecordEditor(Status, [*_modifier_fields(), rounds, *closing, waking])
