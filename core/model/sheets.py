"""This module defines what the sheets and the house rules of both games have in common."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from fractions import Fraction
from typing import Annotated, Any, Self, TypeVar

from core.base import limits
from core.base.codec import Picture
from core.base.errors import InputError, within
from core.base.i18n import _, pgettext
from core.base.ids import Identified, find
from core.base.merging import merged
from core.base.numbers import Positive, Score, show
from core.base.values import SHORT_LIST, Name, Note, Value, replace, require_distinct
from core.model.bodies import BodyPlan
from core.model.cues import Cue, UsesSkill
from core.model.statuses import Status
from core.model.temperaments import Temperament

PARTY = "party"
ENEMIES = "enemies"


T = TypeVar("T")
# A `Cost` says how much one use takes from each of the sheet's counters.
Cost = Annotated[dict[Name, Positive], SHORT_LIST]


class HouseRules(Value, frozen=True):
    """`HouseRules` is the base class for a game's rulings that the GM can change."""

    @property
    def has_diagonals(self) -> bool:
        """Tell whether a diagonal move on the map counts as one step."""
        return False

    def check_stored(self) -> None:
        """Raise `InputError` if the game could not compute with these house rules.

        Old files must pass this check, so never make it stricter.
        """

    def check(self) -> None:
        """Raise `InputError` if the GM may not enter these house rules."""
        raise NotImplementedError


class Sheet(Value, frozen=True, kw_only=True):
    """A `Sheet` describes a character or creature, with the harm that it has taken. Each game adds its own scores."""

    name: Name
    # This is how the name is written inside a sentence, such as "the dire wolf". A proper name needs none.
    phrase: Name | None = None
    # This is what several copies are called, with no article, such as "dire wolves".
    plural: Name | None = None
    side: Name = PARTY
    body: Name
    # These are named amounts that the combatant keeps track of, such as arrows.
    counters: Annotated[dict[Name, Score], SHORT_LIST] = {}
    # This has the maximum of each counter that has one. A rest fills those counters.
    counter_limits: Annotated[dict[Name, Positive], SHORT_LIST] = {}
    cues: Annotated[tuple[Cue, ...], SHORT_LIST] = ()
    notes: Note = ""
    # With None, the figure is chosen from the name and the body plan: see `core.model.figures.figure_for`.
    figure: Name | None = None
    portrait: Picture | None = None
    # The players know a combatant who is not in the party by this name instead of the true name.
    alias: Name | None = None
    alias_phrase: Name | None = None
    # With None, the combatant has the usual temperament for the party or for its opponents.
    temperament: Temperament | None = None

    @property
    def squares_across(self) -> int:
        """Return how many squares wide the creature is on a map."""
        return 1

    @property
    def skills_for_cues(self) -> Sequence[Identified]:
        """Return what a cue can have this combatant use: skills in Fanatic Blood, and weapons in Combattimenti."""
        raise NotImplementedError

    def counter_named(self, name: str, field: str) -> str:
        """Return a counter's name as the sheet spells it, since the GM may type another letter case."""
        if name in self.counters:
            return name
        for counter in self.counters:
            if counter.casefold() == name.casefold():
                return counter
        raise InputError(_("{name} has no counter called “{counter}”.").format(name=self.name, counter=name), field)

    def linked_cost(self, cost: Mapping[str, int]) -> dict[str, int]:
        """Return a cost with each counter spelled as the sheet spells it. Raise `InputError` if the sheet lacks one."""
        counters = [self.counter_named(name, f"spend.{name}") for name in cost]
        require_distinct(counters, "spend", "")
        return dict(zip(counters, cost.values(), strict=True))

    def can_pay(self, *costs: Mapping[str, int]) -> bool:
        """Return whether the sheet's counters are enough for all of these costs together."""
        return all(
            self.counters.get(name, 0) >= sum(each.get(name, 0) for each in costs) for cost in costs for name in cost
        )

    def payment(self, counter: str, amount: int, *, overruled: bool) -> int:
        """Return how much of a cost is taken from a counter, or raise `InputError` if the counter has too little.

        If the GM has `overruled` the cost, the counter pays what it has.
        """
        left = self.counters.get(counter, 0)
        if left < amount and not overruled:
            problem = _("{name} has too little of “{counter}”: {left}, and this takes {amount}.")
            raise InputError(problem.format(name=self.name, counter=counter, left=show(left), amount=amount))
        return min(max(left, 0), amount)

    def with_counter_spent(self, counter: str, amount: int) -> Self:
        if counter not in self.counters:
            return self
        left = max(self.counters[counter] - amount, -limits.NUMBER)
        return replace(self, counters={**self.counters, counter: left})

    def require_within_limit(self, counter: str, value: int, field: str = "") -> None:
        if value > (most := self.counter_limits.get(counter, value)):
            problem = _("“{counter}” holds {limit} at most.")
            raise InputError(problem.format(counter=counter, limit=most), field)

    def _cued_skill(self, step: UsesSkill) -> int:
        """Return the id of the skill that a cue uses. The id of a removed skill stays, so that the cue is flagged."""
        if isinstance(step.skill, int):
            return step.skill
        if skill := find(self.skills_for_cues, step.skill):
            return skill.id
        raise InputError(_("{name} has no skill called “{skill}”.").format(name=self.name, skill=step.skill))

    def with_limits_and_cues_completed(self, scores: Collection[str]) -> Self:
        """Do the part of `completed` that both games share, once the weapons and skills have their ids.

        `scores` are those that a status may modify.
        """
        maximums = {
            self.counter_named(name, f"counter_limits.{name}"): most for name, most in self.counter_limits.items()
        }
        sheet, cues = replace(self, counter_limits=maximums), list[Cue]()
        for name, value in self.counters.items():
            sheet.require_within_limit(name, value, f"counters.{name}")
        for index, cue in enumerate(self.cues):
            with within(f"cues[{index}]"):
                cue.check(scores, on_a_sheet=True)
                cue = replace(cue, id=0) if any(each.id == cue.id for each in cues) else cue
                taken = {each.id for each in (*self.cues, *cues)}
                cues.append(cue.with_skills_replaced(self._cued_skill).with_id(taken))
        return replace(sheet, cues=tuple(cues))

    def check_stored(self, body: BodyPlan) -> None:
        """Raise `InputError` if the game's rules could not compute with this sheet.

        Old files must pass this check, so never make it stricter.
        """
        raise NotImplementedError

    def completed(self, body: BodyPlan) -> Self:
        """Return a newly entered sheet with its ids and the defaults that depend on other fields filled in.

        Raise `InputError` if the sheet is invalid.
        """
        raise NotImplementedError

    def as_entered(self) -> Self:
        """Return the sheet for editing, with derived defaults cleared so that they follow the fields they depend on.

        For example, the current hit points of an unhurt creature follow an edit to its maximum.
        """
        return self

    def by_name(self) -> Self:
        """Return the sheet with its parts referring to each other by name, not id, for a roster or JSON output."""

        def name_of(step: UsesSkill) -> int | str:
            skill = find(self.skills_for_cues, step.skill)
            return skill.name if skill else step.skill

        return replace(self, cues=tuple(replace(cue.with_skills_replaced(name_of), id=0) for cue in self.cues))

    def statuses_given(self) -> Iterable[Status]:
        """Return the statuses that this sheet's weapons and skills can give."""
        return ()

    def weapon_phrases(self) -> dict[str, str | None]:
        """Return the phrase of each of the sheet's weapons, by the weapon's name."""
        raise NotImplementedError

    def weapon_and_skill_names(self) -> Collection[str]:
        """Return the names of this sheet's weapons and skills in Fanatic Blood, where they can give statuses.

        In a game where they cannot, the result is empty.
        """
        return ()

    def with_edits(self, opened: Self, edited: Self) -> Self:
        """Return this sheet with only the changes applied that turned `opened` into `edited`.

        The fight goes on while a sheet is being edited, so the other fields may have changed in the meantime.
        """
        return merged(self, opened, edited)

    def as_hurt_as(self, before: Self) -> Self:
        """Return this edit of the sheet `before` with as much harm as that has, where the edit changed a maximum."""
        return self

    def health_left(self, rules: Any, body: BodyPlan) -> Fraction:
        """Return the share of health that is left, from 1 if unhurt to 0 if the rules would drop the combatant."""
        raise NotImplementedError

    def is_down(self, rules: Any, body: BodyPlan) -> bool:
        """Tell whether the game's rules alone put this sheet's combatant down.

        `Scene.fate` adds the GM's overruling.
        """
        raise NotImplementedError

    def is_dropped_since(self, before: Self, rules: Any, body: BodyPlan) -> bool:
        """Tell whether this sheet has new harm since `before` that is enough to drop a combatant by the rules."""
        raise NotImplementedError

    def fresh(self) -> Self:
        """Return the sheet as a new copy of the creature begins: unhurt, with all its uses, and reloaded.

        A game adds its own part to the counters, which are filled here.
        """
        return replace(self, counters=self.counters | self.counter_limits)

    def without_play(self) -> Self:
        """Return the sheet with everything that a fight can change put back, for telling whether the GM edited it."""
        return self.fresh()

    def anonymous(self) -> Self:
        """Return the sheet without its names, side, looks, notes, cues and temperament, which change no odds."""
        looks = replace(self, figure=None, portrait=None, phrase=None, plural=None, alias=None, alias_phrase=None)
        return replace(looks, name=self.body, side=PARTY, notes="", cues=(), temperament=None)

    def rested(self) -> Self:
        return self.fresh()

    def after_days(self, days: int, rules: Any) -> Self:
        """Return the sheet after some days, which restore all that a rest does but heal only by the house rule."""
        raise NotImplementedError

    def awaiting_treatment(self, rules: Any) -> list[str]:
        """Return the ids of the body locations whose wounds will not heal until they are treated."""
        return []

    def with_treated(self, locations: Iterable[str]) -> Self:
        return self

    def fitted(self, body: BodyPlan) -> Self:
        """Return the sheet without its armour, wounds and other values for locations that the body plan lacks."""
        raise NotImplementedError


def find_body(bodies: Mapping[str, BodyPlan], body_id: str) -> BodyPlan:
    if body_id not in bodies:
        raise InputError(
            _("There is no body “{body}”. The choices are: {choices}.").format(body=body_id, choices=", ".join(bodies)),
            "body",
        )
    return bodies[body_id]


def only_locations_of(figures: Mapping[str, T], body: BodyPlan) -> dict[str, T]:
    return {each.id: figures[each.id] for each in body.locations if each.id in figures}


def party_first(sides: Iterable[str]) -> list[str]:
    """Return the names of the given sides without repeats, with the party first."""
    return sorted(dict.fromkeys(sides), key=PARTY.__ne__)


def side_label(side: str) -> str:
    return {PARTY: pgettext("side", "Party"), ENEMIES: pgettext("side", "Enemies")}.get(side, side)


def side_choices(in_use: Iterable[str]) -> dict[str, str]:
    """Return a dict from each side that a combatant can join to its label: the party, the enemies and any in use."""
    return {side: side_label(side) for side in (PARTY, ENEMIES, *in_use)}
