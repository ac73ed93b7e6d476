"""The controls for a Combattimenti attack, counterattack or flight."""

from collections.abc import Mapping
from functools import partial

from core.choices import Offer
from core.codec import convert
from core.draft import transitions
from core.games.combattimenti import choices
from core.games.combattimenti.actions import AttackAction, Check, Flee, Modifier, MoveInOrder
from core.games.combattimenti.choices import Choices, Setup
from core.games.combattimenti.sheet import ZERO, Defence, Kind
from core.games.combattimenti.text import labels
from core.i18n import _, pgettext
from core.numbers import show
from core.values import replace
from core.view_models import listed, modifier_effects
from gui.controller import Controller
from gui.games.combattimenti import questions
from gui.games.combattimenti.questions import View, composed
from gui.games.composer import ViewCommand
from gui.widgets.chips import Chip, Look
from gui.widgets.popover import Question

ask_check = questions.ask_check


def verb(view: View) -> str:
    if isinstance(view.action, AttackAction):
        return _("Counter") if view.action.counter else _("Attack")
    return _("Roll") if isinstance(view.action, Check) else _("Flee")


def hint(view: View) -> str:
    return ""


def idle_chips(view: View, controller: Controller) -> list[Chip]:
    return []


def heading(view: View) -> str:
    if isinstance(view.action, Check):
        return _("check on {ability}").format(ability=labels.ability_label(view.action.ability))
    if isinstance(view.action, Flee):
        return pgettext("between two names", "flees from")
    return pgettext("between two names", "attacks")


def weapon_chips(view: View, controller: Controller) -> list[Chip]:
    if (setup := view.setup) is None or view.any_time:
        return []
    sheet, chips = setup.scene[setup.by].sheet, []
    in_use = None if setup.choices.fleeing or isinstance(view.action, Flee) else choices.weapon(setup)
    for weapon in sheet.attacks:
        summary, pick = (
            labels.weapon_summary(sheet, weapon),
            partial(controller.choose, choices.with_weapon(setup, weapon)),
        )
        text, look = (summary, Look.CHOSEN) if weapon == in_use else (weapon.name, Look.PLAIN)
        chips.append(Chip(text, pick, look, summary))
    return chips or [Chip(_("No attack on this sheet. Press E to add one."))]


def _switch_defence(view: View, controller: Controller) -> None:
    if view.setup and (action := composed(view)):
        other = Defence.PARRY if action.defence is Defence.DODGE else Defence.DODGE
        controller.choose(replace(view.setup.choices, defences=view.setup.choices.defences | {action.target: other}))


def _attack_chips(view: View, controller: Controller, setup: Setup, action: AttackAction) -> list[Chip]:
    def switch(text: str, on: object, switched: Choices) -> Chip:
        return Chip(text, partial(controller.choose, switched), Look.ACTIVE if on else Look.OFFERED)

    sheet, chosen, ask_motion = (
        setup.scene[setup.by].sheet,
        setup.choices,
        partial(questions.ask_motion, view, controller),
    )
    chips = [Chip(_("{speed} m/s").format(speed=show(action.speed)), ask_motion, Look.OFFERED, _("Speed"), "V")]
    if sheet.weapon(action.weapon).kind is not Kind.RANGED:
        metres = _("{distance} m").format(distance=show(action.distance))
        chips.append(Chip(metres, partial(ask_motion, "distance"), Look.OFFERED, _("Distance"), "D"))
    running = _("Running at {speed} m/s").format(speed=show(action.running)) if action.running else _("Running")
    template = _("{name} dodges") if action.defence is Defence.DODGE else _("{name} parries")
    defence = template.format(name=setup.scene[action.target].name)
    chips += (
        switch(running, action.running, replace(chosen, running=ZERO if action.running else sheet.speed)),
        switch(_("Back turned"), action.back_turned, replace(chosen, back_turned=not action.back_turned)),
        Chip(defence, partial(_switch_defence, view, controller), Look.OFFERED, _("Dodge or parry"), "P"),
    )
    for index, modifier in enumerate(chosen.modifiers):
        effects = modifier_effects({str(key): each for key, each in modifier.values.items()}, labels.modifier_labels())
        without = replace(chosen, modifiers=chosen.modifiers[:index] + chosen.modifiers[index + 1 :])
        text = f"{modifier.name}: {listed([*effects, _('this attack')])}  ×"
        chips.append(Chip(text, partial(controller.choose, without), Look.ACTIVE, _("Remove")))
    if view.amending:
        look = Look.OFFERED if action.overruled_damage is None else Look.ACTIVE
        chips.append(Chip(_("Overrule damage"), partial(questions.ask_damage, controller, setup), look))
    return chips


def option_chips(view: View, controller: Controller) -> list[Chip]:
    if (setup := view.setup) is None or view.result:
        return []
    if setup.choices.fleeing:
        switch = partial(controller.choose, replace(setup.choices, held=not setup.choices.held))
        return [Chip(_("Held or cornered"), switch, Look.ACTIVE if setup.choices.held else Look.OFFERED)]
    return _attack_chips(view, controller, setup, view.action) if isinstance(view.action, AttackAction) else []


def offer_chips(view: View, controller: Controller) -> list[Chip]:
    chips = []
    for offer in view.offers:
        fleeing, other = offer.choices.fleeing, view.now[offer.target]
        countering = _("{name} counters {other}") if other.mob else _("{name} counters")
        text = (_("{name} flees") if fleeing else countering).format(name=view.now[offer.by].name, other=other.name)
        key = "" if offer is not _offered(view, fleeing=fleeing) else " (F)" if fleeing else " (C)"
        chips.append(Chip(text + key, partial(_take, controller, offer), Look.ACTIVE))
    return chips


def choice_hint(view: View) -> str:
    parrying = isinstance(view.action, AttackAction) and view.action.defence is Defence.PARRY
    return _("or P to dodge") if parrying else _("or P to parry")


def with_modifier(view: View, name: str, values: Mapping[str, int]) -> Choices:
    assert view.setup is not None
    return choices.with_modifier(view.setup, convert({"name": name, "values": values}, Modifier))


def _offered(view: View, *, fleeing: bool) -> Offer[Choices] | None:
    return next((offer for offer in view.offers if offer.choices.fleeing == fleeing), None)


def _take(controller: Controller, offer: Offer[Choices]) -> None:
    controller.change_draft(transitions.take_offer, offer.by, offer.target, offer.choices)


def _counter(view: View, controller: Controller) -> None:
    if offer := _offered(view, fleeing=False):
        _take(controller, offer)


def _flee(view: View, controller: Controller) -> None:
    if offer := _offered(view, fleeing=True):
        _take(controller, offer)
    elif view.setup:
        controller.choose(replace(view.setup.choices, fleeing=not view.setup.choices.fleeing))


def _may_flee(view: View) -> bool:
    return bool(view.offers) or (
        view.setup is not None and view.setup.target != view.actor and not (view.amending or view.any_time)
    )


def _move(places: int, view: View, controller: Controller) -> None:
    controller.act(MoveInOrder(who=view.subjects[-1], places=places))


def commands() -> list[ViewCommand[View]]:
    return [
        ViewCommand(_("Counter"), _counter, "C", partial(_offered, fleeing=False)),
        ViewCommand(_("Flee"), _flee, "F", _may_flee),
        ViewCommand(_("Dodge or parry"), _switch_defence, "P", lambda view: view.result is None and composed(view)),
        ViewCommand(_("Speed…"), questions.ask_motion, "V", composed),
        ViewCommand(_("Distance…"), partial(questions.ask_motion, first="distance"), "D", composed),
        ViewCommand(_("Earlier in the order"), partial(_move, -1), "Alt+Up", lambda view: view.subjects),
        ViewCommand(_("Later in the order"), partial(_move, 1), "Alt+Down", lambda view: view.subjects),
    ]


def location_notes(view: View, who: int) -> Mapping[str, str]:
    return {}


def aimed_location(view: View) -> str | None:
    return view.action.location if isinstance(view.action, AttackAction) else None


def click_location(view: View, controller: Controller, location: str) -> None:
    if view.setup and (action := composed(view)) and action.target == view.shown:
        chosen = view.setup.choices
        controller.choose(replace(chosen, aims=chosen.aims | {action.target: location}))
    else:
        double_click_location(view, controller, location)


def double_click_location(view: View, controller: Controller, location: str) -> None:
    if view.shown is not None and not view.amending:
        controller.ask(questions.wound_question(view, controller, (view.shown,), "=", location))


def harm_question(view: View, controller: Controller, sign: str) -> Question:
    return questions.wound_question(
        view, controller, view.subjects, sign, None if sign == "-" else aimed_location(view)
    )
