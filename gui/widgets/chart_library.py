"""This module imports pyqtgraph, which takes half a second, without freezing the window."""

from importlib import import_module

from gui.jobs import Work, in_a_thread

_QT_MODULES = ("QtCore", "QtGui", "QtWidgets", "QtSvg", "QtTest")


def _import() -> None:
    import pyqtgraph  # noqa: F401


def importing_pyqtgraph() -> Work[None]:
    """Import pyqtgraph in small steps, as work for a background `Job`."""
    # PySide builds each class on first use, which two threads must not do at once. pyqtgraph uses every class, so they
    # are all built here before the other thread starts.
    for name in _QT_MODULES:
        module = import_module(f"PySide6.{name}")
        for attribute in dir(module):
            getattr(module, attribute)
            yield None
    yield from in_a_thread(_import)
