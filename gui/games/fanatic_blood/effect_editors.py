"""This module has Fanatic Blood's editors for a status, and for each effect of a skill, a weapon or a status."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any

from msgspec.structs import asdict

from core.base.errors import InputError
from core.base.i18n import _, pgettext
from core.base.values import replace
from core.games.fanatic_blood.effects import Cover, Cure, Drain, Effect, Heal, Inflict, Refill, When
from core.games.fanatic_blood.keywords import Element
from core.games.fanatic_blood.status import Cannot, Status
from core.games.fanatic_blood.strike_effects import ElementOf, GrantElement, Modify, Pierce
from core.games.fanatic_blood.text import keywords
from core.wording.phrases import ends_when_hurt_text
from gui.forms.editors import ChoiceEditor, FlagEditor, TextEditor
from gui.forms.form import Field, Item, Values
from gui.forms.list_editor import RecordList
from gui.forms.number_editors import NumberEditor
from gui.forms.phrase_editor import status_phrase_field
from gui.forms.record_editor import RecordEditor
from gui.style.sizes import px
from gui.widgets.text import Label

# A `KnownStatuses` returns the statuses that an effect can refer to, by name.
KnownStatuses = Callable[[], Mapping[str, Status]]
# A `Blanks` is a menu of effects to add: each label maps to the effect with its starting values.
Blanks = dict[str, Effect]


def strike_blanks(*, for_a_body: bool = True) -> Blanks:
    """Return default Fanatic Blood effects by menu label: adding to a score, ignoring armour, granting an element."""
    blanks: Blanks = {
        _("Add to a score"): Modify(modifiers={"power": 5}),
        _("Ignore armour"): Pierce(),
        _("Give the attack an element"): GrantElement(element=Element.FIRE),
    }
    body = GrantElement(element=Element.FIRE, of=ElementOf.BODY)
    return blanks | {_("Give the body an element"): body} if for_a_body else blanks


def status_blank(known: KnownStatuses, *, harmful: bool = True) -> Blanks:
    fitting = (each for each in known().values() if each.harmful == harmful and not each.once)
    return {_("Give a status"): Inflict(status=next(fitting, Status(name=_("Status"))))}


def one_score_each(effects: Iterable[Effect]) -> list[Effect]:
    """Return the effects with each `Modify` split into one effect per score, as a line of the editor has one score."""
    return [
        part
        for effect in effects
        for part in (
            [replace(effect, modifiers={score: amount}) for score, amount in effect.modifiers.items()]
            if isinstance(effect, Modify)
            else [effect]
        )
    ]


def _status_choice(known: KnownStatuses, none: str, current: str | None) -> ChoiceEditor:
    """Return a drop-down list of the known statuses. It takes no typed name, so a typo cannot name a missing status."""
    return ChoiceEditor({None: none, **{name: name for name in (*known(), *filter(None, [current]))}})


def _condition(known: KnownStatuses, effect: Modify | Pierce | GrantElement) -> list[Item]:
    kinds = ChoiceEditor({None: _("any"), **keywords.kind_labels()})
    statuses = _status_choice(known, _("anything"), effect.only.target_has if effect.only else None)
    return [
        Field("only", _("if the attack is"), kinds, entry="kind", optional=_("The kind of attack")),
        Field("only", _("if the target has"), statuses, entry="target_has", optional=_("A status of the target")),
    ]


class _ModifyEditor(RecordEditor[Modify]):
    def __init__(self, condition: list[Item]) -> None:
        amount = Field("amount", pgettext("an effect", "Add"), NumberEditor())
        score = Field("score", pgettext("before a score", "to"), ChoiceEditor(keywords.modifier_labels()))
        super().__init__(Modify, [amount, score, *condition], more=_("+ Only if"))

    def to_fields(self, value: Modify) -> Values:
        ((score, amount),) = value.modifiers.items()
        return {"score": score, "amount": amount, "only": value.only}

    def from_fields(self, values: Values) -> Values:
        return {"modifiers": {values["score"]: values["amount"]}, "only": values.get("only")}


class _CoverEditor(RecordEditor[Cover]):
    def __init__(self) -> None:
        super().__init__(Cover, [], [Label(_("Takes a strike for one of their side"), "quiet", 13)])


class StatusEditor(RecordEditor[Any]):
    """A `StatusEditor` edits a Fanatic Blood status.

    `opening` and `closing` are extra fields before and after strength, damage and rounds. Their values pass through
    unchanged.
    """

    def __init__(
        self, known: KnownStatuses, opening: Sequence[Item] = (), closing: Sequence[Item] = (), kind: type = Status
    ) -> None:
        effects = effects_editor(known, strike_blanks)
        bad = _("Above 0 it is a bad status: its victim rolls against resist ÷ strength.")
        flags = {
            **{each.value: label for each, label in keywords.cannot_labels().items()},
            "once": _("ends with the next attack"),
            "ends_when_hurt": ends_when_hurt_text(),
            "stubborn": _("retries get no easier for the awakened"),
        }
        items: list[Item] = [
            *opening,
            Field("strength", _("strength, if bad"), NumberEditor(), tip=bad),
            Field("damage", _("damage a round"), NumberEditor(), tip=_("Below 0 it heals.")),
            Field("rounds", _("rounds"), NumberEditor(None, "∞"), tip=_("This round counts as the first.")),
            *closing,
            *(Field(key, "", FlagEditor(label), optional=label) for key, label in flags.items()),
        ]
        super().__init__(kind, items, more=_("+ It also…"), below=Field("effects", "", effects))
        self.add_menu_items(effects.add_menu_chips)
        effects.setContentsMargins(18, 0, 0, 0)

    def to_fields(self, value: Status) -> Values:
        cannot = {each.value: each in value.cannot for each in Cannot}
        effects = one_score_each(value.strike_effects)
        return {**asdict(value), **cannot, "stubborn": not value.eases, "effects": effects}

    def from_fields(self, values: Values) -> Values:
        cannot = [each for each in Cannot if values.pop(each.value, False)]
        eases = not values.pop("stubborn", False)
        return values | {"cannot": cannot, "eases": eases, "modifiers": {}, "element": None, "eased_by": 0}


class InflictEditor(StatusEditor):
    def __init__(self, known: KnownStatuses) -> None:
        self._known = known
        self._name = ChoiceEditor({name: name for name in known()}, or_typed=True)
        self._name.setMinimumWidth(px(140))
        when = ChoiceEditor({When.LANDS: _("if it lands"), When.HURTS: _("if it hurts")})
        name = Field("name", pgettext("an effect", "Give"), self._name, tip=_("Pick a status, or type a new name."))
        super().__init__(known, [name, Field("when", "", when)], [status_phrase_field(self._name.lineEdit())], Inflict)
        self._when = when
        self._name.textActivated.connect(self._take_known)

    def _take_known(self, name: str) -> None:
        if status := self._known().get(name):
            self.set_value(Inflict(status=status, when=self._when.value()))
            self.changed.emit()

    def to_fields(self, value: Any) -> Values:
        return super().to_fields(value.status) | {"when": value.when or When.LANDS}

    def from_fields(self, values: Values) -> Values:
        when, status = values.pop("when", None), super().from_fields(values)
        return {"when": when, "status": {key: each for key, each in status.items() if each is not None}}

    def show_error(self, error: InputError) -> None:
        super().show_error(InputError(error.message, error.field.removeprefix("status.")))


def _editor_for(known: KnownStatuses, effect: Effect) -> RecordEditor[Any]:
    only_if = _("+ Only if")
    match effect:
        case Modify():
            return _ModifyEditor(_condition(known, effect))
        case Pierce():
            percent = Field("percent", _("Ignore armour, %"), NumberEditor(100))
            return RecordEditor(Pierce, [percent, *_condition(known, effect)], more=only_if)
        case GrantElement():
            label = _("The body’s element is") if effect.of is ElementOf.BODY else _("The attack’s element is")
            element = Field("element", label, ChoiceEditor(keywords.element_labels()))
            return RecordEditor(GrantElement, [element, *_condition(known, effect)], more=only_if)
        case Inflict():
            return InflictEditor(known)
        case Drain():
            return RecordEditor(Drain, [Field("percent", _("Drain the damage, %"), NumberEditor(100))])
        case Heal():
            return RecordEditor(Heal, [Field("amount", pgettext("an effect", "Heal"), NumberEditor())])
        case Cure():
            statuses = _status_choice(known, _("every bad status"), effect.status)
            return RecordEditor(Cure, [Field("status", pgettext("an effect", "Cure"), statuses)])
        case Refill():
            counter = Field("counter", _("Refill the counter"), TextEditor(), 2)
            return RecordEditor(
                Refill, [counter, Field("amount", pgettext("an amount", "by"), NumberEditor(None, _("all")))]
            )
        case Cover():
            return _CoverEditor()


def effects_editor(known: KnownStatuses, blanks: Callable[[], Blanks]) -> RecordList[Effect]:
    return RecordList(Effect, lambda effect: _editor_for(known, effect), blanks)
