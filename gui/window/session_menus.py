"""The menus that exist only while a session is open."""

from collections.abc import Callable
from functools import partial

from core.fight import Stage
from core.i18n import _
from core.session import fights, setup
from core.session.pending import Pending
from core.session.state import Change, SessionState
from gui.desk import Desk
from gui.menu_items import Menu, MenuCommand, MenuItems
from gui.roster.conditions import ask_modifier
from gui.turns.panel import ask_reminder
from gui.widgets.editors import TextEditor
from gui.widgets.form import Field, Values
from gui.widgets.popover import Question
from gui.window.table_page import TablePage
from gui.window.top_bar import redo_text, undo_text

_WEAPON_KEYS = 9


def _step_target(desk: Desk, places: int, *, adding: bool = False) -> None:
    """With no target yet, it starts from the first opponent or the last."""
    fight = desk.scene.fight
    everyone = [each for side in fight.sides() for each in fight.members(side)]
    if desk.target is not None:
        here = next(index for index, each in enumerate(everyone) if each.id == desk.target)
        desk.pick(everyone[(here + places) % len(everyone)].id, adding=adding)
    elif everyone:
        side = None if desk.attacker is None else desk.scene[desk.attacker].side
        opponents = [each for each in everyone if each.side != side and each.fighting] or everyone
        desk.pick(opponents[0 if places > 0 else -1].id)


def _pick_again(desk: Desk, strikes: int) -> None:
    if desk.target is not None:
        desk.composer.place(desk.target, strikes)
        desk.pick(desk.target)


def _pick_weapon(desk: Desk, index: int) -> None:
    for chip in desk.composer.weapon_chips()[index : index + 1]:
        if chip.run:
            chip.run()


def _ask_title(desk: Desk) -> None:
    def reply(values: Values) -> None:
        desk.controller.apply(setup.retitle(desk.controller.state, values["title"]))

    fields = [Field("title", _("Name"), TextEditor())]
    desk.ask(Question(_("Rename the session"), fields, reply, {"title": desk.controller.state.title}))


def roster_file_items(page: TablePage) -> MenuItems:
    tools = page.tools
    exports = [
        MenuCommand(_("This fight…"), tools.export_fight),
        MenuCommand(_("The library…"), tools.export_library),
        MenuCommand(_("A template to fill in…"), tools.export_template),
    ]
    return [
        MenuCommand(_("Import a roster…"), tools.import_file, "Ctrl+I"),
        MenuCommand(_("Paste a roster"), tools.import_clipboard, "Ctrl+V"),
        Menu(_("Export a roster"), exports),
        MenuCommand(_("Summary: print or export…"), tools.open_summary, "Ctrl+P"),
    ]


def _edit_menu(page: TablePage) -> Menu:
    desk, controller = page.desk, page.desk.controller
    items = [
        MenuCommand(
            _("Undo"), controller.undo, "Ctrl+Z", lambda: controller.history.done, current_text=partial(undo_text, desk)
        ),
        MenuCommand(
            _("Redo"),
            controller.redo,
            "Ctrl+Shift+Z",
            lambda: controller.history.undone,
            current_text=partial(redo_text, desk),
        ),
        None,
        *page.log.commands(),
    ]
    return Menu(_("&Edit"), items)


def _attack_menu(page: TablePage) -> Menu:
    desk = page.desk

    def attacking() -> bool:
        return desk.attacker is not None

    weapons = [
        MenuCommand(
            _("Weapon {number}").format(number=index + 1),
            partial(_pick_weapon, desk, index),
            f"Alt+{index + 1}",
            attacking,
        )
        for index in range(_WEAPON_KEYS)
    ]
    yielding = [
        MenuCommand(_("Roll and apply, or go on"), desk.confirm, "Return"),
        MenuCommand(_("Take back a digit or a die"), partial(desk.with_dice, Pending.take_back), "Backspace"),
        MenuCommand(_("Abandon the attack"), desk.abandon, "Esc"),
        MenuCommand(_("Next target"), partial(_step_target, desk, 1), "Down"),
        MenuCommand(_("Previous target"), partial(_step_target, desk, -1), "Up"),
        MenuCommand(_("Select the next as well"), partial(_step_target, desk, 1, adding=True), "Shift+Down"),
        MenuCommand(_("Target again, or place a strike"), partial(_pick_again, desk, 1), "Space"),
        MenuCommand(_("Take a placed strike off"), partial(_pick_again, desk, -1), "Shift+Space"),
    ]
    items = [
        *(command._replace(yields_key=True) for command in yielding),
        None,
        Menu(_("Weapon"), weapons),
        MenuCommand(_("Skills and options…"), page.attack.offer_options, "K", attacking),
        MenuCommand(_("Aim on the body"), page.attack.body.setFocus, "B", lambda: desk.shown),
        MenuCommand(_("Modifier…"), partial(ask_modifier, desk), "M", attacking),
        *desk.composer.commands(),
    ]
    return Menu(_("&Attack"), items)


def _fight_menu(page: TablePage) -> Menu:
    desk, tools, controller = page.desk, page.tools, page.desk.controller

    def in_stage(*stages: Stage) -> Callable[[], bool]:
        return lambda: controller.state.fight.stage in stages

    def applying(command: Callable[[SessionState], Change]) -> Callable[[], None]:
        return lambda: controller.apply(command(controller.state))

    items = [
        MenuCommand(_("End turn"), desk.end_turn, "N", in_stage(Stage.RUNNING)),
        MenuCommand(_("Reminder…"), partial(ask_reminder, desk)),
        MenuCommand(_("Forecast…"), tools.open_forecast, "Ctrl+F"),
        None,
        MenuCommand(
            _("Start or resume"), applying(fights.start), "", in_stage(Stage.PREPARED, Stage.PAUSED, Stage.ENDED)
        ),
        MenuCommand(_("Pause"), applying(fights.pause), "", in_stage(Stage.RUNNING)),
        MenuCommand(_("End fight"), applying(fights.end), "Ctrl+Shift+E", in_stage(Stage.RUNNING, Stage.PAUSED)),
        None,
        MenuCommand(_("The evening’s fights…"), tools.open_fights, "Ctrl+E"),
        MenuCommand(_("Rest the party"), applying(fights.rest)),
        None,
        MenuCommand(_("House rules…"), tools.open_house_rules),
        MenuCommand(_("Body plans…"), tools.open_body_plans),
        MenuCommand(_("Rename the session…"), partial(_ask_title, desk)),
    ]
    return Menu(_("Fi&ght"), items)


def session_menus(page: TablePage) -> list[Menu]:
    combatant = [
        MenuCommand(_("Add…"), page.roster_commands.add, "Ctrl+Shift+A"),
        MenuCommand(_("Add from the library…"), page.tools.open_library, "Ctrl+L"),
        None,
        *page.roster_commands.commands(),
    ]
    return [_edit_menu(page), _attack_menu(page), Menu(_("&Combatant"), combatant), _fight_menu(page)]
