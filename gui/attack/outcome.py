"""This module has the band of the middle panel that shows the odds, and then what came of the action."""

from PySide6.QtCore import QRect
from PySide6.QtWidgets import QWidget

from core.draft.view import View
from gui.attack.odds import OddsView
from gui.attack.steps import StepStrip
from gui.attack.verdict import VerdictView
from gui.controller import Controller
from gui.correcting.consequences import ConsequencesView


class OutcomeBand:
    """An `OutcomeBand` shows one of four views: a correction's consequences, a flight's steps, a verdict, or the odds.

    The views are children of the panel itself, so that a long verdict can reach beyond the band.
    """

    def __init__(self, controller: Controller, panel: QWidget) -> None:
        self.odds, self.verdict, self.steps = OddsView(controller), VerdictView(), StepStrip()
        self.consequences = ConsequencesView(controller)
        self.box = QRect()
        for each in (self.odds, self.verdict, self.steps, self.consequences):
            each.setParent(panel)

    def place(self, box: QRect, ceiling: int) -> None:
        """Give the band its box on the panel. `ceiling` is how far up the panel a long verdict may reach."""
        self.box = box
        for each in (self.odds, self.steps, self.consequences):
            each.setGeometry(box)
        self.verdict.place(box, ceiling)

    def refresh(self, view: View) -> None:
        corrects = view.correcting and bool(view.rerun or not view.steps)
        steps, verdict = [] if corrects else view.steps, None if corrects or view.steps else view.verdict
        self.steps.present(steps)
        self.verdict.present(verdict)
        if corrects:
            self.consequences.refresh()
        self.consequences.setVisible(corrects)
        self.odds.setHidden(bool(corrects or verdict or steps))
        self.odds.refresh()
