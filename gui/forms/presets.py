"""This module gathers the statuses, skills or weapons that the GM can pick: saved, in use, or built-in examples."""

from collections.abc import Callable, Iterable
from typing import Generic, NamedTuple, Protocol, TypeVar

from PySide6.QtCore import QObject, Signal, SignalInstance

from core.base.i18n import _
from core.base.ids import Identified
from core.games.api.game import Game
from core.model.scene import AnyScene
from core.model.statuses import Status
from core.simulation.samples import example_presets
from core.storage.library import Library, Outcome
from core.storage.library_records import Preset

T = TypeVar("T", bound=Identified | Status)


class LibraryAccess(Protocol):
    """A `LibraryAccess` is the part of the open session through which presets reach the GM's library."""

    library: Library

    @property
    def game(self) -> Game: ...

    @property
    def library_changed(self) -> SignalInstance: ...

    def notify_library_changed(self, outcome: Outcome) -> None: ...


class OfferedPreset(NamedTuple, Generic[T]):
    value: T
    tag: str
    # This flag says whether the preset is in the GM's library.
    kept: bool = False


class Presets(QObject, Generic[T]):
    """A `Presets` object lists ready-made statuses, skills or weapons, and saves or removes them in the library."""

    changed = Signal()

    def __init__(self, controller: LibraryAccess, kind: type[T], in_use: Callable[[], Iterable[T]] = tuple) -> None:
        super().__init__()
        self._controller, self.type, self._in_use = controller, kind, in_use
        self._kind = next(name for name, each in controller.game.preset_types.items() if each is kind)
        self._examples = [each for each in example_presets(controller.game, self._kind) if isinstance(each, kind)]
        controller.library.sync()
        controller.library_changed.connect(self.changed)

    def _preset(self, value: T) -> Preset:
        return Preset(self._controller.game.id, self._kind, value)

    def offered(self) -> list[OfferedPreset[T]]:
        """Return the presets on offer, one for each name. The GM's own come first, then any in use, then examples."""
        kept = (each for each in self._controller.library.presets(self._controller.game) if isinstance(each, self.type))
        found: dict[str, OfferedPreset[T]] = {}
        offered = [OfferedPreset[T](value, _("yours"), kept=True) for value in kept]
        offered += (OfferedPreset(value, _("in use")) for value in self._in_use() if value not in self._examples)
        offered += (OfferedPreset(value, _("example")) for value in self._examples)
        for each in offered:
            found.setdefault(each.value.name, each)
        return list(found.values())

    def blank(self, name: str) -> T:
        make: Callable[..., T] = self.type
        return make(name=name)

    def keep(self, value: T) -> None:
        self._controller.notify_library_changed(self._controller.library.keep(self._preset(value)))

    def remove(self, value: T) -> None:
        self._controller.notify_library_changed(self._controller.library.remove(self._preset(value)))


def statuses_in_fight(scene: AnyScene) -> list[Status]:
    """Return the statuses that the sheets in a scene can give, such as by a skill, not those that combatants have."""
    return [status for each in scene.combatants for status in each.sheet.statuses_given()]
