"""This module gathers the sheets of a roster's combatants, and words what was left out of them or rounded."""

from collections.abc import Iterable, Iterator

from core.base.i18n import _, join_sentences, listed_briefly
from core.roster.result import Roster, RosterError, at_place, excerpt
from core.roster.sheet_builder import NotedCell, SheetBuilder


def _by_header(cells: Iterable[NotedCell], message: str) -> Iterator[str]:
    """Yield one warning for each header, which is `message` filled in with the noted cells under that header."""
    by_field: dict[str, list[NotedCell]] = {}
    for each in cells:
        by_field.setdefault(each.place.field, []).append(each)
    for field, noted in by_field.items():
        texts = [_("{text} ({place})").format(text=excerpt(each.cell), place=each.place.owner) for each in noted]
        yield message.format(field=field, cells=listed_briefly(texts), reason=noted[0].reason)


def _unfinished_warnings(builders: list[SheetBuilder]) -> Iterator[str]:
    for builder in builders:
        if lack := builder.unfinished:
            left_out = _("{name} was left out.").format(name=excerpt(builder.name))
            yield at_place(lack.place.text, join_sentences([lack.reason, left_out]))


def roster_of(builders: list[SheetBuilder], faults: list[str], warnings: list[str]) -> Roster:
    """Return the roster of the finished combatants, with a warning for each unfinished one.

    Raise `RosterError` if there are faults, or if no combatant is finished. The faults of an unfinished combatant do
    not count, since a formula often shows an error only because the cell that it reads is still empty.
    """
    finished = {builder: entry for builder in builders if (entry := builder.finished())}
    faults = [*faults, *(fault for builder in builders if not builder.unfinished for fault in builder.faults)]
    if faults or not finished:
        lacks = [at_place(lack.place.text, lack.reason) for builder in builders if (lack := builder.unfinished)]
        raise RosterError(faults or lacks or [_("There is no character in this."), *warnings])
    not_understood = _("Not understood under “{field}”, and left out: {cells}. {reason}")
    as_shown = _("Under “{field}”, the spreadsheet shows rounded numbers, which were taken as shown: {cells}.")
    told = [
        *_unfinished_warnings(builders),
        *_by_header((each for builder in finished for each in builder.left_out), not_understood),
        *_by_header((each for builder in finished for each in builder.rounded), as_shown),
        *warnings,
        *(warning for builder in finished for warning in builder.warnings),
    ]
    pictures = {index: builder.picture for index, builder in enumerate(finished) if builder.picture}
    return Roster(list(finished.values()), told, pictures)
