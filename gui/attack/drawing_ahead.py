"""This module lays out and renders the combatants' body diagrams in advance, while the GM is idle.

The results are cached. Without that, a large figure takes a tenth of a second when it is first shown.
"""

from PySide6.QtCore import QObject, QTimer

from core.model.figures import Appearance
from gui.attack.location_displays import location_displays
from gui.body.labels import LocationDisplay
from gui.body.view import BodyView
from gui.controller import Controller
from gui.jobs import Job, Work

_IDLE_MILLISECONDS = 40
_FIRST_PAINT_MILLISECONDS = 400
# Each figure is drawn both standing and fallen, and twice this number must fit in the cache of figure images.
_MOST_FIGURES = 12


class DrawingAhead(QObject):
    def __init__(self, controller: Controller, body: BodyView) -> None:
        super().__init__(body)
        self._controller, self._body = controller, body
        # `_drawn` holds a pair of an appearance and a widget size for each diagram that has been rendered.
        self._job, self._drawn = Job(self), set[object]()
        self._idle = QTimer(self, singleShot=True)
        self._idle.timeout.connect(self._begin)
        controller.view_changed.connect(self._wait)
        self._idle.start(_FIRST_PAINT_MILLISECONDS)

    def _wait(self) -> None:
        self._job.cancel()
        self._idle.start(_IDLE_MILLISECONDS)

    def _begin(self) -> None:
        view = self._controller.view
        scene = view.now
        figures: dict[Appearance, int] = {}
        for combatant in scene.combatants if self._body.isVisible() else ():
            figures.setdefault(scene.appearance(combatant)._replace(name="", portrait=None, down=False), combatant.id)
        wanted = [
            (each._replace(down=down), who)
            for down in (False, True)
            for each, who in list(figures.items())[:_MOST_FIGURES]
        ]
        # The figure in view is drawn first, since its combatant may be the next to fall.
        wanted.sort(key=lambda pair: pair[0].figure != (self._body.appearance and self._body.appearance.figure))
        room = self._body.size().toTuple()
        missing = [(each, who) for each, who in wanted if (each, room) not in self._drawn]
        displays = {who: location_displays(view, who) for who in {who for _each, who in missing}}
        self._job.start(self._draw([(each, displays[who]) for each, who in missing]))

    def _draw(self, bodies: list[tuple[Appearance, list[LocationDisplay]]]) -> Work[None]:
        for appearance, displays in bodies:
            # The layout is thrown away, since the aim is only to fill the caches.
            yield from self._body.lay_out_in_steps(appearance, displays)
            self._drawn.add((appearance, self._body.size().toTuple()))
