"""Putting a sheet together from cells, and naming every cell that is at fault."""

from collections.abc import Callable, Mapping
from functools import cache
from typing import Annotated, Any, NamedTuple, get_args, get_origin

from msgspec import Meta
from msgspec.structs import fields

from core import limits
from core.bodies import RULED_BODIES, VITAL, BodyPlan
from core.codec import convert
from core.errors import InputError
from core.figures import built_in_figures, fits
from core.game import Game
from core.i18n import _
from core.roster.cells import Marks, value_of
from core.roster.vocabulary import folded
from core.roster_columns import COUNT, EVERYWHERE, SHEET, Column, Holds, Keys
from core.sheets import Sheet, find_body, on_body

_Copies = Annotated[int, Meta(ge=1, le=limits.COMBATANTS)]
# The game's table has one word for a biped's torso and a slime's body.
_STANDS_IN_FOR = {"torso": "body", "body": "torso", "abdomen": "belly", "belly": "abdomen"}


class Roster(NamedTuple):
    """Each sheet with its number of copies, and what was in the file but is not in the sheets."""

    entries: list[tuple[Sheet, int]]
    warnings: list[str]
    # By the index of an entry, the reading of the picture that came with it. It may raise `InputError`.
    pictures: Mapping[int, Callable[[], bytes]] = {}


class RosterError(InputError):
    """Every fault of a roster at once, so that the GM can mend them in one go."""

    def __init__(self, faults: list[str]) -> None:
        super().__init__("\n".join(faults))
        self.faults = faults


@cache
def _kinds(owner: Any) -> dict[str, Any]:
    return {field.name: field.type for field in fields(owner)}


def _kind_of(game: Game, column: Column) -> Any:
    if column.field == COUNT:
        return _Copies
    if column.part == SHEET:
        return _kinds(game.sheet_type)[column.field]
    listed = _kinds(game.sheet_type)[column.part]
    listed = get_args(listed)[0] if get_origin(listed) is Annotated else listed
    return _kinds(get_args(listed)[0])[column.field]


class SheetBuilder:
    """One combatant's values so far, each with the place that it came from."""

    def __init__(self, game: Game, bodies: Mapping[str, BodyPlan], place: str) -> None:
        self._game, self._bodies = game, bodies
        self._values: dict[str, Any] = {}
        self._places = {"": place}
        self.faults: list[str] = []
        self.warnings: list[str] = []

    def _fault(self, place: str, message: str) -> None:
        self.faults.append(_("{place}: {fault}").format(place=place, fault=message))

    def begin(self, part: str, place: str) -> None:
        """Starts another attack or skill."""
        entries = self._values.setdefault(part, [])
        self._places[f"{part}[{len(entries)}]"] = place
        entries.append({})

    def take(self, column: Column, cell: str, marks: Marks, place: str) -> None:
        owner, path = self._values, column.field
        if column.part != SHEET:
            entries = self._values[column.part]
            owner, path = entries[-1], f"{column.part}[{len(entries) - 1}].{path}"
        self._places[path if column.key is None else f"{path}.{column.key}"] = place
        try:
            value = value_of(column, cell, marks)
            convert(value if column.key is None else {column.key: value}, _kind_of(self._game, column))
        except InputError as error:
            self._fault(place, str(error) if column.holds is Holds.JSON else error.message)
            return
        if column.key is None:
            owner[column.field] = value
        else:
            owner.setdefault(column.field, {})[column.key] = value

    def require(self, column: Column, place: str) -> None:
        """For a column that has an empty cell."""
        required = {field.name for field in fields(self._game.sheet_type) if field.required}
        if column.part == SHEET and column.field in required:
            self._fault(place, _("This must not be empty."))

    def _body(self) -> BodyPlan:
        usual = next(field.default for field in fields(self._game.sheet_type) if field.name == "body")
        named = self._values.get("body", usual)
        by_label = {folded(body.label): body.id for body in self._bodies.values()}
        # A plan of the GM's own may have had the name of one of ours before we did.
        is_the_games = named in self._game.bodies and named not in RULED_BODIES
        return find_body(self._bodies, named if is_the_games else by_label.get(folded(named), named))

    def _placed_on(self, body: BodyPlan, figures: dict[str, Any], field: str) -> dict[str, Any]:
        present = [location.id for location in body.locations]
        placed = {}
        if EVERYWHERE in figures:
            spared = VITAL if field == "armour" else None
            placed = {location: 0 if location == spared else figures[EVERYWHERE] for location in present}
        for location, figure in sorted(figures.items(), key=lambda each: each[0] in present):
            if location not in present and _STANDS_IN_FOR.get(location) in present:
                location = _STANDS_IN_FOR[location]
            # A 0 under a location that the body lacks only fills the grid.
            if location != EVERYWHERE and (location in present or figure):
                placed[location] = figure
        return on_body(placed, body) | placed

    def _match_skills(self) -> None:
        """An attack's skill is typed twice, in a header and in a cell, and need not be in the same case."""
        skills = self._values.get("skills", {})
        for attack in self._values.get("attacks", []):
            if "skill" in attack and attack["skill"] not in skills:
                known = next((name for name in skills if folded(name) == folded(attack["skill"])), None)
                attack["skill"] = known or attack["skill"]
                if not known:
                    warning = _("{name} has no score in the skill “{skill}”, so it adds 0.")
                    self.warnings.append(warning.format(name=self._values.get("name"), skill=attack["skill"]))

    def _drop_unfit_figure(self, values: dict[str, Any], body: BodyPlan) -> None:
        """It changes no number, so it refuses no roster."""
        figure = built_in_figures().get(values.get("figure", ""))
        if "figure" in values and not (figure and fits(figure, body)):
            warning = _("{name}: there is no figure “{figure}” for the body {body}, so the usual one is drawn.")
            self.warnings.append(warning.format(name=values.get("name"), figure=values.pop("figure"), body=body.label))

    def _place_of(self, path: str) -> str:
        return self._places[max((known for known in self._places if path.startswith(known)), key=len)]

    def finished(self) -> tuple[Sheet, int] | None:
        """None where there are `faults`."""
        if self.faults:
            return None
        self._match_skills()
        values = dict(self._values)
        copies = values.pop(COUNT, 1)
        try:
            body = self._body()
            self._drop_unfit_figure(values, body)
            for column in self._game.roster_columns:
                if column.keys in (Keys.LOCATIONS, Keys.LOCATIONS_OR_ALL) and column.field in values:
                    values[column.field] = self._placed_on(body, values[column.field], column.field)
            return convert(values | {"body": body.id}, self._game.sheet_type).completed(body), copies
        except InputError as error:
            self._fault(self._place_of(error.field), error.message)
            return None


def roster_of(builders: list[SheetBuilder], faults: list[str], warnings: list[str]) -> Roster:
    entries = [entry for builder in builders if (entry := builder.finished())]
    faults = [*faults, *(fault for builder in builders for fault in builder.faults)]
    if faults:
        raise RosterError(faults)
    if not entries:
        raise RosterError([_("There is no character in this."), *warnings])
    return Roster(entries, [*warnings, *(warning for builder in builders for warning in builder.warnings)])
