"""This module builds the menu command that switches opening session files with a double click on and off."""

import sys
from collections.abc import Callable

from core.base.i18n import _
from gui.widgets.menu_items import MenuCommand


def _is_on() -> bool:
    # This import is late because only an opened menu or the welcome page needs it.
    from gui.association.this_system import is_associated

    return is_associated()


def double_click_items(tell: Callable[[str], None]) -> list[MenuCommand]:
    def switch() -> None:
        from gui.association.this_system import set_associated

        set_associated(wanted=(wanted := not _is_on()))
        on = _("A double click on a session now opens it. If you move Kyusho, switch this on again in the File menu.")
        tell(on if wanted else _("A double click on a session no longer opens Kyusho."))

    command = MenuCommand(_("Open sessions with a double click"), switch, checked=_is_on)
    return [] if sys.platform == "darwin" else [command]
