"""The fields of a Combattimenti sheet."""

from collections.abc import Sequence
from functools import partial

from core.bodies import BodyPlan
from core.games.combattimenti.sheet import USUAL_RESISTANCE, Kind
from core.games.combattimenti.text import labels
from core.i18n import _
from core.numbers import show
from core.statuses import Status
from gui.controller import Controller
from gui.games.game_ui import SHEET_COLUMNS
from gui.roster.locations import fields_by_location
from gui.widgets.editors import ChoiceEditor, NumberEditor, TextEditor
from gui.widgets.form import Field, Item, ListEditor, ScoresEditor, Section
from gui.widgets.record_editor import RecordEditor

_number = partial(NumberEditor, decimals=True)


def sheet_fields(body: BodyPlan) -> list[Item]:
    return [
        Field("reflexes", _("Reflexes"), _number()),
        Field("agility", _("Agility"), _number()),
        Field("constitution", _("Constitution"), _number()),
        Field("toughness", _("Toughness"), _number()),
        Field("speed", _("Movement, m/s"), _number()),
        Field("defence", _("Given the choice"), ChoiceEditor(labels.defence_labels())),
        Section(_("Resistance")),
        *fields_by_location("resistance", body, lambda: _number(None, show(USUAL_RESISTANCE))),
    ]


def _skill_name() -> ChoiceEditor:
    return ChoiceEditor({None: "", Kind.UNARMED.value: labels.kind_labels()[Kind.UNARMED]}, or_typed=True)


def _attack_fields(body: BodyPlan) -> list[Item]:
    kind = ChoiceEditor(labels.kind_labels())
    kind.set_value(Kind.MELEE)
    limbs = {None: "–"} | {each.id: each.label for each in body.locations}
    return [
        Field("name", _("Name"), TextEditor(), 2),
        Field("kind", _("Kind"), kind),
        Field("skill", _("Skill"), _skill_name(), tip=_("The name of one of this sheet’s skills.")),
        Field("coefficient", _("Coefficient"), _number(), tip=_("A punch has 0.06.")),
        Field("speed", _("Attack speed, m/s"), _number()),
        Field("bonus", _("Precision bonus"), _number()),
        Field("limb", _("Striking limb"), ChoiceEditor(limbs)),
    ]


def sheet_tabs(body: BodyPlan, controller: Controller) -> dict[str, list[Item]]:
    return {
        _("Attacks"): [
            Field("attacks", "", ListEditor(_("+ Attack"), partial(_attack_fields, body), 4), SHEET_COLUMNS)
        ],
        _("Skills"): [Field("skills", "", ScoresEditor(_("+ Skill"), _skill_name, decimals=True), SHEET_COLUMNS)],
        _("Wounds"): [
            Field("wounds", f"{each.label}, %", _number(None, "0"), entry=each.id) for each in body.locations
        ],
    }


def status_editor(controller: Controller, closing: Sequence[Item]) -> RecordEditor[Status]:
    scores = labels.modifier_labels()
    modifiers = (Field("modifiers", f"± {label}", NumberEditor(None, "0"), entry=key) for key, label in scores.items())
    rounds = Field("rounds", _("rounds"), NumberEditor(None, "∞"), tip=_("This round counts as the first."))
    return RecordEditor(Status, [*modifiers, rounds, *closing])
