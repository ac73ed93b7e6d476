"""The fields of a Fanatic Blood sheet."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial

from core.bodies import VITAL, BodyPlan
from core.games.fanatic_blood.sheet import BARE_HANDS, USUAL_MOVE, statuses_given_by
from core.games.fanatic_blood.skill import Skill
from core.games.fanatic_blood.status import Status
from core.games.fanatic_blood.text import keywords
from core.games.fanatic_blood.text.effects import skill_sentence, weapon_sentence
from core.games.fanatic_blood.weapon import Weapon
from core.i18n import _, pgettext
from core.ids import find
from core.values import replace
from gui.controller import Controller
from gui.games.fanatic_blood.effect_editors import KnownStatuses, StatusEditor
from gui.games.fanatic_blood.skill_editor import SkillEditor
from gui.games.fanatic_blood.weapon_editor import WeaponEditor
from gui.games.game_ui import SHEET_COLUMNS
from gui.presets import Presets, statuses_in_session
from gui.roster.locations import fields_by_location
from gui.widgets.editors import ChoiceEditor, FlagEditor, NumberEditor
from gui.widgets.entry_list import EntryKind, EntryList
from gui.widgets.form import Field, Item, ScoresEditor, Section
from gui.widgets.preset_picker import PresetPicker


def _element() -> ChoiceEditor:
    return ChoiceEditor({None: "–", **keywords.element_labels()})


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
        Field("move", _("Move"), NumberEditor(None, str(USUAL_MOVE)), tip=_("Squares a turn, on a map.")),
        Field("footprint", _("Footprint"), NumberEditor(None, _("by size")), 2, tip=_("Squares across, on a map.")),
        Field("injury", _("Injury"), ChoiceEditor({None: "–", **keywords.injury_labels()}), 2),
        Field("awakened", "", FlagEditor(_("Awakened")), 2, tip=_("Each retry against a bad status is 5 easier.")),
        Section(_("Armour")),
        *fields_by_location("armour", body, lambda: NumberEditor(None, "0"), spared=VITAL),
    ]


def known_statuses(controller: Controller, also: Callable[[], Iterable[Status]] = tuple) -> KnownStatuses:
    in_session = [each for each in statuses_in_session(controller) if isinstance(each, Status)]
    presets = Presets(controller, Status, lambda: [*also(), *in_session])
    return lambda: {each.value.name: each.value for each in presets.offered()}


class _Lists:
    """The weapons and the skills, which know each other's names and statuses as they are being edited."""

    def __init__(self, controller: Controller) -> None:
        known = known_statuses(controller, self._statuses)
        weapons, skills = Presets(controller, Weapon), Presets(controller, Skill)
        numbers = keywords.modifier_labels() | {
            "uses": _("uses"),
            "volley": _("strikes"),
            "rounds": _("rounds"),
            "strength": pgettext("of a status", "strength"),
            "damage": _("damage a round"),
            "amount": _("hit points"),
            "percent": "%",
        }
        self.weapons = EntryList(
            EntryKind(
                weapon_sentence,
                partial(WeaponEditor, known=known),
                numbers,
                lambda each: weapons.keep(each.completed()),
            ),
            PresetPicker(weapons, weapon_sentence, _("+ Weapon: type to search"), _("Weapon"), rows=6),
        )
        self.skills = EntryList(
            EntryKind(
                self._sentence,
                partial(SkillEditor, known, self._wielded),
                numbers,
                lambda each: skills.keep(replace(each.completed().by_name(self._weapon_of(each)), spent=0)),
            ),
            PresetPicker(skills, self._sentence, _("+ Skill: type to search"), _("Skill"), rows=11),
        )

    def _statuses(self) -> list[Status]:
        return statuses_given_by([*self.weapons.latest(), *self.skills.latest()])

    def _wielded(self) -> list[Weapon]:
        return [*self.weapons.latest(), BARE_HANDS]

    def _weapon_of(self, skill: Skill) -> Weapon | None:
        return find(self._wielded(), skill.named_weapon)

    def _sentence(self, skill: Skill) -> str:
        weapon, named = self._weapon_of(skill), skill.named_weapon
        return skill_sentence(skill, weapon.name if weapon else named if isinstance(named, str) else "")


def sheet_tabs(body: BodyPlan, controller: Controller) -> dict[str, list[Item]]:
    lists = _Lists(controller)
    return {
        _("Attacks"): [
            Field("attacks", "", lists.weapons, SHEET_COLUMNS),
            Section(_("Unarmed")),
            Field("unarmed_accuracy", _("Accuracy"), NumberEditor()),
            Field("unarmed_power", _("Power"), NumberEditor()),
        ],
        _("Skills"): [Field("skills", "", lists.skills, SHEET_COLUMNS)],
        _("Abilities"): [
            Field(
                "abilities",
                _("Numbers for checks, under names of your own."),
                ScoresEditor(_("+ Ability")),
                SHEET_COLUMNS,
            )
        ],
        _("Elements"): [Field("elements", label, _element(), entry=key) for key, label in body.location_labels.items()],
    }


def status_editor(controller: Controller, closing: Sequence[Item]) -> StatusEditor:
    return StatusEditor(known_statuses(controller), closing=closing)
