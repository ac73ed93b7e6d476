"""This module is Combattimenti's `Composer`: the controls for preparing an attack, a counterattack or an escape."""

from collections.abc import Callable, Mapping
from functools import partial

from msgspec.structs import asdict

from core.base.codec import convert
from core.base.i18n import _, listed, pgettext
from core.base.numbers import show
from core.base.values import replace
from core.draft import transitions
from core.games.combattimenti import choices
from core.games.combattimenti.actions import (
    Action,
    AttackAction,
    ChangeWounds,
    Check,
    Flee,
    Grapple,
    Modifier,
    MoveInOrder,
    SetWorn,
)
from core.games.combattimenti.choices import Choices, Manoeuvre, Setup
from core.games.combattimenti.rules import attack
from core.games.combattimenti.scene import hold_on
from core.games.combattimenti.sheet import ZERO, Defence, Kind, Weapon
from core.games.combattimenti.text import labels
from core.games.combattimenti.text.weapons import gear_sentence
from core.model.choices import Offer
from core.session.commands.sheets import EditSheet
from core.session.commands.turns import GiveTurn, RollForRound
from core.simulation.samples import natural_attacks
from core.wording.phrases import modifier_effects, names_by_mob
from gui.controller import Controller
from gui.forms.popover import Question
from gui.games.combattimenti import manoeuvres, questions
from gui.games.combattimenti.questions import View, drafted_attack
from gui.games.combattimenti.wound_question import wound_question
from gui.games.composer import ViewCommand, empty_text, marked_empty, overrule_chip, with_useless_folded
from gui.widgets.button import Chip, Look, option, toggle

ask_check = questions.ask_check
manoeuvre_chips = manoeuvres.manoeuvre_chips


def position_chips(view: View, controller: Controller, who: int) -> list[Chip]:
    """Return the chips for a combatant's hold or gap, and one that takes each piece of gear off or puts it on."""
    combatant, chips = view.now[who], manoeuvres.position_chips(view, controller, who)
    for piece in combatant.sheet.gear:
        switch = partial(controller.act, SetWorn(wearer=who, gear=piece.id, worn=not piece.worn))
        does = _("Click to take it off") if piece.worn else _("Click to put it on")
        tip = f"{combatant.name} · {gear_sentence(piece, view.now.body(who))}\n{does}"
        chips.append(toggle(piece.name, switch, on=piece.worn, tip=tip))
    return chips


def verb(view: View) -> str:
    if isinstance(view.action, AttackAction):
        return _("Counter") if view.action.counter else _("Attack")
    if view.progress and view.progress.wanted:
        return _("Roll")
    return pgettext("pursuer", "Chase") if isinstance(view.action, Flee) and view.action.chasing else _("Confirm")


def hint(view: View) -> str:
    chosen = view.setup.choices if view.setup and not (view.action or view.result) else Choices()
    if chosen.fleeing:
        return _("Click whom they flee from.")
    if chosen.manoeuvre:
        return _("Click whom they chase.") if chosen.manoeuvre is Manoeuvre.CHASE else _("Click whom they grab.")
    return ""


def idle_chips(view: View, controller: Controller) -> list[Chip]:
    return []


def heading(view: View) -> str:
    if isinstance(view.action, Check):
        return _("check on {ability}").format(ability=labels.ability_label(view.action.ability))
    if isinstance(view.action, Flee):
        chasing = view.action.chasing
        return pgettext("between two names", "chases") if chasing else pgettext("between two names", "flees from")
    if isinstance(view.action, Grapple):
        freeing = view.action.breaking_free
        return pgettext("between two names", "struggles against") if freeing else pgettext("between two names", "grabs")
    return pgettext("between two names", "attacks")


def _weapon_in_use(setup: Setup) -> Weapon | None:
    return None if setup.choices.fleeing or setup.choices.manoeuvre else choices.weapon(setup)


def weapon_chips(view: View, controller: Controller) -> list[Chip]:
    if (setup := view.setup) is None or view.any_time:
        return []
    sheet, in_use = setup.scene[setup.by].sheet, _weapon_in_use(setup)

    def chip(weapon: Weapon) -> Chip:
        pick = partial(controller.choose, choices.with_weapon(setup, weapon))
        offered = option(weapon.name, pick, chosen=weapon == in_use, tip=labels.weapon_summary(sheet, weapon))
        return offered if sheet.can_pay(weapon.spend) else marked_empty(offered)

    chips = with_useless_folded(
        [chip(each) for each in sheet.attacks if not choices.is_useless(each)],
        [chip(each) for each in sheet.attacks if choices.is_useless(each)],
    )
    if not chips and (natural := natural_attacks(controller.game, sheet.body)):
        arm = partial(
            controller.do, EditSheet(setup.by, sheet, replace(sheet, attacks=convert(natural, tuple[Weapon, ...])))
        )
        return [Chip("+ " + listed(each.name for each in natural), arm, Look.ACTIVE, _("Puts them on the sheet"))]
    return chips or [Chip(_("No attack on this sheet. Press E to add one."))]


def weapon_details(view: View) -> str:
    if (setup := view.setup) is None or view.any_time or (weapon := _weapon_in_use(setup)) is None:
        return ""
    sheet = setup.scene[setup.by].sheet
    details = [
        *([] if sheet.can_pay(weapon.spend) else [empty_text(weapon.name)]),
        labels.weapon_summary(sheet, weapon),
    ]
    if running := setup.choices.running:
        details.append(_("Running at {speed} m/s").format(speed=show(running)))
    return " · ".join(details)


def _defend(view: View, controller: Controller, defence: Defence) -> None:
    if view.setup:
        chosen, action = view.setup.choices, drafted_attack(view)
        controller.choose(
            replace(chosen, defences=chosen.defences | {action.target: defence})
            if action
            else replace(chosen, defence=defence)
        )


def _switch_defence(view: View, controller: Controller) -> None:
    if action := drafted_attack(view):
        _defend(view, controller, Defence.PARRY if action.defence is Defence.DODGE else Defence.DODGE)


def skill_chips(view: View, controller: Controller) -> list[Chip]:
    """Return the chips for running, a turned back and the target's defence. A flight or a grab disables them."""
    if (setup := view.setup) is None or view.any_time:
        return []
    chosen, action = setup.choices, drafted_attack(view)
    back_turned = action.back_turned if action else bool(chosen.back_turned)
    defence = action.defence if action else chosen.defence
    run = replace(chosen, running=ZERO if chosen.running else setup.scene[setup.by].sheet.speed)
    tip = _("What the target does if a blow is slow enough. It stays their choice until you change it")
    chips = [
        toggle(_("Running"), partial(controller.choose, run), on=bool(chosen.running)),
        toggle(
            _("Back turned"), partial(controller.choose, replace(chosen, back_turned=not back_turned)), on=back_turned
        ),
        *(
            option(text, partial(_defend, view, controller, each), chosen=defence is each, tip=tip, key="P")
            for each, text in {Defence.DODGE: _("Target would dodge"), Defence.PARRY: _("would parry")}.items()
        ),
    ]
    if _weapon_in_use(setup) is None:
        return [chip._replace(run=None, look=Look.OFFERED) for chip in chips]
    return chips


def _attack_chips(view: View, controller: Controller, setup: Setup, action: AttackAction) -> list[Chip]:
    sheet, chosen = setup.scene[setup.by].sheet, setup.choices
    ask_motion = partial(questions.ask_motion, view, controller)
    chips = [Chip(_("{speed} m/s").format(speed=show(action.speed)), ask_motion, Look.OFFERED, _("Speed"), "V")]
    # A missile's distance changes only the wording, so it shows only once the GM has typed one.
    if sheet.weapon(action.weapon).kind is not Kind.RANGED or chosen.distance is not None:
        metres = _("{distance} m").format(distance=show(action.distance))
        chips.append(Chip(metres, partial(ask_motion, "distance"), Look.OFFERED, _("Distance"), "D"))
    if view.correcting:
        look = Look.OFFERED if action.overruled_damage is None else Look.ACTIVE
        chips.append(Chip(_("Overrule damage"), partial(questions.ask_damage, controller, setup), look))
    if not sheet.can_pay(sheet.weapon(action.weapon).spend):
        flipped = replace(chosen, overrule_cost=not chosen.overrule_cost)
        chips.append(overrule_chip(controller, _("Overrule cost"), flipped, is_on=chosen.overrule_cost))
    if limb := action.limb or attack.unbroken_limb(setup.scene, action):
        text = _("Use the other: {limb}").format(limb=setup.scene.body(setup.by).label_of(limb))
        use_it = None if action.limb else partial(controller.choose, replace(chosen, limb=limb))
        chips.append(Chip(text, use_it, Look.ACTIVE))
    for index, modifier in enumerate(chosen.modifiers):
        effects = modifier_effects({str(key): each for key, each in modifier.values.items()}, labels.modifier_labels())
        without = replace(chosen, modifiers=chosen.modifiers[:index] + chosen.modifiers[index + 1 :])
        text = f"{modifier.name}: {listed([*effects, _('this attack')])}  ×"
        chips.append(Chip(text, partial(controller.choose, without), Look.ACTIVE, _("Remove")))
    return chips


def option_chips(view: View, controller: Controller) -> list[Chip]:
    if (setup := view.setup) is None or view.result:
        return []
    if setup.choices.manoeuvre is Manoeuvre.GRAB and view.subjects:
        return [Chip(_("Hold or corner, with no roll…"), partial(manoeuvres.ask_hold, view, controller), Look.OFFERED)]
    if setup.choices.fleeing and (view.correcting or not hold_on(setup.scene, setup.by)):
        switch = partial(controller.choose, replace(setup.choices, held=not setup.choices.held))
        return [toggle(_("Held or cornered"), switch, on=setup.choices.held)]
    return _attack_chips(view, controller, setup, view.action) if isinstance(view.action, AttackAction) else []


def _starter_chips(view: View, controller: Controller) -> list[Chip]:
    """Return a chip for each combatant or mob that could take the fight's first turn.

    Combattimenti's own rules have no initiative: whoever attacks first starts.
    """
    scene = view.now
    groups = scene.by_mob(filter(scene.fighting, scene.fight.combatants))
    starters = (
        Chip(names_by_mob(scene[who] for who in members), partial(controller.do, GiveTurn(members[0])))
        for members in groups
    )
    return [
        Chip(_("Who starts?"), None, Look.ACTIVE, _("Pick one, or roll initiative, which is our ruling")),
        *starters,
    ]


def offer_chips(view: View, controller: Controller) -> list[Chip]:
    if (
        isinstance(view.command, RollForRound)
        and view.takes_dice
        and not (view.now.fight.round_state.order or view.correcting)
    ):
        return _starter_chips(view, controller)
    chips = []
    for offer in view.offers:
        fleeing, other = offer.choices.fleeing, view.now[offer.target]
        countering = _("{name} counters {other}") if other.mob else _("{name} counters")
        text = (_("{name} flees") if fleeing else countering).format(name=view.now[offer.by].name, other=other.name)
        key = "" if offer is not _first_offer(view, fleeing=fleeing) else "F" if fleeing else "C"
        chips.append(Chip(text, partial(_take, controller, offer), Look.ACTIVE, key=key, shows_key=True))
    return chips


def choice_hint(view: View) -> str:
    parrying = isinstance(view.action, AttackAction) and view.action.defence is Defence.PARRY
    return _("or P to dodge") if parrying else _("or P to parry")


def with_modifier(view: View, name: str, values: Mapping[str, int]) -> Choices:
    assert view.setup is not None
    return choices.with_modifier(view.setup, convert({"name": name, "values": values}, Modifier))


def _first_offer(view: View, *, fleeing: bool) -> Offer[Choices] | None:
    return next((offer for offer in view.offers if offer.choices.fleeing == fleeing), None)


def _take(controller: Controller, offer: Offer[Choices]) -> None:
    controller.change_draft(transitions.take_offer, offer.by, offer.target, offer.choices)


def _counter(view: View, controller: Controller) -> None:
    if offer := _first_offer(view, fleeing=False):
        _take(controller, offer)


def _flee(view: View, controller: Controller) -> None:
    if offer := _first_offer(view, fleeing=True):
        _take(controller, offer)
    else:
        manoeuvres.switch_flight(view, controller)


def _grapple(view: View, controller: Controller) -> None:
    manoeuvres.switch(Manoeuvre.BREAK_FREE if manoeuvres.is_held(view) else Manoeuvre.GRAB, view, controller)


def _move(places: int, view: View, controller: Controller) -> None:
    controller.act(MoveInOrder(who=view.subjects[-1], places=places))


def commands() -> list[ViewCommand[View]]:
    return [
        ViewCommand(_("Counter"), _counter, "C", partial(_first_offer, fleeing=False)),
        ViewCommand(_("Flee"), _flee, "F", lambda view: view.offers or manoeuvres.may_manoeuvre(view)),
        ViewCommand(_("Grab, or break free"), _grapple, "U", manoeuvres.may_manoeuvre),
        ViewCommand(
            pgettext("pursuer", "Chase"), partial(manoeuvres.switch, Manoeuvre.CHASE), "I", manoeuvres.may_chase
        ),
        ViewCommand(_("Hold or corner, with no roll…"), manoeuvres.ask_hold, "", lambda view: view.subjects),
        ViewCommand(
            _("Dodge or parry"), _switch_defence, "P", lambda view: view.result is None and drafted_attack(view)
        ),
        ViewCommand(_("Speed…"), questions.ask_motion, "V", drafted_attack),
        ViewCommand(_("Distance…"), partial(questions.ask_motion, first="distance"), "D", drafted_attack),
        ViewCommand(_("Earlier in the order"), partial(_move, -1), "Alt+Up", lambda view: view.subjects),
        ViewCommand(_("Later in the order"), partial(_move, 1), "Alt+Down", lambda view: view.subjects),
    ]


def location_notes(view: View, who: int) -> Mapping[str, str]:
    return {}


def aimed_location(view: View) -> str | None:
    return view.action.location if isinstance(view.action, AttackAction) else None


def aims_by_double_click() -> bool:
    return False


def click_location(view: View, controller: Controller, location: str) -> None:
    if view.setup and (action := drafted_attack(view)) and action.target == view.shown:
        chosen = view.setup.choices
        controller.choose(replace(chosen, aims=chosen.aims | {action.target: location}))
    else:
        double_click_location(view, controller, location)


def double_click_location(view: View, controller: Controller, location: str) -> None:
    if view.shown is not None and not view.correcting:
        controller.ask(wound_question(view, controller.act, (view.shown,), "=", location, controller.do))


def harm_question(view: View, controller: Controller, sign: str) -> Question:
    return wound_question(
        view, controller.act, view.subjects, sign, None if sign == "-" else aimed_location(view), controller.do
    )


def has_amending_question(action: object) -> bool:
    return isinstance(action, ChangeWounds | Check)


def amending_question(view: View, action: ChangeWounds | Check, submit: Callable[[Action], object]) -> Question:
    if isinstance(action, Check):
        return questions.check_question(view, action.who, submit)._replace(values=asdict(action))
    question = wound_question(view, submit, action.who, "=", action.location)
    return question._replace(values={"change": action.typed, "location": action.location})
