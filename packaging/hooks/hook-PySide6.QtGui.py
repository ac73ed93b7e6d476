"""PyInstaller's own hook, less the GTK theme, which alone would bring all of GTK into the folder."""

from PyInstaller.utils.hooks.qt import add_qt6_dependencies

hiddenimports, _plugins, datas = add_qt6_dependencies(__file__)
binaries = [plugin for plugin in _plugins if "gtk" not in plugin[0]]
