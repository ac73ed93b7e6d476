"""This module builds the Map menu, which only a game that is played on a grid of squares has (Fanatic Blood)."""

from collections.abc import Callable
from functools import partial

from core.base.i18n import _
from core.draft import on_map
from core.session.commands.maps import PlaceEveryone
from gui.attack.turn_chips import close_in
from gui.map.gestures import Aiming
from gui.map.size_question import ask_map_size
from gui.widgets.menu_items import Menu, MenuCommand
from gui.window.table_page import TablePage


def map_menu(page: TablePage) -> Menu:
    controller, tabs = page.controller, page.attack.tabs

    def has_map() -> bool:
        return controller.view.state.fight.map is not None

    def with_the_map_up(text: str, run: Callable[[], object], key: str) -> MenuCommand:
        def bring_up_and_run() -> None:
            tabs.bring_up(on_map=True)
            run()

        return MenuCommand(text, bring_up_and_run, key, has_map)

    def switch() -> None:
        tabs.bring_up(on_map=not (has_map() and tabs.on_map))
        if not has_map():
            ask_map_size(controller)

    def move_the_selected() -> None:
        for who in controller.view.subjects[-1:]:
            tabs.map.view.pick_up_token(who)

    def move_or_aim() -> None:
        shown = controller.view
        if on_map.aims_an_area(shown):
            tabs.map.view.begin_keyboard_gesture(Aiming(on_map.initial_area_square(shown)))
        elif movers := list(on_map.moved_in_amendment(shown)):
            tabs.map.view.pick_up_token(movers[0])
        elif shown.actor in shown.now and shown.actor and shown.shown not in shown.actors:
            tabs.map.view.pick_up_token(shown.actor)
        else:
            move_the_selected()

    items = [
        MenuCommand(_("Body or map"), switch, "V"),
        MenuCommand(_("Add a map, or change its size…"), partial(ask_map_size, controller)),
        None,
        with_the_map_up(_("Move whoever acts, or aim an area"), move_or_aim, "J"),
        with_the_map_up(_("Move the selected"), move_the_selected, "Shift+J"),
        MenuCommand(_("Close in"), partial(close_in, controller), "I", has_map),
        None,
        with_the_map_up(_("Place everyone"), partial(controller.do, PlaceEveryone()), "Shift+P"),
        with_the_map_up(_("Paint walls"), lambda: tabs.map.view.switch_wall_tool(), "Shift+W"),
        None,
        with_the_map_up(_("Zoom in"), lambda: tabs.map.view.zoom_on_the_actor(1), "Ctrl++"),
        with_the_map_up(_("Zoom out"), lambda: tabs.map.view.zoom_on_the_actor(-1), "Ctrl+-"),
        with_the_map_up(_("Show the whole map"), lambda: tabs.map.view.show_whole_map(), "Ctrl+0"),
    ]
    return Menu(_("&Map"), items)
