"""This module defines the fields for editing a Fanatic Blood sheet."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial

from core.base.i18n import _, pgettext
from core.base.ids import find
from core.base.values import replace
from core.games.fanatic_blood.sheet import BARE_HANDS, USUAL_MOVE, statuses_given_by
from core.games.fanatic_blood.skill import Skill
from core.games.fanatic_blood.status import Status
from core.games.fanatic_blood.text import keywords
from core.games.fanatic_blood.text.effects import skill_sentence, weapon_sentence
from core.games.fanatic_blood.weapon import Weapon
from core.model.bodies import VITAL, BodyPlan
from gui.controller import Controller
from gui.forms.editors import ChoiceEditor, FlagEditor
from gui.forms.folding_list import FoldingList
from gui.forms.folding_row import RowKind
from gui.forms.form import Field, Item, Section
from gui.forms.list_editor import ScoresEditor
from gui.forms.number_editors import NumberEditor, ScoreEditor
from gui.forms.preset_picker import PresetPicker
from gui.forms.presets import Presets, statuses_in_fight
from gui.games.fanatic_blood.effect_editors import KnownStatuses, StatusEditor
from gui.games.fanatic_blood.skill_editor import SkillEditor
from gui.games.fanatic_blood.weapon_editor import WeaponEditor
from gui.games.game_ui import SHEET_COLUMNS
from gui.games.score_fields import fields_by_location, score_field


def _element() -> ChoiceEditor:
    return ChoiceEditor({None: "–", **keywords.element_labels()})


def sheet_fields(body: BodyPlan) -> list[Item]:
    most, tip = ScoreEditor(None), _("+6 adds to it, -6 takes from it, and =-6 sets it below 0.")
    return [
        score_field("hp", _("Hit points"), most, (10, 80), _("The most that they can have. +6 adds to it.")),
        Field("hp_now", _("Hit points now"), ScoreEditor(None, _("full"), usual=most.value), tip=tip),
        score_field("size", _("Size"), ScoreEditor(1), (1, 3), _("1 up to 2 m, 2 up to 4 m, 3 up to 8 m, and so on.")),
        score_field("evade", _("Evade, %"), ScoreEditor(), (10, 45), _("The chance to get out of a strike’s way.")),
        score_field(
            "parry",
            _("Parry, %"),
            ScoreEditor(),
            (0, 25),
            _("The further chance to parry a strike that was not evaded."),
        ),
        score_field(
            "parry_armour", _("Parry armour"), ScoreEditor(), (0, 8), _("A parry takes this much off the damage.")
        ),
        score_field(
            "resist",
            _("Resist, %"),
            ScoreEditor(),
            (15, 60),
            _("The chance to resist a spell. Against a bad status it is divided by that status’s strength."),
        ),
        score_field(
            "quickness",
            _("Quickness"),
            ScoreEditor(),
            (5, 15),
            _("An ability. Within a side, the quickest acts first."),
        ),
        score_field(
            "intuition", _("Intuition"), ScoreEditor(), (5, 15), _("An ability. It breaks a tie in quickness.")
        ),
        Field(
            "move",
            _("Move"),
            ScoreEditor(None, str(USUAL_MOVE), usual=lambda: USUAL_MOVE),
            tip=_("Squares a turn, on a map."),
        ),
        Field("footprint", _("Footprint"), NumberEditor(None, _("by size")), 2, tip=_("Squares across, on a map.")),
        Field("injury", _("Injury"), ChoiceEditor({None: "–", **keywords.injury_labels()}), 2),
        Field("awakened", "", FlagEditor(_("Awakened")), 2, tip=_("Each retry against a bad status is 5 easier.")),
        Section(_("Armour")),
        *fields_by_location(
            "armour", body, lambda: ScoreEditor(None, "0"), (2, 12), _("A hit there loses this much damage."), VITAL
        ),
    ]


def known_statuses(controller: Controller, also: Callable[[], Iterable[Status]] = tuple) -> KnownStatuses:
    in_session = [each for each in statuses_in_fight(controller.state.scene) if isinstance(each, Status)]
    presets = Presets(controller, Status, lambda: [*also(), *in_session])
    return lambda: {each.value.name: each.value for each in presets.offered()}


class _WeaponsAndSkills:
    """This class builds the editors for a Fanatic Blood sheet's weapons and skills.

    Before anything is saved, a skill can already name an edited weapon, and both can name the statuses of either.
    """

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
        self.weapons = FoldingList(
            RowKind(
                weapon_sentence,
                partial(WeaponEditor, known=known),
                numbers,
                lambda each: weapons.keep(each.completed()),
            ),
            PresetPicker(weapons, weapon_sentence, _("+ Weapon: type to search"), _("Weapon"), rows=6),
        )
        self.skills = FoldingList(
            RowKind(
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
        return find(self._wielded(), skill.attack)

    def _sentence(self, skill: Skill) -> str:
        weapon, named = self._weapon_of(skill), skill.attack
        return skill_sentence(skill, weapon.name if weapon else named if isinstance(named, str) else "")


def sheet_tabs(body: BodyPlan, controller: Controller) -> dict[str, list[Item]]:
    lists = _WeaponsAndSkills(controller)
    return {
        _("Attacks"): [
            Field("attacks", "", lists.weapons, SHEET_COLUMNS),
            Section(_("Unarmed")),
            Field("unarmed_accuracy", _("Accuracy"), ScoreEditor()),
            Field("unarmed_power", _("Power"), ScoreEditor()),
        ],
        _("Skills"): [Field("skills", "", lists.skills, SHEET_COLUMNS)],
        _("Abilities"): [
            Field(
                "abilities",
                _("Numbers for checks, under names of your own: often 7–16, since a check multiplies them."),
                ScoresEditor(_("+ Ability")),
                SHEET_COLUMNS,
            )
        ],
        _("Elements"): [Field("elements", label, _element(), entry=key) for key, label in body.location_labels.items()],
    }


def status_editor(controller: Controller, closing: Sequence[Item]) -> StatusEditor:
    return StatusEditor(known_statuses(controller), closing=closing)
