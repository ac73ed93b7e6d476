"""This module has Combattimenti's controls for grabbing, fleeing and chasing, and for being held or some way off."""

from functools import partial

from core.base.i18n import _, pgettext
from core.base.numbers import show
from core.base.values import replace
from core.draft import transitions
from core.games.combattimenti.actions import ComeBack, SetHold
from core.games.combattimenti.choices import Manoeuvre
from core.games.combattimenti.scene import Hold, gap_of, hold_on
from core.model.fight import Stage
from core.model.scene import Fate
from core.session.commands.combatants import SetFate
from gui.controller import Controller
from gui.forms.editors import ChoiceEditor
from gui.forms.form import Field, Values
from gui.forms.popover import Question
from gui.games.combattimenti.questions import View
from gui.widgets.button import Chip, Look, option


def may_manoeuvre(view: View) -> bool:
    return view.setup is not None and not (view.correcting or view.any_time)


def is_held(view: View) -> bool:
    return may_manoeuvre(view) and view.actor is not None and hold_on(view.now, view.actor) is not None


def may_chase(view: View) -> bool:
    foes = view.now.foes_of(view.actor) if may_manoeuvre(view) and view.actor is not None else []
    return any(gap_of(view.now, who) for who in foes)


def switch(manoeuvre: Manoeuvre, view: View, controller: Controller) -> None:
    if view.setup:
        chosen = view.setup.choices
        controller.choose(
            replace(chosen, manoeuvre=None if chosen.manoeuvre is manoeuvre else manoeuvre, fleeing=False)
        )


def switch_flight(view: View, controller: Controller) -> None:
    if view.setup:
        controller.choose(replace(view.setup.choices, fleeing=not view.setup.choices.fleeing, manoeuvre=None))


def manoeuvre_chips(view: View, controller: Controller) -> list[Chip]:
    if (setup := view.setup) is None or not may_manoeuvre(view):
        return []

    def chip(text: str, manoeuvre: Manoeuvre, tip: str, key: str) -> Chip:
        chosen = setup.choices.manoeuvre is manoeuvre
        return option(text, partial(switch, manoeuvre, view, controller), chosen=chosen, tip=tip, key=key)

    if is_held(view):
        chips = [chip(_("Break free"), Manoeuvre.BREAK_FREE, _("d20 + agility each, and stays in the fight"), "U")]
    else:
        chips = [chip(_("Grab"), Manoeuvre.GRAB, _("d20 + agility each. Our ruling, not the game’s rule"), "U")]
    if may_chase(view) and not setup.choices.fleeing:
        chips.append(chip(pgettext("pursuer", "Chase"), Manoeuvre.CHASE, _("Runs after someone who is away"), "I"))
    tip = _("Breaks free first, and then runs") if is_held(view) else ""
    flee = partial(switch_flight, view, controller)
    return [*chips, option(_("Flee"), flee, chosen=setup.choices.fleeing, tip=tip, key="F")]


def position_chips(view: View, controller: Controller, who: int) -> list[Chip]:
    scene, chips = view.now, []
    if scene.fight.stage is Stage.ENDED or not scene.fighting(who):
        return []
    if hold := hold_on(scene, who):
        template = _("Cornered by {name}") if hold.cornered else _("Held by {name}")
        release = partial(controller.act, SetHold(who=who, hold=None))
        chips.append(
            Chip(f"{template.format(name=scene[hold.by].name)}  ×", release, Look.WARNING, _("Let go, with no roll"))
        )
    if gap := gap_of(scene, who):
        name, gone = scene[who].name, partial(controller.do, SetFate((who,), Fate.FLED))
        chips += (
            Chip(_("{gap} m away").format(gap=show(gap)), None, Look.WARNING, name),
            Chip(_("Comes back"), partial(controller.act, ComeBack(who=who)), Look.OFFERED, name),
            Chip(_("Gone for good"), gone, Look.OFFERED, name),
        )
    return chips


def ask_hold(view: View, controller: Controller) -> None:
    scene, who = view.now, view.subjects[-1]

    def reply(values: Values) -> None:
        controller.act(SetHold(who=values["who"], hold=Hold(values["by"], values["cornered"])))
        if view.setup and view.setup.choices.manoeuvre:
            controller.change_draft(transitions.abandon)

    names = {each.id: each.name for each in scene.combatants if scene.fighting(each.id)}
    holder = view.actor if view.actor not in (None, who) else next(iter(scene.foes_of(who)), None)
    fields = [
        Field("who", _("Who"), ChoiceEditor(names or {who: scene[who].name})),
        Field(
            "cornered",
            _("How"),
            ChoiceEditor({True: pgettext("a state", "cornered"), False: pgettext("a state", "held")}),
        ),
        Field("by", _("By whom"), ChoiceEditor(names or {who: scene[who].name})),
    ]
    controller.ask(Question(_("Held or cornered"), fields, reply, {"who": who, "by": holder}))
