"""This module infers the side of a combatant whose row gives none, from the section's heading or the rows above."""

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
        # This is the section's heading. It is None if the section comes from an earlier table or the worksheet's name.
        self._heading: Cell | None = None
        # This is the text of the last side cell that was filled in.
        self._above: str | None = None
        self._party_is_named = False
        # These headings were guessed to mean enemies, and had a combatant under them.
        self._guessed: dict[Cell, None] = {}
        # These are the names of the combatants whose side was guessed, keyed by the side that they were given.
        self._unsure: dict[str, list[str]] = {}

    def end_table(self) -> None:
        self._above, self._heading = None, None

    def take_column(self, named: list[str]) -> None:
        """Note whether any cell of a table's side column names the party. `named` holds that column's texts."""
        self._party_is_named = any(meaning("side", excerpt(text)) == PARTY for text in named)

    def could_head_a_section(self, remark: Cell) -> bool:
        """Return whether a cell that starts with a remark's mark, such as #, could be a section's heading instead.

        It could if it names a side, or if the present section's heading starts with # too.
        """
        return bool(section_side(remark.text) or (self._heading and self._heading.text.startswith("#")))

    def take_heading(self, cell: Cell) -> bool:
        """Start a roster's section at a heading, and return whether the heading names a side.

        A heading that names no side ends the party's section, and the combatants under it are taken for enemies.
        """
        if side := section_side(cell.text):
            self._section, self._above = side, None
        elif self._section == PARTY:
            self._section, self._heading = ENEMIES, cell
        if side:
            self._heading = cell
        return side is not None

    def side_for(self, name: str, own: str | None) -> str | None:
        """Return the side inferred for a combatant whose side cell, `own`, is empty. None means no inference is needed.

        Under a section's heading, the side is the section's. Elsewhere it is the party, unless the table names the
        party in other rows: then an empty cell repeats the side above it.
        """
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
