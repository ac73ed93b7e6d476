"""This module is Fanatic Blood's `Composer`: the controls for preparing an attack, a volley, a skill or a check."""

from collections.abc import Mapping
from functools import partial

from core.base.codec import convert
from core.base.i18n import _, listed, ngettext, pgettext
from core.base.numbers import digits_label
from core.base.values import replace
from core.draft.view import NextStep
from core.games.fanatic_blood import choices, choosing, on_map
from core.games.fanatic_blood.actions import AttackAction, Check, UseSkill
from core.games.fanatic_blood.choices import Choices, Setup
from core.games.fanatic_blood.effects import Cover
from core.games.fanatic_blood.modifiers import Modifier
from core.games.fanatic_blood.rules import declaration
from core.games.fanatic_blood.skill import Use
from core.games.fanatic_blood.text import effects, keywords
from core.wording.phrases import squares_text
from gui.controller import Controller
from gui.games.composer import ViewCommand, overrule_chip
from gui.games.fanatic_blood import questions, weapon_row
from gui.games.fanatic_blood import skill_chips as skills
from gui.games.fanatic_blood.questions import View, drafted_attack
from gui.widgets.button import Chip, Look, toggle

harm_question = questions.harm_question
ask_check = questions.ask_check
has_amending_question = questions.has_amending_question
amending_question = questions.amending_question
weapon_chips = weapon_row.weapon_chips
weapon_details = weapon_row.weapon_details
skill_chips = skills.skill_chips


def verb(view: View) -> str:
    if isinstance(view.action, Check):
        return _("Roll")
    return _("Use") if view.any_time else _("Attack")


def heading(view: View) -> str:
    match view.action:
        case Check():
            return _("check on {ability}").format(ability=keywords.ability_label(view.action.ability))
        case UseSkill(by=by, skill=skill, on=on):
            template = _("uses {skill}") if on == (by,) else pgettext("between two names", "uses {skill} on")
            return template.format(skill=view.scene[by].sheet.skill(skill).name)
    return pgettext("between two names", "attacks")


def hint(view: View) -> str:
    if (setup := view.setup) is None or view.rerun:
        return ""
    if view.action and view.takes_dice and not view.correcting and (unfinished := choosing.why_unfinished(setup)):
        return unfinished
    # Under the result of a roll such as the round's, the turn has yet to begin and the hints apply.
    if (view.action or view.can_resume) if view.result else view.dice.touched:
        return ""
    skill = choices.picked_skill(setup)
    if not view.action and (empty := weapon_row.empty_attack(view, setup)) and view.next_step is NextStep.PICK_TARGET:
        return _("{attack} is empty. Pick another attack.").format(attack=empty)
    if on_map.aims_an_area(setup) and not view.action:
        return _("Click the map to aim it, or press J and use the arrows.")
    if skill and (skill.area or skill.everyone) and not view.action:
        return _("Click each one that it catches, or use the arrows and Space. A second click takes them off.")
    if skill and skill.use is Use.BY_ITSELF and not (view.progress and view.progress.wanted):
        return _("Click whom it is for, then Enter. Ctrl-click picks several, and Esc puts it away.")
    if setup.target != setup.by and choices.awaits_help_or_weapon(setup):
        return _("They are on the same side. Pick a skill for them, or a weapon to attack them.")
    return ""


def manoeuvre_chips(view: View, controller: Controller) -> list[Chip]:
    return []


def position_chips(view: View, controller: Controller, who: int) -> list[Chip]:
    return []


def _distance_chip(view: View, controller: Controller, setup: Setup, action: AttackAction, target: int) -> Chip:
    aim, ask = choices.aim(setup, target), partial(questions.ask_distance, view, controller)
    squares, measured = squares_text(aim.distance), choices.measured(setup, target)
    aims = action.aims if view.placed else [aim]
    if len({each.distance for each in aims}) > 1:
        squares = f"{min(each.distance for each in aims)}–{squares_text(max(each.distance for each in aims))}"
    if any(choosing.is_distance_guessed(setup.scene, action, each) for each in aims):
        return Chip(_("{squares}? A guess").format(squares=squares), ask, Look.WARNING, _("Distance"), "D")
    if measured not in (None, aim.distance):
        return Chip(_("{squares}, as typed").format(squares=squares), ask, Look.ACTIVE, _("Distance"), "D")
    return Chip(squares, ask, Look.OFFERED, _("Distance"), "D")


def _aim_chips(view: View, controller: Controller, setup: Setup, action: AttackAction) -> list[Chip]:
    chips, weapon, chosen = [], choices.weapon(setup), setup.choices
    if setup.target is not None and setup.target in action.targets:
        chips.append(_distance_chip(view, controller, setup, action, setup.target))
    if weapon.strikes > 1 and not action.volley:
        strikes = ngettext("{count} strike", "{count} strikes", action.strikes).format(count=action.strikes)
        fewer = partial(controller.choose, replace(chosen, strikes=action.strikes - 1 or None))
        chips.append(Chip(strikes, fewer, Look.OFFERED, _("Click for one strike fewer")))
    if view.correcting:
        look = Look.ACTIVE if chosen.overruled_damage else Look.OFFERED
        chips.append(Chip(_("Overrule damage"), partial(questions.ask_damage, controller, setup, action), look))
    if any(declaration.range_faults(setup.scene, each) for each in questions.attacks_shown(view)):
        flipped = replace(chosen, overrule_range=not chosen.overrule_range)
        chips.append(overrule_chip(controller, _("Overrule range"), flipped, is_on=chosen.overrule_range))
    if any(choices.is_empty(questions.setup_of(view, each)) for each in questions.attacks_shown(view)):
        flipped = replace(chosen, overrule_cost=not chosen.overrule_cost)
        chips.append(overrule_chip(controller, _("Overrule cost"), flipped, is_on=chosen.overrule_cost))
    return chips


def _modifier_chip(view: View, controller: Controller, setup: Setup, modifier: Modifier) -> Chip:
    lasts = _("strike {number}").format(number=modifier.strike) if modifier.strike else _("this attack")
    if modifier.strike and view.mob_attacks:
        lasts = listed([setup.scene[setup.by].name, *([lasts] if choices.weapon(setup).strikes > 1 else [])])
    if modifier.skill and (skill := declaration.skill_behind(setup.scene, modifier)):
        name = f"{setup.scene[modifier.skill.owner].name} · {skill.name}"
        does = [] if skill.has(Cover) else [effects.skill_effects(skill)]
    else:
        name, does = modifier.name or _("modifier"), [effects.modifier_text(modifier)]
    remove = partial(controller.choose, choosing.without_modifier(setup, modifier))
    return Chip(f"{name}: {listed([*does, lasts])}  ×", remove, Look.ACTIVE, _("Remove"))


def _modifier_chips(view: View, controller: Controller, setup: Setup) -> list[Chip]:
    """Return a chip for each typed modifier and each chosen reaction in a Fanatic Blood attack or mob attack.

    A click on a chip removes that modifier or reaction.
    """
    typed = [(setup, each) for each in choices.modifiers(setup) if not (each.strike or each.skill)]
    setups = [questions.setup_of(view, each) for each in questions.attacks_shown(view)] or [setup]
    reactions = [(its, each) for its in setups for each in choices.modifiers(its) if each.strike]
    return [_modifier_chip(view, controller, *each) for each in typed + reactions]


def idle_chips(view: View, controller: Controller) -> list[Chip]:
    user = view.by if view.by in view.now else view.shown
    if user is None:
        return []
    usable = (each for each in view.now[user].sheet.skills if each.use is Use.BY_ITSELF)
    return [skills.by_itself_chip(view, controller, user, skill) for skill in usable]


def option_chips(view: View, controller: Controller) -> list[Chip]:
    if (setup := view.setup) is None or setup.choices.check:
        return []
    attack = view.action if isinstance(view.action, AttackAction) and view.result is None else None
    chips = skills.everyone_chips(controller, setup) if view.result is None else []
    if attack and choosing.may_fall_short(setup) and not view.correcting:
        switch = partial(controller.choose, choosing.with_fewer_toggled(setup))
        tip = _("Lets the volley go with only the strikes that are placed")
        chips.append(toggle(_("Fire fewer"), switch, on=bool(setup.choices.strikes), tip=tip))
    if attack:
        react = partial(questions.ask_reaction, view, controller)
        chips.append(Chip(_("+ Reaction"), react, Look.OFFERED, _("Reaction"), "R"))
        chips += _aim_chips(view, controller, setup, attack)
        chips += () if view.fault else skills.passive_chips(view, attack)
    if called := setup.choices.location:
        body = setup.scene.body(setup.by if setup.target is None else setup.target)
        text = _("Hit here: {location}").format(location=body.label_of(called))
        chips.append(
            Chip(
                f"{text}  ×",
                partial(controller.choose, replace(setup.choices, location=None)),
                Look.ACTIVE,
                _("Remove"),
            )
        )
    return chips + _modifier_chips(view, controller, setup)


def offer_chips(view: View, controller: Controller) -> list[Chip]:
    if view.setup and isinstance(view.action, AttackAction) and view.takes_dice:
        return skills.reaction_chips(view, controller)
    return []


def choice_hint(view: View) -> str:
    return ""


def with_modifier(view: View, name: str, values: Mapping[str, int]) -> Choices:
    assert view.setup is not None
    return choosing.with_modifier(view.setup, convert({"name": name, "values": values}, Modifier))


def commands() -> list[ViewCommand[View]]:
    return [
        ViewCommand(
            _("Reaction…"), questions.ask_reaction, "R", lambda view: view.result is None and drafted_attack(view)
        ),
        ViewCommand(_("Distance…"), questions.ask_distance, "D", drafted_attack),
        ViewCommand(
            _("Long action…"),
            questions.ask_long_action,
            "L",
            lambda view: view.actor in view.now and not view.correcting,
        ),
        ViewCommand(_("Initiative bonuses…"), questions.ask_bonuses, "", lambda view: view.now.fight.combatants),
    ]


def location_notes(view: View, who: int) -> Mapping[str, str]:
    # The result that is shown may date from before this combatant joined the fight.
    scene, action = (view.scene, view.action) if view.action and who in view.scene else (view.now, None)
    return {
        location: digits_label(digits) for location, digits in choices.digits_by_location(scene, action, who).items()
    }


def aimed_location(view: View) -> str | None:
    return view.action.location if isinstance(view.action, AttackAction) else None


def aims_by_double_click() -> bool:
    return True


def click_location(view: View, controller: Controller, location: str) -> None:
    call = partial(double_click_location, view, controller, location) if drafted_attack(view) else None
    if not view.correcting:
        questions.ask_armour(view, controller, location, call)
    elif call:
        # During a correction the body is shown as it was at an earlier moment, so its armour cannot be edited.
        controller.tell(_("A double click makes the blow land there."), "accent")


def double_click_location(view: View, controller: Controller, location: str) -> None:
    if view.setup and drafted_attack(view):
        controller.choose(replace(view.setup.choices, location=location))
