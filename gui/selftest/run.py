"""This module runs the self-test's scenes. Its messages are for whoever builds Kyusho, and are not translated."""

import os
import sys
import tempfile
import traceback
from pathlib import Path
from types import TracebackType

from PySide6.QtWidgets import QApplication, QWidget

from core.storage.atomic import writing
from gui.selftest import appearance_scenes, called_dice, campaign, cues, first_fight, roster_scenes, scenes, tuning
from gui.selftest.driver import expect, settle
from gui.widgets.headless import require_application

_MODULES = (scenes, called_dice, campaign, cues, tuning, appearance_scenes, roster_scenes, first_fight)


def selftest(shots: Path | None) -> int:
    if shots:
        with writing(shots):
            shots.mkdir(parents=True, exist_ok=True)
    faults: list[BaseException] = []

    def shoot(widget: QWidget, name: str) -> None:
        settle()
        picture = widget.grab()
        if shots:
            expect(picture.save(str(shots / f"{name}.png")), f"to write {name}.png")

    def record(_kind: type[BaseException], error: BaseException, _trace: TracebackType | None) -> None:
        faults.append(error)

    # An exception in a Qt slot reaches nothing but this hook.
    sys.excepthook = record
    require_application()
    for scene in (scene for module in _MODULES for scene in module.SCENES):
        with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as home:
            os.environ["KYUSHO_HOME"] = home
            try:
                scene(shoot)
            except Exception as error:
                faults.append(error)
            QApplication.closeAllWindows()
        print("FAILED" if faults else "ok", scene.__name__.replace("_", " "))
        if faults:
            traceback.print_exception(faults[0])
            return 1
    return 0
