"""This module builds the menus and menu items that exist only while a session is open."""

from collections.abc import Callable
from functools import partial

from core.base.i18n import _
from core.draft import entering, targeting, transitions
from core.draft.view import View
from core.model.cues import Answer
from core.model.fight import Stage
from core.model.sheets import PARTY
from core.session.commands import fights
from core.session.commands.resting import RestParty
from core.session.commands.setup import RenameSession
from core.session.commands.turns import EndTurn
from core.session.decisions import Command
from core.storage.kept_forms import FormKind, Subject
from gui.attack.prompts import ROLL_FOR_A_PLAYER_KEY
from gui.attack.turn_chips import SUGGEST_KEY, ask_attackers
from gui.combatants.absent import ask_about_absent
from gui.combatants.called_dice import switch_sides_dice
from gui.combatants.conditions import ask_modifier
from gui.controller import Controller
from gui.cues.panel import KEYS as CUE_KEYS
from gui.forms.editors import TextEditor
from gui.forms.form import Field, Values
from gui.forms.popover import Question
from gui.games.composer import ViewCommand
from gui.games.registry import GAME_UIS
from gui.widgets.menu_items import Menu, MenuCommand, MenuItems
from gui.window.map_menu import map_menu
from gui.window.table_page import TablePage
from gui.window.tools import Tools
from gui.window.top_bar import redo_text, undo_text

_WEAPON_KEYS = 9


def _step_target(page: TablePage, offset: int, *, adding: bool = False) -> None:
    """Select the combatant `offset` cards after the selected one, wrapping around. `adding` keeps the old selection.

    If nobody is selected, pick the first opponent when going forward and the last opponent when going back. While
    several players' dice are awaited, go from one player's die to the next player's instead.
    """
    controller, view = page.controller, page.controller.view
    scene = view.now
    is_choosing_a_target = view.action and view.action.actor and not view.dice.touched
    if len({each.owner for each in view.awaited}) > 1 and not (adding or is_choosing_a_target):
        controller.change_draft(entering.pick_next_players_die, offset)
        return
    everyone = [who for who in page.cards.stops() if who in scene]
    if picked := [who for who in view.draft.selected if who in everyone]:
        controller.change_draft(
            transitions.pick, everyone[(everyone.index(picked[-1]) + offset) % len(everyone)], adding=adding
        )
    elif everyone:
        side = None if view.actor is None else scene[view.actor].side
        opponents = [who for who in everyone if scene[who].side != side and scene.fighting(who)] or everyone
        controller.change_draft(transitions.pick, opponents[0 if offset > 0 else -1])


def _pick_again(controller: Controller, strikes: int) -> None:
    for who in controller.view.draft.selected[-1:]:
        controller.change_draft(targeting.assign, who, strikes, adding=True)


def _pick_weapon(controller: Controller, index: int) -> None:
    for chip in GAME_UIS[controller.game.id].composer.weapon_chips(controller.view, controller)[index : index + 1]:
        if chip.run:
            chip.run()


def _with_view(controller: Controller, command: ViewCommand[View]) -> MenuCommand:
    return MenuCommand(
        command.text,
        lambda: command.run(controller.view, controller),
        command.key,
        lambda: command.possible(controller.view),
    )


def _ask_title(controller: Controller) -> None:
    def reply(values: Values) -> None:
        controller.do(RenameSession(values["title"]))

    fields = [Field("title", _("The players see this name too."), TextEditor())]
    given, kept_as = {"title": controller.state.title}, Subject(FormKind.NAME, "session")
    controller.ask(Question(_("Rename the session"), fields, reply, given, kept_as=kept_as))


def roster_file_items(page: TablePage) -> MenuItems:
    tools = page.tools
    exports = [
        MenuCommand(_("This fight…"), tools.export_fight),
        MenuCommand(_("The library…"), tools.export_library),
        MenuCommand(_("A template to fill in…"), tools.export_template),
    ]
    return [
        MenuCommand(_("Import a roster…"), tools.import_file, "Ctrl+I"),
        MenuCommand(_("Paste a reply, a roster or a portrait"), page.paste, "Ctrl+V"),
        Menu(_("Export a roster"), exports),
        MenuCommand(_("Summary: print or export…"), tools.open_summary, "Ctrl+P"),
        MenuCommand(_("Cards to print…"), tools.open_cards),
        Menu(
            _("Campaign"),
            [
                MenuCommand(_("Previously"), tools.open_previously),
                MenuCommand(_("The campaign’s page…"), tools.open_campaign),
                MenuCommand(_("Earlier evenings…"), tools.open_evenings),
            ],
        ),
    ]


def player_view_items(tools: Tools) -> MenuItems:
    return [
        MenuCommand(_("Player view"), tools.open_player_view, "F9"),
        MenuCommand(
            _("Player view on the full screen"), tools.switch_player_view_full_screen, "F11", tools.player_view
        ),
    ]


def _edit_menu(page: TablePage) -> Menu:
    controller = page.controller
    items = [
        MenuCommand(
            _("Undo"),
            controller.undo,
            "Ctrl+Z",
            lambda: controller.history.undo_steps,
            current_text=partial(undo_text, controller),
        ),
        MenuCommand(
            _("Redo"),
            controller.redo,
            "Ctrl+Shift+Z",
            lambda: controller.history.redo_steps,
            current_text=partial(redo_text, controller),
            second_key="Ctrl+Y",
        ),
        None,
        *page.log.commands(),
    ]
    return Menu(_("&Edit"), items)


def _attack_menu(page: TablePage) -> Menu:
    controller = page.controller

    def attacking() -> bool:
        return controller.view.actor is not None

    weapons = [
        MenuCommand(
            _("Weapon {number}").format(number=index + 1),
            partial(_pick_weapon, controller, index),
            f"Alt+{index + 1}",
            attacking,
        )
        for index in range(_WEAPON_KEYS)
    ]
    yielding = [
        MenuCommand(_("Roll and apply, or go on"), page.attack.dice.press_enter, "Return"),
        MenuCommand(_("Roll the awaited die for its player"), controller.roll_called_die, ROLL_FOR_A_PLAYER_KEY),
        MenuCommand(
            _("Take back a digit or a die"), partial(controller.change_draft, entering.erase_last_die), "Backspace"
        ),
        MenuCommand(_("Abandon the attack"), partial(controller.change_draft, transitions.abandon), "Esc"),
        MenuCommand(_("Next target"), partial(_step_target, page, 1), "Down"),
        MenuCommand(_("Previous target"), partial(_step_target, page, -1), "Up"),
        MenuCommand(_("Select the next as well"), partial(_step_target, page, 1, adding=True), "Shift+Down"),
        MenuCommand(_("Target again, or place a strike"), partial(_pick_again, controller, 1), "Space"),
        MenuCommand(_("Take a placed strike off"), partial(_pick_again, controller, -1), "Shift+Space"),
        MenuCommand(_("Open the mob’s card"), partial(page.cards.open_mob, opened=True), "Right"),
        MenuCommand(_("Close the mob’s card"), partial(page.cards.open_mob, opened=False), "Left"),
    ]
    items = [
        *(command._replace(yields_key=True) for command in yielding),
        None,
        MenuCommand(_("Suggest an action"), controller.suggest, SUGGEST_KEY),
        MenuCommand(_("Spread the mob"), partial(controller.change_draft, targeting.spread), "W"),
        MenuCommand(_("How many of the mob attack…"), partial(ask_attackers, controller), "Q"),
        Menu(_("Weapon"), weapons),
        MenuCommand(_("Skills and options…"), page.attack.offer_options, "K", lambda: controller.view.shown),
        MenuCommand(_("Aim on the body"), page.attack.aim_on_the_body, "B", lambda: controller.view.shown),
        MenuCommand(_("Modifier…"), partial(ask_modifier, controller), "M", attacking),
        *(_with_view(controller, command) for command in GAME_UIS[controller.game.id].composer.commands()),
    ]
    return Menu(_("&Attack"), items)


def _fight_menu(page: TablePage) -> Menu:
    tools, controller = page.tools, page.controller

    def in_stage(*stages: Stage) -> Callable[[], bool]:
        return lambda: controller.state.fight.stage in stages

    def doing(command: Command) -> Callable[[], None]:
        return partial(controller.do, command)

    def answering(text: str, answer: Answer) -> MenuCommand:
        return MenuCommand(text, partial(page.cues.answer, answer), CUE_KEYS[answer], lambda: page.cues.due)

    items = [
        MenuCommand(_("End turn"), doing(EndTurn()), "N", in_stage(Stage.RUNNING)),
        MenuCommand(_("Cue or reminder…"), page.combatant_commands.ask_cue, "Ctrl+U"),
        Menu(
            _("The cue that is due"),
            [
                answering(_("Take it"), Answer.TAKEN),
                answering(_("Put it off for a round"), Answer.PUT_OFF),
                answering(_("Dismiss it"), Answer.DISMISSED),
            ],
        ),
        MenuCommand(_("Forecast…"), tools.open_forecast, "Ctrl+F"),
        None,
        MenuCommand(
            _("Start or resume"), doing(fights.StartFight()), "", in_stage(Stage.PREPARED, Stage.PAUSED, Stage.ENDED)
        ),
        MenuCommand(_("Pause"), doing(fights.PauseFight()), "", in_stage(Stage.RUNNING)),
        MenuCommand(_("End fight"), doing(fights.EndFight()), "Ctrl+Shift+E", in_stage(Stage.RUNNING, Stage.PAUSED)),
        None,
        MenuCommand(_("The evening’s fights…"), tools.open_fights, "Ctrl+E"),
        MenuCommand(_("Duel…"), tools.ask_duel),
        MenuCommand(_("Rest the party"), doing(RestParty())),
        MenuCommand(_("Days pass…"), tools.ask_days),
        None,
        MenuCommand(
            _("The party rolls its own dice"),
            partial(switch_sides_dice, controller, PARTY),
            checked=lambda: controller.state.called_dice.of_side(PARTY, controller.state.scene),
        ),
        MenuCommand(_("House rules…"), tools.open_house_rules),
        MenuCommand(_("Body plans…"), tools.open_body_plans),
        MenuCommand(_("Rename the session…"), partial(_ask_title, controller)),
    ]
    return Menu(_("Fi&ght"), items)


def session_menus(page: TablePage) -> list[Menu]:
    combatant = [
        MenuCommand(_("Add…"), page.combatant_commands.add, "Ctrl+Shift+A"),
        MenuCommand(_("Add from the library…"), page.tools.open_library, "Ctrl+L"),
        MenuCommand(
            _("Absent members…"), partial(ask_about_absent, page.controller), "", lambda: page.controller.state.away
        ),
        None,
        *page.combatant_commands.commands(),
    ]
    menus = [_edit_menu(page), _attack_menu(page), Menu(_("&Combatant"), combatant), _fight_menu(page)]
    return [*menus, map_menu(page)] if page.controller.game.on_map else menus
