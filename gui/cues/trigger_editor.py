"""This module edits the first half of a cue, which says when the cue falls due."""

from msgspec.structs import asdict

from core.base.codec import convert
from core.base.i18n import _, pgettext
from core.model.cues import ITSELF, GoesDown, HealthFalls, Losses, RoundOpens, Trigger, Who
from core.model.fight_cues import named_by
from gui.cues.picks import Picks, WhoEditor
from gui.forms.editors import ChoiceEditor
from gui.forms.form import Field, Values
from gui.forms.inline_form import InlineForm
from gui.forms.number_editors import NumberEditor

# These are the fields of each kind of trigger, by the kind's tag. `crowd` is the `who` of `Losses`.
_FIELDS = {"round": {"round"}, "health": {"who", "percent"}, "down": {"who"}, "losses": {"count", "crowd"}}
_TAGS = {RoundOpens: "round", HealthFalls: "health", GoesDown: "down", Losses: "losses"}


def _kinds(*, on_a_sheet: bool) -> dict[str, str]:
    return {
        "round": _("a round opens"),
        "health": _("its health falls") if on_a_sheet else _("someone’s health falls"),
        "down": _("it goes down") if on_a_sheet else _("someone goes down"),
        "losses": _("several of its mob or side are down") if on_a_sheet else _("several are down"),
    }


class TriggerEditor(InlineForm):
    def __init__(self, picks: Picks, given: Trigger) -> None:
        self._picks, self._kind = picks, ChoiceEditor(_kinds(on_a_sheet=picks.is_on_a_sheet))
        self._who, self._crowd = WhoEditor(picks.scene, picks.individuals()), WhoEditor(picks.scene, picks.crowds())
        super().__init__(
            [
                Field("on", "", self._kind),
                Field("round", _("round"), NumberEditor(None)),
                Field("who", pgettext("a cue", "who"), self._who),
                Field("percent", _("to this % or less"), NumberEditor(None)),
                Field("count", _("how many"), NumberEditor(None)),
                Field("crowd", pgettext("how many of a group", "of"), self._crowd),
            ]
        )
        self._kind.setAccessibleName(pgettext("a cue", "When"))
        self.setFocusProxy(self._kind)
        self._kind.currentIndexChanged.connect(self._follow_kind)
        next_round = 2 if picks.is_on_a_sheet else picks.scene.fight.round + 1
        self.set_values({"round": next_round, "percent": HealthFalls().percent, "count": 2})
        self.set_value(given)

    def subject(self) -> Who:
        """Return whom the trigger is about at present, whom the cue's steps are most likely about too."""
        kind = self._kind.value()
        choice = self._crowd if kind == "losses" else self._who
        return ITSELF if self._picks.is_on_a_sheet else choice.value()

    def likely_to_leave(self) -> Who:
        """Return who is most likely to flee or surrender: the subject, or their side if the subject is to fall."""
        scene, subject = self._picks.scene, self.subject()
        fallen = named_by(scene, subject) if self._kind.value() == "down" else []
        return Who(side=scene[fallen[0]].side) if fallen else subject

    def _follow_kind(self) -> None:
        in_use = _FIELDS[self._kind.value()] - ({"who", "crowd"} if self._picks.is_on_a_sheet else set())
        in_use -= set() if self._who.count() else {"who", "crowd"}
        self.set_inapplicable(each.key for each in self.fields[1:] if each.key not in in_use)

    def set_value(self, trigger: Trigger) -> None:
        values: Values = asdict(trigger) | {"on": _TAGS[type(trigger)]}
        if isinstance(trigger, Losses):
            values["crowd"] = values.pop("who")
        self.set_values(values)
        self._follow_kind()

    def value(self) -> Trigger:
        values = {"who" if key == "crowd" else key: each for key, each in self.values().items() if each is not None}
        trigger: Trigger = convert(values, Trigger)
        return trigger
