"""The side of a combatant whose own cell does not say: that of the section, or of the row above."""

from core.base.i18n import _, listed_briefly
from core.model.sheets import ENEMIES, PARTY, side_label
from core.roster.grid import Cell, Grid
from core.roster.result import excerpt
from core.roster.vocabulary import meaning


def section_side(text: str) -> str | None:
    word = excerpt(text).strip("#=-–—■●◆▼<>＜＞ ")
    return meaning("side", word) or meaning("section", word)


class Sides:
    def __init__(self, grid: Grid) -> None:
        self._grid = grid
        self._section = ENEMIES if section_side(grid.name) == ENEMIES else None
        # None where the section is that of an earlier table, or of the worksheet's name.
        self._heading: Cell | None = None
        self._above: str | None = None
        self._party_is_named = False
        # The headings that were taken to mean enemies, and that had someone under them.
        self._guessed: dict[Cell, None] = {}
        # The names of those with an empty cell, by the side that they were given.
        self._unsure: dict[str, list[str]] = {}

    def end_table(self) -> None:
        self._above, self._heading = None, None

    def take_column(self, named: list[str]) -> None:
        """`named` is what a table's column for the side has."""
        self._party_is_named = any(meaning("side", excerpt(text)) == PARTY for text in named)

    def could_head_a_section(self, remark: Cell) -> bool:
        """For a line that starts with #."""
        return bool(section_side(remark.text) or (self._heading and self._heading.text.startswith("#")))

    def take_heading(self, cell: Cell) -> bool:
        """Whether it names a side. Any other heading ends the party's section."""
        if side := section_side(cell.text):
            self._section, self._above = side, None
        elif self._section == PARTY:
            self._section, self._heading = ENEMIES, cell
        if side:
            self._heading = cell
        return side is not None

    def side_for(self, name: str, own: str | None) -> str | None:
        """An empty cell usually means the party. Where the party is spelled out, it means the same as above."""
        if own:
            self._above = own
            return None
        if self._heading:
            if not section_side(self._heading.text):
                self._guessed[self._heading] = None
            return self._section
        if self._section:
            side = self._section
        elif self._above and meaning("side", excerpt(self._above)) != PARTY:
            side = self._above if self._party_is_named else PARTY
        else:
            return None
        self._unsure.setdefault(meaning("side", excerpt(side)) or side, []).append(excerpt(name))
        return side

    @property
    def guessed_headings(self) -> list[Cell]:
        return list(self._guessed)

    def warnings(self) -> list[str]:
        message = _("No side is given for {names}. They were put in “{side}”.")
        guess = _("Those under “{heading}”, in {place}, were taken for enemies.")
        unsure = self._unsure.items()
        return [
            *(guess.format(heading=excerpt(each.text), place=self._grid.row_label(each.row)) for each in self._guessed),
            *(message.format(names=listed_briefly(names), side=excerpt(side_label(side))) for side, names in unsure),
        ]
