"""Setting, worsening or healing a wound without an attack."""

from collections.abc import Sequence
from fractions import Fraction

from core.bodies import Name
from core.errors import InputError
from core.fight import Event, Outcome
from core.games.combattimenti.round_state import Scene
from core.i18n import _
from core.numbers import parse_adjustment, require_not_negative
from core.sheets import Value


class WoundChange(Value, frozen=True):
    who: int
    location: Name
    before: Fraction
    after: Fraction


class WoundsSet(Event, frozen=True, tag="wounds_set"):
    changes: tuple[WoundChange, ...]

    @property
    def involved(self) -> tuple[int, ...]:
        return tuple(dict.fromkeys(change.who for change in self.changes))


def change_wound_as_typed(scene: Scene, who: Sequence[int], location: str | None, text: str) -> Outcome:
    """`+20` worsens a wound, `-20` heals it and `=50` sets it. With no location, every wound that they have."""
    sign, amount = parse_adjustment(text, _("Type +20 to worsen a wound, -20 to heal it or =50 to set it."))
    require_not_negative(amount, "")
    changes = []
    for each in who:
        sheet = scene[each].sheet
        for place in list(sheet.wounds) if location is None else [scene.body(each).location(location).id]:
            before = sheet.wound_at(place)
            sheet = sheet.with_wound(place, {"+": before + amount, "-": before - amount, "=": amount}[sign])
            changes.append(WoundChange(each, place, before, sheet.wound_at(place)))
        scene = scene.with_sheet(each, sheet)
    if not changes:
        raise InputError(_("There is no wound to change. Pick a location."))
    return Outcome((WoundsSet(tuple(changes)),), scene)
