"""This module defines a cue: something that the GM has planned to happen at a certain point of a fight.

A cue belongs to a fight or to a creature's sheet. Requests, rosters and files all use these tags and fields.
"""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence, Set
from enum import StrEnum
from typing import Annotated, Generic, Literal, Self, TypeVar

from msgspec import Meta

from core.base import limits
from core.base.codec import encode
from core.base.errors import InputError, within
from core.base.i18n import _
from core.base.ids import unused_id
from core.base.numbers import Count, Positive
from core.base.values import SHORT_LIST, Name, Value, replace
from core.model.statuses import Status

StatusT = TypeVar("StatusT", bound=Status, covariant=True)


class Who(Value, frozen=True, omit_defaults=True):
    """`Who` names the combatants whom a part of a cue is about: one by id, a mob by its members' ids, or a side.

    Ids are never used twice, so a cue cannot pass to a newcomer. With neither field, it is the cue's own creature.
    """

    ids: Annotated[tuple[int, ...], Meta(max_length=limits.COMBATANTS)] = ()
    side: Name | None = None


ITSELF = Who()


class _Trigger(Value, frozen=True, kw_only=True, omit_defaults=True, tag_field="on"): ...


class RoundOpens(_Trigger, frozen=True, kw_only=True, tag="round"):
    round: Positive


class HealthFalls(_Trigger, frozen=True, kw_only=True, tag="health"):
    """`HealthFalls` holds while a combatant is still fighting with `percent` of their health or less."""

    who: Who = ITSELF
    percent: Annotated[int, Meta(ge=1, le=99)] = 50


class GoesDown(_Trigger, frozen=True, kw_only=True, tag="down"):
    who: Who = ITSELF


class Losses(_Trigger, frozen=True, kw_only=True, tag="losses"):
    """`Losses` holds once `count` of a side or a mob are down. A creature counts its own mob, or else its side."""

    who: Who = ITSELF
    count: Annotated[int, Meta(ge=1, le=limits.COMBATANTS)]


Trigger = RoundOpens | HealthFalls | GoesDown | Losses


class _Step(Value, frozen=True, kw_only=True, omit_defaults=True, tag_field="do"):
    who: Who = ITSELF


class BringsIn(_Step, frozen=True, kw_only=True, tag="bring_in"):
    """`BringsIn` brings in combatants who were waiting. A creature calls everyone who waits on its own side."""


class GivesStatus(_Step, Generic[StatusT], frozen=True, kw_only=True, tag="status"):
    status: StatusT


class LiftsStatus(_Step, frozen=True, kw_only=True, tag="lift"):
    status: Name


class UsesSkill(_Step, frozen=True, kw_only=True, tag="skill"):
    """`UsesSkill` has someone use a skill, or a weapon in Combattimenti, which they hold back until then."""

    # This is a name when entered on a sheet, and otherwise the skill's id.
    skill: int | Name


class Withdraws(_Step, frozen=True, kw_only=True, tag="withdraw"):
    fate: Literal["fled", "surrendered"]


Step = BringsIn | GivesStatus[Status] | LiftsStatus | UsesSkill | Withdraws


class CueOf(Value, Generic[StatusT], frozen=True, kw_only=True, omit_defaults=True):
    """A cue says when it falls due, and what follows if the GM takes it: a note for the GM, steps, or both."""

    when: Trigger
    text: Name | None = None
    then: Annotated[tuple[BringsIn | GivesStatus[StatusT] | LiftsStatus | UsesSkill | Withdraws, ...], SHORT_LIST] = ()
    # The id is 0 until the cue is added to a fight or a sheet. An edit keeps it.
    id: int = 0

    @property
    def reminder_round(self) -> int | None:
        """Return the round of a reminder, which is a cue that only shows a note as a round opens, or else None."""
        return self.when.round if isinstance(self.when, RoundOpens) and not self.then else None

    def subjects(self) -> Iterator[tuple[str, Who]]:
        """Yield whom each part of the cue is about, with the path of that part, such as "then[0]"."""
        if not isinstance(self.when, RoundOpens):
            yield "when", self.when.who
        yield from ((f"then[{index}]", step.who) for index, step in enumerate(self.then))

    def with_ids_replaced(self, new_id: Callable[[int], int]) -> Self:
        """Return the cue about other combatants, such as those of a fight's copy."""

        def moved(who: Who) -> Who:
            return replace(who, ids=tuple(map(new_id, who.ids)))

        when = self.when if isinstance(self.when, RoundOpens) else replace(self.when, who=moved(self.when.who))
        return replace(self, when=when, then=tuple(replace(step, who=moved(step.who)) for step in self.then))

    def with_members_added(
        self, mob: Set[int], newcomers: Sequence[int], *, bringing_in: bool, fewest: int = 2
    ) -> Self:
        """Return the cue with `newcomers` wherever it names all of a `mob`, and at least `fewest` combatants.

        A step that brings the mob in gains them only with `bringing_in`.
        """

        def grown(who: Who) -> Who:
            names_them = len(who.ids) >= fewest and mob <= set(who.ids)
            return replace(who, ids=tuple(dict.fromkeys((*who.ids, *newcomers)))) if names_them else who

        when = replace(self.when, who=grown(self.when.who)) if isinstance(self.when, Losses) else self.when
        steps = (
            step if isinstance(step, BringsIn) and not bringing_in else replace(step, who=grown(step.who))
            for step in self.then
        )
        return replace(self, when=when, then=tuple(steps))

    def with_skills_replaced(self, new_skill: Callable[[UsesSkill], int | str]) -> Self:
        steps = list(self.then)
        for index, step in enumerate(steps):
            if isinstance(step, UsesSkill):
                with within(f"then[{index}].skill"):
                    steps[index] = replace(step, skill=new_skill(step))
        return replace(self, then=tuple(steps))

    def with_id(self, taken: Collection[int]) -> Self:
        return self if self.id else replace(self, id=unused_id(encode(self).decode(), taken))

    def check(self, scores: Collection[str], *, on_a_sheet: bool) -> None:
        """Raise `InputError` if the cue does nothing, gives an invalid status, or is about someone it cannot name.

        A sheet travels from fight to fight, so its cues can be only about its own creature.
        """
        if not (self.text or self.then):
            raise InputError(_("Say what happens then, or write a note."), "text")
        for path, who in self.subjects():
            if on_a_sheet and who != ITSELF:
                raise InputError(_("A cue on a sheet can be only about that creature."), f"{path}.who")
            if not on_a_sheet and who == ITSELF:
                raise InputError(_("This is required."), f"{path}.who")
        for index, step in enumerate(self.then):
            if isinstance(step, GivesStatus):
                with within(f"then[{index}].status"):
                    step.status.check_entered(scores)


Cue = CueOf[Status]


def cue_with_id(cues: Iterable[Cue], cue_id: int) -> Cue | None:
    return next((each for each in cues if each.id == cue_id), None)


class Answer(StrEnum):
    TAKEN = "taken"
    PUT_OFF = "put_off"
    DISMISSED = "dismissed"


class CueAnswer(Value, frozen=True):
    """A `CueAnswer` records what the GM last did about a cue, and in which round."""

    answer: Answer
    round: Count


def answer_key(cue_id: int, owner: int | None) -> str:
    """Return the key of a cue in `Fight.cue_answers`. `owner` is the combatant on whose sheet it is, if any."""
    return str(cue_id) if owner is None else f"{cue_id} of {owner}"
