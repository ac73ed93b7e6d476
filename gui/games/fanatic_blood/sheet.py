"""The fields of a Fanatic Blood sheet."""

from PySide6.QtWidgets import QLineEdit

from core.bodies import VITAL, BodyPlan
from core.games.fanatic_blood.skill import Timing
from core.games.fanatic_blood.text import labels
from core.games.fanatic_blood.weapon import Kind
from core.i18n import _
from core.roster.cells import Marks, read_range
from gui.games.game_ui import SHEET_COLUMNS
from gui.roster.locations import fields_by_location
from gui.widgets.editors import ChoiceEditor, FlagEditor, NumberEditor, TextEditor
from gui.widgets.form import Field, Item, ListEditor, Section


class _RangeEditor(QLineEdit):
    def __init__(self) -> None:
        super().__init__(placeholderText="1-1")

    def value(self) -> tuple[int, int]:
        return read_range(self.text().strip() or "1", Marks())

    def set_value(self, value: tuple[int, int]) -> None:
        self.setText(f"{value[0]}-{value[1]}")


def _element() -> ChoiceEditor:
    return ChoiceEditor({None: "–", **labels.element_labels()})


def sheet_fields(body: BodyPlan) -> list[Item]:
    return [
        Field("hp", _("Hit points"), NumberEditor(None)),
        Field("hp_now", _("Hit points now"), NumberEditor(None, _("full"))),
        Field("size", _("Size"), NumberEditor(1), tip=_("1 up to 2 m, 2 up to 4 m, 3 up to 8 m, and so on.")),
        Field("evade", _("Evade"), NumberEditor()),
        Field("parry", _("Parry"), NumberEditor()),
        Field("parry_armour", _("Parry armour"), NumberEditor()),
        Field("resist", _("Resist"), NumberEditor()),
        Field("quickness", _("Quickness"), NumberEditor()),
        Field("intuition", _("Intuition"), NumberEditor()),
        Field("injury", _("Injury"), ChoiceEditor({None: "–", **labels.injury_labels()})),
        Field("awakened", "", FlagEditor(_("Awakened")), 2, tip=_("Each retry against a bad status is 5 easier.")),
        Section(_("Armour")),
        *fields_by_location("armour", body, lambda: NumberEditor(None, "0"), spared=VITAL),
    ]


def _attack_fields() -> list[Item]:
    kind = ChoiceEditor(labels.kind_labels())
    flags = {
        "projectile": FlagEditor(_("Projectile")),
        "evadable": FlagEditor(_("Evadable"), checked=True),
        "resistible": FlagEditor(_("Resistible")),
    }

    def follow_kind() -> None:
        for flag in flags.values():
            flag.setEnabled(kind.value() is Kind.MAGIC)

    kind.currentIndexChanged.connect(follow_kind)
    follow_kind()
    return [
        Field("name", _("Name"), TextEditor(), 2),
        Field("kind", _("Kind"), kind),
        Field("accuracy", _("Accuracy"), NumberEditor()),
        Field("power", _("Power"), NumberEditor()),
        Field("range", _("Range"), _RangeEditor()),
        Field("strikes", _("Strikes"), NumberEditor(1)),
        Field("element", _("Element"), _element()),
        *(Field(key, "", flag, tip=_("Only magic has this.")) for key, flag in flags.items()),
    ]


def _skill_fields() -> list[Item]:
    timing = ChoiceEditor(labels.timing_labels())
    timing.set_value(Timing.MAIN)
    return [
        Field("name", _("Name"), TextEditor(), 2),
        Field("timing", _("Timing"), timing),
        Field("uses", _("Uses"), NumberEditor(None, "∞")),
        Field("spent", _("Spent"), NumberEditor()),
        Field("element", _("Element"), _element()),
        *(
            Field("modifiers", f"± {label}", NumberEditor(None, "0"), entry=score)
            for score, label in labels.modifier_labels().items()
        ),
        Field("rounds", _("Rounds"), NumberEditor(), tip=_("Above 0, the modifiers stay on the skill’s target.")),
        Field("heals", _("Heals"), NumberEditor()),
        Field("volley", _("Strikes in a volley"), NumberEditor(), 2),
        Field("attack", _("Attack that the volley uses"), TextEditor(optional=True), 2),
    ]


def sheet_tabs(body: BodyPlan) -> dict[str, list[Item]]:
    return {
        _("Attacks"): [
            Field("attacks", "", ListEditor(_("+ Attack"), _attack_fields, SHEET_COLUMNS), SHEET_COLUMNS),
            Section(_("Unarmed")),
            Field("unarmed_accuracy", _("Accuracy"), NumberEditor()),
            Field("unarmed_power", _("Power"), NumberEditor()),
        ],
        _("Skills"): [Field("skills", "", ListEditor(_("+ Skill"), _skill_fields, SHEET_COLUMNS), SHEET_COLUMNS)],
        _("Elements"): [Field("elements", each.label, _element(), entry=each.id) for each in body.locations],
    }


def status_fields() -> list[Item]:
    return [
        Field("damage", _("Damage a round"), NumberEditor()),
        Field("strength", _("Strength, if bad"), NumberEditor(), tip=_("Its victim rolls against resist ÷ strength.")),
        Field(
            "eases",
            "",
            FlagEditor(_("Retries ease"), checked=True),
            tip=_("Each retry against a bad status is 5 easier."),
        ),
    ]
