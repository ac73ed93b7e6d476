"""Importing pyqtgraph, which takes half a second, without holding the window up."""

from importlib import import_module

from gui.jobs import Work, in_a_thread

_QT_MODULES = ("QtCore", "QtGui", "QtWidgets", "QtSvg", "QtTest")


def _import() -> None:
    import pyqtgraph  # noqa: F401


def importing_pyqtgraph() -> Work[None]:
    # PySide builds each class when it is first named, which two threads must not do at once. pyqtgraph names them all.
    for name in _QT_MODULES:
        module = import_module(f"PySide6.{name}")
        for attribute in dir(module):
            getattr(module, attribute)
            yield None
    yield from in_a_thread(_import)
