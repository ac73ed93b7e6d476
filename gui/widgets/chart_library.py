"""This module imports pyqtgraph, which takes half a second, on another thread, so that the window does not freeze."""

from importlib import import_module

from gui.jobs import Work, in_a_thread

_QT_MODULES = ("QtCore", "QtGui", "QtWidgets", "QtSvg", "QtTest")


def _import() -> None:
    import pyqtgraph  # noqa: F401


def importing_pyqtgraph() -> Work[None]:
    """Make PySide build its Qt classes, yielding after each, then import pyqtgraph on another thread.

    This generator keeps yielding until the import ends, and is meant to be run by a `Job`.
    """
    # PySide builds each class on first use, which two threads must not do at once. pyqtgraph uses every class, so they
    # are all built here before the other thread starts.
    for name in _QT_MODULES:
        module = import_module(f"PySide6.{name}")
        for attribute in dir(module):
            getattr(module, attribute)
            yield None
    yield from in_a_thread(_import)
