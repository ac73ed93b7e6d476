"""What goes into a game's rules, and what comes out."""

from collections.abc import Callable, Sequence
from typing import Generic, NamedTuple, TypeVar

from core.errors import InputError
from core.events import Event, StatusBegan
from core.fight import RoundT, SheetT, StatusT
from core.i18n import _
from core.scene import AnyScene, RulesT, Scene, SceneT
from core.values import Value


class Action(Value, frozen=True, kw_only=True, omit_defaults=True):
    """What a combatant or the GM sets out to do under one game's rules, before any die is rolled."""

    @property
    def targets(self) -> Sequence[int]:
        """Those against whom its dice are rolled."""
        return ()


ActionT = TypeVar("ActionT", bound=Action)


class Outcome(NamedTuple, Generic[SceneT]):
    """What a rule made of a scene. The first event names the whole, and the rest followed from it."""

    events: tuple[Event, ...]
    scene: SceneT


def named(scene: AnyScene, name: str, field: str) -> int:
    """The id of the combatant that a request names."""
    for combatant in scene.combatants:
        if combatant.name == name:
            return combatant.id
    raise InputError(_("No combatant is called “{name}”.").format(name=name), field)


def give_status(
    scene: Scene[SheetT, StatusT, RoundT, RulesT],
    who: Sequence[int],
    status: StatusT,  # type: ignore[misc]
) -> Outcome[Scene[SheetT, StatusT, RoundT, RulesT]]:
    """For a status that nobody rolls against."""
    for each in who:
        scene = scene.with_status(each, status)
    return Outcome((StatusBegan(tuple(who), text=status.name),), scene)


def with_sheets_after(
    scene: Scene[SheetT, StatusT, RoundT, RulesT], event: Event, sheet_after: Callable[[SheetT, int, Event], SheetT]
) -> Scene[SheetT, StatusT, RoundT, RulesT]:
    for who in dict.fromkeys(event.involved):
        before = scene[who].sheet
        if (sheet := sheet_after(before, who, event)) is not before:
            scene = scene.with_sheet(who, sheet)
    return scene
