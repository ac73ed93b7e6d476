"""This module works out slow odds, such as a large mob's, between the window's events."""

from PySide6.QtCore import QObject

from core.draft.shown_odds import ShownOdds
from gui.controller import Controller
from gui.jobs import Job, Work


class BackgroundOdds(QObject):
    """`BackgroundOdds` finishes the odds that the view lacks, and then has the panels refresh.

    The work is dropped as soon as the window shows an action with other odds.
    """

    def __init__(self, controller: Controller, parent: QObject) -> None:
        super().__init__(parent)
        self._controller = controller
        self._odds: ShownOdds | None = None
        self._job = Job(self)
        controller.view_changed.connect(self._follow_view)
        self._follow_view()

    def _follow_view(self) -> None:
        if (odds := self._controller.view.shown_odds) is not self._odds:
            self._odds = odds
            if odds.is_working:
                self._job.start(self._work_on(odds))
            else:
                self._job.cancel()

    def _work_on(self, odds: ShownOdds) -> Work[None]:
        # This pause lets the window paint the GM's input first.
        yield True
        yield from odds.work_on()
        self._controller.view_changed.emit()
