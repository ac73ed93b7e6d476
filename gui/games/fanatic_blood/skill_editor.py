"""This module has the editor for a Fanatic Blood skill, which shows only the fields that its timing and use need."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from enum import Enum

from msgspec.structs import asdict
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QWidget

from core.base.errors import InputError
from core.base.i18n import _, pgettext
from core.base.ids import find
from core.games.fanatic_blood.effects import Cover, Cure, Drain, Heal, Refill
from core.games.fanatic_blood.keywords import Kind
from core.games.fanatic_blood.skill import Affects, OwnWeapon, Skill, Timing, Use
from core.games.fanatic_blood.strike_effects import ElementOf, GrantElement, StrikeEffect
from core.games.fanatic_blood.text import keywords
from core.games.fanatic_blood.weapon import Weapon
from gui.forms.editors import ChoiceEditor, FlagEditor, NoteEditor, TextEditor
from gui.forms.form import Field, Item, Section, Values
from gui.forms.inline_form import WHOLE_LINE
from gui.forms.number_editors import NumberEditor, ScoreEditor
from gui.forms.record_editor import RecordEditor
from gui.games.cost_editor import cost_field
from gui.games.fanatic_blood.effect_editors import (
    Blanks,
    InflictEditor,
    KnownStatuses,
    effects_editor,
    one_score_each,
    status_blank,
    strike_blanks,
)
from gui.games.fanatic_blood.weapon_editor import RangeEditor, WeaponEditor


class _AttackUse(Enum):
    """This enum lists the skill editor's answers to "How it is used" that name neither a weapon nor a group.

    A skill may go with any weapon or be an attack of its own. A reaction may be for its owner alone, or for any ally
    too.
    """

    # Unfinished forms store these values, so they must not change.
    ANY_WEAPON = "_Means.ANY_WEAPON"
    OWN_WEAPON = "_Means.OWN_WEAPON"
    REACTION_FOR_SELF = "_Means.OWN_STRIKE"
    REACTION_FOR_ALLY = "_Means.ANOTHERS_STRIKE"

    def __str__(self) -> str:
        return self.value


# This type is an answer to "How it is used". An `Affects` means that the skill is used by itself on those targets. An
# int or a str is the id or the name of the sheet's weapon that the skill is used with.
_HowUsed = _AttackUse | Affects | int | str

_BLANK_SPELL = OwnWeapon(kind=Kind.MAGIC, range=(1, 8))


class SkillEditor(RecordEditor[Skill]):
    def __init__(self, known: KnownStatuses, weapons: Callable[[], Sequence[Weapon]], tools: Sequence[QWidget]) -> None:
        self._known, self._weapons = known, weapons
        self._timing, self._used = ChoiceEditor(keywords.timing_labels()), ChoiceEditor({_AttackUse.ANY_WEAPON: ""})
        self._effects = effects_editor(known, self._blanks)
        area, name = _("An area"), TextEditor(_("Name"))
        items: list[Item] = [
            Field("name", "", name, 2),
            Field("timing", "", self._timing, tip=_("Timing")),
            Field("uses", _("uses"), ScoreEditor(None, "∞")),
            Field("used", "", self._used, tip=_("How it is used")),
            Field("rounds", _("for rounds"), NumberEditor(0, "1"), tip=_("This round counts as the first.")),
            Field("everyone", "", FlagEditor(_("all of them at once")), optional=_("All its targets at once")),
            Field("volley", _("strikes, on any targets"), NumberEditor(), optional=_("A volley of strikes")),
            Field("area", _("area"), ChoiceEditor(keywords.shape_labels()), entry="shape", optional=area),
            Field("area", _("size"), NumberEditor(1), entry="size", optional=area),
            Field("range", _("range"), RangeEditor(), optional=_("Range")),
            Field("spent", _("spent"), NumberEditor(), optional=_("Uses already spent")),
            Field("weapon", "", WeaponEditor(name=name), WHOLE_LINE),
            cost_field(),
            Field("effects", "", self._effects, WHOLE_LINE),
            Field("text", "", NoteEditor(56, _("Its rule, which shows on hover")), WHOLE_LINE, optional=_("Rule text")),
            Section(),
        ]
        super().__init__(Skill, items, [self._effects.add_button(_("+ Effect")), *tools])
        # `_affects` keeps whom an attacking skill was meant for, since the editor has no field for that.
        self._affects: Affects | None = None
        # A skill with the timing "first" is normally used by itself, but a roster may define one that attacks.
        self._attacks_first = False
        self._timing.activated.connect(lambda: self._offer_uses(self._used.value()))
        self._used.activated.connect(self._follow)
        self._effects.changed.connect(self._follow_effects)

    def _offer_uses(self, current: _HowUsed) -> None:
        options: dict[_HowUsed, str]
        if self._timing.value() is Timing.REACTION:
            options = {
                _AttackUse.REACTION_FOR_SELF: _("for themselves"),
                _AttackUse.REACTION_FOR_ALLY: _("for their whole side too"),
            }
        elif self._timing.value() is Timing.FIRST and not self._attacks_first:
            options, current = (
                {},
                Affects.SELF if isinstance(current, _AttackUse) and current is not _AttackUse.OWN_WEAPON else current,
            )
        else:
            options = {_AttackUse.ANY_WEAPON: _("with any weapon")}
        weapons: dict[_HowUsed, str] = {each.id: each.name for each in self._weapons()}
        if type(current) in (int, str) and current not in weapons:
            weapons[current] = keywords.weapon_label(current) if isinstance(current, str) else _("a missing weapon")
        options |= {key: _("with {weapon}").format(weapon=keywords.weapon_label(name)) for key, name in weapons.items()}
        options |= {
            _AttackUse.OWN_WEAPON: _("as a spell or attack of its own"),
            Affects.SELF: _("by itself, on themselves"),
            Affects.ALLIES: _("by itself, on their side"),
            Affects.ENEMIES: _("by itself, on opponents"),
            Affects.ALL: _("by itself, on anyone"),
        }
        self._used.set_options(options)
        self._used.set_value(current)
        self._follow()

    def _follow(self) -> None:
        used, passive = self._used.value(), self._timing.value() is Timing.PASSIVE
        by_itself, reacts = (
            isinstance(used, Affects),
            used in (_AttackUse.REACTION_FOR_SELF, _AttackUse.REACTION_FOR_ALLY),
        )
        lasts = by_itself and any(issubclass(each.kind, StrikeEffect) for each in self._effects.rows)
        several = ("everyone", "area.shape", "area.size")
        unfit = [
            *(() if lasts or (by_itself and not self._effects.rows) else ("rounds",)),
            *(() if used is _AttackUse.OWN_WEAPON else ("weapon",)),
            *(("volley",) if by_itself or reacts else ()),
            *(several if reacts or used is Affects.SELF else ()),
            *(("range",) if used is _AttackUse.OWN_WEAPON else ()),
        ]
        always = ("name", "timing", "effects", "text")
        self.set_inapplicable([each.path for each in self.fields if each.path not in always] if passive else unfit)
        for editor in self._effects.rows:
            if isinstance(editor, InflictEditor):
                editor.set_inapplicable(["when"] if by_itself else [])

    def _blanks(self) -> Blanks:
        used = self._used.value()
        if self._timing.value() is Timing.PASSIVE:
            return strike_blanks()
        if used in (_AttackUse.REACTION_FOR_SELF, _AttackUse.REACTION_FOR_ALLY):
            return strike_blanks() | {_("Cover someone"): Cover()}
        care: Blanks = {
            _("Heal"): Heal(amount=10),
            _("Cure"): Cure(),
            _("Refill a counter"): Refill(counter=pgettext("example", "Shots")),
        }
        if isinstance(used, Affects):
            return care | status_blank(self._known, harmful=used is Affects.ENEMIES) | strike_blanks()
        for_attacks = status_blank(self._known) | {_("Drain hit points"): Drain()}
        if used is _AttackUse.ANY_WEAPON:
            return strike_blanks() | for_attacks | care
        return strike_blanks(for_a_body=False) | for_attacks

    def _follow_effects(self) -> None:
        """Update the skill editor's fields after the skill's effects change.

        A skill used "with any weapon" switches to "on their side" once it heals, cures or gives a body an element.
        """
        with suppress(InputError):
            helps = any(
                isinstance(each, Heal | Cure) or (isinstance(each, GrantElement) and each.of is ElementOf.BODY)
                for each in self._effects.value()
            )
            if helps and self._used.value() is _AttackUse.ANY_WEAPON and self._timing.value() is not Timing.PASSIVE:
                self._used.set_value(Affects.ALLIES)
        self._follow()

    def _use_of(self, skill: Skill) -> _HowUsed:
        if skill.use is Use.BY_ITSELF and (skill.effects or skill.rounds or skill.affects):
            return skill.meant_for
        if skill.use is Use.ON_A_STRIKE:
            return _AttackUse.REACTION_FOR_SELF if skill.meant_for is Affects.SELF else _AttackUse.REACTION_FOR_ALLY
        if skill.weapon:
            return _AttackUse.OWN_WEAPON
        weapon = find(self._weapons(), skill.attack)
        return weapon.id if weapon else skill.attack or _AttackUse.ANY_WEAPON

    def set_value(self, value: Skill | None) -> None:
        if value is not None:
            skill = value.with_fields_as_effects()
            super().set_value(skill)
            self._affects = skill.affects if skill.use is Use.AS_AN_ATTACK else None
            self._attacks_first = skill.timing is Timing.FIRST and skill.use is not Use.BY_ITSELF
            self._offer_uses(self._use_of(skill))

    def retype(self, typed: object) -> None:
        super().retype(typed)
        self._follow()

    def to_fields(self, value: Skill) -> Values:
        shown = {"effects": one_score_each(value.effects), "weapon": value.weapon or _BLANK_SPELL}
        return asdict(value) | shown

    def from_fields(self, values: Values) -> Values:
        used = values.pop("used", _AttackUse.ANY_WEAPON)
        values |= {"attack": None, "affects": None}
        if isinstance(used, Affects):
            return values | {"affects": used}
        if used is _AttackUse.REACTION_FOR_ALLY:
            return values | {"affects": Affects.ALLIES}
        if isinstance(used, _AttackUse):
            return values | {
                "affects": self._affects
                if used is not _AttackUse.REACTION_FOR_SELF and self._affects in (Affects.ENEMIES, Affects.ALL)
                else None
            }
        return values | {"attack": used, "affects": self._affects}

    def show_error(self, error: InputError) -> None:
        super().show_error(InputError(error.message, "used") if error.field == "attack" else error)

    def showEvent(self, event: QShowEvent) -> None:
        """Refresh the list of ways to use the skill, since the weapons may have been edited on their own tab."""
        self._offer_uses(self._used.value())
