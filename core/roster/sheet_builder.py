"""This module builds a sheet from a roster's cells, and names every cell that is at fault."""

from collections.abc import Callable
from fractions import Fraction
from functools import cache
from typing import Annotated, Any, NamedTuple, get_args, get_origin

from msgspec import Meta
from msgspec.structs import fields

from core.base import limits
from core.base.codec import convert
from core.base.errors import AmbiguousError, InputError
from core.base.i18n import _, pgettext
from core.base.values import replace
from core.games.api.game import Game
from core.games.roster_columns import (
    COUNT,
    COUNTER,
    COUNTER_LIMIT,
    EVERYWHERE,
    HP_NOW,
    NAME,
    SHEET,
    SIDE,
    CellKind,
    Column,
    Keys,
)
from core.model.bodies import RULED_BODIES, VITAL, BodyPlan
from core.model.figures import built_in_figures, fits
from core.model.sheets import Sheet, find_body, only_locations_of
from core.roster.cells import Marks, current_and_maximum, is_numeral, value_of
from core.roster.grid import RoundedCell
from core.roster.headers import Headers
from core.roster.result import at_place
from core.roster.vocabulary import folded, spellings

_ATTACKS = "attacks"
_Copies = Annotated[int, Meta(ge=1, le=limits.COMBATANTS)]
# Fanatic Blood's table of hit locations has one word for a biped's torso and a slime's body.
_STANDS_IN_FOR = {"torso": "body", "body": "torso", "abdomen": "belly", "belly": "abdomen"}


class Place(NamedTuple):
    """A `Place` tells the GM, in a warning or an error, which cell of a roster is meant.

    `owner` names the row or the character, `field` is the header or the label, and `text` gives both.
    """

    text: str
    owner: str
    field: str


class _UsedCell(NamedTuple):
    column: Column
    cell: str
    place: Place
    # The value is stored at `holder[key]`, so that it can be taken out again.
    holder: dict[str, Any]
    key: str


class NotedCell(NamedTuple):
    """A `NotedCell` is a roster's cell that the GM is told about, because it was not used as it is stored."""

    place: Place
    cell: str
    reason: str = ""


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


def _path(column: Column) -> str:
    return column.field if column.key is None else f"{column.field}.{column.key}"


def _location_on(body: BodyPlan, location: str) -> str:
    """Return a location's id, or the id of its stand-in if the body plan has only that, as "body" for "torso"."""
    stand_in = _STANDS_IN_FOR.get(location, location)
    return stand_in if location not in body.location_labels and stand_in in body.location_labels else location


def _gives_a_figure(entry: dict[str, Any]) -> bool:
    return any(isinstance(value, int | Fraction) and not isinstance(value, bool) for value in entry.values())


def _sounds_ranged(weapon: str) -> bool:
    """Return whether a weapon's name has a word such as "bow". Japanese has no spaces, so its words may be anywhere."""
    words = set(map(folded, weapon.split()))
    return any(each in (words if each.isascii() else folded(weapon)) for each in spellings("in_attack", "ranged"))


class SheetBuilder:
    """A `SheetBuilder` collects one combatant's values from a roster, and makes a sheet of them.

    A value that is not understood is left out with a warning. If the value is essential or ambiguous, it is a fault.
    A combatant without usable hit points, or with a count of 0, is `unfinished`, and is left out of the roster.
    """

    def __init__(self, headers: Headers, place: str) -> None:
        self._game, self._bodies, self._required = headers.game, headers.bodies, headers.required
        self._location_named, self._place = headers.location, place
        self._values: dict[str, Any] = {}
        # This holds the values of each attack, skill or piece of gear, with the cells that they came from.
        self._entries: dict[str, list[tuple[dict[str, Any], list[_UsedCell]]]] = {}
        # The cells that were used are keyed by the field path that a validation error would name.
        self._taken: dict[str, _UsedCell] = {}
        self.faults: list[str] = []
        self.warnings: list[str] = []
        self.left_out: list[NotedCell] = []
        self.rounded: list[NotedCell] = []
        self.unfinished: NotedCell | None = None
        # This function reads the picture that came with the combatant.
        self.picture: Callable[[], bytes] | None = None

    @property
    def name(self) -> str:
        return str(self._values.get(NAME.field, _("Unnamed")))

    def begin(self, part: str) -> None:
        """Start a new item, such as an attack, in the sheet's list called `part`. Later values go into that item."""
        self._entries.setdefault(part, []).append(({}, []))

    def _is_essential(self, column: Column) -> bool:
        """Return whether a bad value in a column fails the import, and is not merely left out.

        That holds for the side, for text, which can only be too long, and for JSON, which cannot be a GM's own way of
        writing something.
        """
        return column == SIDE or column.holds in (CellKind.TEXT, CellKind.NOTE, CellKind.JSON)

    def _reject(self, column: Column, cell: str, place: Place, error: InputError, *, refuse: bool) -> None:
        if refuse or self._is_essential(column):
            self.faults.append(at_place(place.text, str(error) if column.holds is CellKind.JSON else error.message))
        elif column in self._required:
            self.unfinished = NotedCell(place, cell, error.message)
        else:
            self.left_out.append(NotedCell(place, cell, error.message))

    def take(self, column: Column, cell: str, marks: Marks, place: Place) -> None:
        if column.field == "hp" and (both := current_and_maximum(cell)):
            self.take(HP_NOW, both[0], marks, place)
            cell = both[1]
        elif column.word == COUNTER.word and (both := current_and_maximum(cell, may_exceed=True)):
            self.take(COUNTER_LIMIT._replace(key=column.key), both[1], marks, place)
            cell = both[0]
        try:
            value = value_of(column, cell, marks)
        except InputError as error:
            self._reject(column, cell, place, error, refuse=isinstance(error, AmbiguousError))
            return
        try:
            convert(value if column.key is None else {column.key: value}, _kind_of(self._game, column))
        except InputError as error:
            if column.field == COUNT and value == 0:
                self.unfinished = NotedCell(place, cell, error.message)
            else:
                self._reject(column, cell, place, error, refuse=column.field == COUNT)
            return
        owner, siblings = (self._values, []) if column.part == SHEET else self._entries[column.part][-1]
        holder, key = (owner, column.field) if column.key is None else (owner.setdefault(column.field, {}), column.key)
        if column.word == COUNTER_LIMIT.word and holder.get(key, value) != value:
            self.faults.append(at_place(place.text, _("“{counter}” has two different maximums.").format(counter=key)))
        holder[key] = value
        if isinstance(cell, RoundedCell):
            self.rounded.append(NotedCell(place, cell))
        siblings.append(taken := _UsedCell(column, cell, place, holder, key))
        if column.part == SHEET:
            self._taken[_path(column)] = taken

    def _warn_of_name(self, taken: list[_UsedCell], template: str) -> None:
        """Add a warning about the cell that names an attack. That cell's text fills the template's `{text}`."""
        named = next(each for each in taken if each.column.field == "name")
        self.warnings.append(at_place(named.place.text, template.format(text=named.cell)))

    def _keep_entry(self, part: str, entry: dict[str, Any], taken: list[_UsedCell]) -> bool:
        """Return whether an attack, a skill or gear goes on the sheet, and report the cells of one that is left out.

        It needs a name, except that an attack with a numeric value is named "Attack". So a creature's type or element
        does not create an attack by itself.
        """
        if part == _ATTACKS and is_numeral(entry.get("name", "")):
            self._warn_of_name(taken, _("“{text}” is a number, but this column is for an attack’s name."))
            return len(entry) > 1
        if "name" in entry:
            if part == _ATTACKS and "kind" not in entry and _sounds_ranged(entry["name"]):
                doubt = _("“{text}” has no kind, so it is a melee weapon. If it shoots, give it the kind “ranged”.")
                self._warn_of_name(taken, doubt)
            return True
        if part == _ATTACKS and _gives_a_figure(entry):
            name, earlier = pgettext("the name of an attack", "Attack"), len(self._values.get(part, ()))
            entry["name"] = f"{name} {earlier + 1}" if earlier else name
            return True
        reason = _("It belongs to an attack, a skill or a piece of gear, and none is named there.")
        self.left_out += (NotedCell(each.place, each.cell, reason) for each in taken)
        return False

    def _add_entries(self) -> None:
        for part, entries in self._entries.items():
            for entry, taken in entries:
                if self._keep_entry(part, entry, taken):
                    kept = self._values.setdefault(part, [])
                    self._taken |= {f"{part}[{len(kept)}].{_path(each.column)}": each for each in taken}
                    kept.append(entry)

    def _body(self) -> BodyPlan:
        usual = next(field.default for field in fields(self._game.sheet_type) if field.name == "body")
        named = self._values.get("body", usual)
        by_label = {folded(body.label): body.id for body in self._bodies.values()}
        # A GM's body plan can have the same name as a built-in plan that was added in a later release.
        is_the_games = named in self._game.bodies and named not in RULED_BODIES
        return find_body(self._bodies, named if is_the_games else by_label.get(folded(named), named))

    def _placed_on(self, body: BodyPlan, figures: dict[str, Any], field: str) -> dict[str, Any]:
        """Return values such as armour by location id, with the value for "everywhere" spread over the body plan.

        Armour for "everywhere" leaves the vital spot at 0. "Torso" and "body" stand in for each other, as do "abdomen"
        and "belly".
        """
        present = [location.id for location in body.locations]
        placed = {}
        if EVERYWHERE in figures:
            spared = VITAL if field == "armour" else None
            placed = {location: 0 if location == spared else figures[EVERYWHERE] for location in present}
        for named, figure in sorted(figures.items(), key=lambda each: each[0] in present):
            location = _location_on(body, named)
            # A 0 under a location that the body lacks only fills the grid.
            if location != EVERYWHERE and (location in present or figure):
                placed[location] = figure
        return only_locations_of(placed, body) | placed

    def _with_locations(self, body: BodyPlan, part: str, entered: dict[str, Any]) -> dict[str, Any]:
        """Return a copy of the values of a sheet, or of an item in its list `part`, with the body plan's locations."""
        values = dict(entered)
        for column in self._game.roster_columns:
            if column.part != part or not (value := values.get(column.field)):
                continue
            if column.keys in (Keys.LOCATIONS, Keys.LOCATIONS_OR_ALL):
                values[column.field] = self._placed_on(body, value, column.field)
            elif column.holds is CellKind.LOCATIONS:
                values[column.field] = [_location_on(body, self._location_named(name) or name) for name in value]
        return values

    def _match_skills(self) -> None:
        """Respell the skill that each Combattimenti attack names as the sheet spells it, or warn if the sheet lacks it.

        The skill is typed twice, in a header and in a cell, and the two may differ in case or spacing.
        """
        skills = self._values.get("skills", {})
        for attack in self._values.get("attacks", []):
            if "skill" in attack and attack["skill"] not in skills:
                known = next((name for name in skills if folded(name) == folded(attack["skill"])), None)
                attack["skill"] = known or attack["skill"]
                if not known:
                    warning = _("{name} has no score in the skill “{skill}”, so it adds 0.")
                    self.warnings.append(warning.format(name=self._values.get("name"), skill=attack["skill"]))

    def _without_unfit_figure(self, sheet: Sheet, body: BodyPlan) -> Sheet:
        figure = built_in_figures().get(sheet.figure or "")
        if sheet.figure is None or (figure and fits(figure, body)):
            return sheet
        warning = _("{name}: there is no figure “{figure}” for the body {body}, so the usual one is drawn.")
        self.warnings.append(warning.format(name=sheet.name, figure=sheet.figure, body=body.label))
        return replace(sheet, figure=None)

    def _sheet(self) -> Sheet:
        body = self._body()
        values = self._with_locations(body, SHEET, self._values)
        for part in self._entries:
            values[part] = [self._with_locations(body, part, each) for each in values.get(part, ())]
        sheet: Sheet = convert(values | {"body": body.id}, self._game.sheet_type).completed(body)
        for location in values.get("treated", ()):
            if not values.get("wounds", {}).get(location):
                doubt = _("{location} has no wound to treat.").format(location=body.label_of(location))
                self.warnings.append(at_place(self._taken["treated"].place.text, doubt))
        return self._without_unfit_figure(sheet, body)

    def _drop_value_at_fault(self, error: InputError) -> None:
        """Take out the value that made the sheet invalid, and report it. If no cell is to blame, record a fault.

        A counter past its maximum is a fault too, since either of the two numbers could be the wrong one.
        """
        # A location may have its value from the column of its stand-in, or from the column for the whole body.
        field, _dot, key = error.field.rpartition(".")
        sources = (f"{field}.{each}" for each in (key, _STANDS_IN_FOR.get(key, key), EVERYWHERE))
        path = next((each for each in sources if each in self._taken), error.field)
        while path and path not in self._taken:
            path = path[: max(path.rfind("."), path.rfind("["), 0)]
        if taken := self._taken.pop(path, None):
            del taken.holder[taken.key]
            self._reject(taken.column, taken.cell, taken.place, error, refuse=taken.column.word == COUNTER.word)
        else:
            self.faults.append(at_place(self._place, str(error)))

    def finished(self) -> tuple[Sheet, int] | None:
        """Return the finished sheet and its number of copies, or None if it is unfinished or has `faults`."""
        if not self.faults:
            self._add_entries()
            self._match_skills()
        copies = self._values.pop(COUNT, 1)
        while not (self.faults or self.unfinished):
            try:
                return self._sheet(), copies
            except InputError as error:
                self._drop_value_at_fault(error)
        return None
