"""The controls for a Fanatic Blood attack or volley."""

from collections.abc import Mapping
from functools import partial

from core.codec import convert
from core.games.fanatic_blood import choices
from core.games.fanatic_blood.actions import AttackAction, Modifier, skill_modifier
from core.games.fanatic_blood.choices import Choices, Setup
from core.games.fanatic_blood.skill import Skill, Use
from core.games.fanatic_blood.text import labels
from core.i18n import _, ngettext, pgettext
from core.numbers import digits_label
from core.values import replace
from core.view_models import listed
from gui.controller import Controller
from gui.games.composer import ViewCommand
from gui.games.fanatic_blood import questions
from gui.games.fanatic_blood.questions import View, composed
from gui.widgets.chips import Chip, Look

harm_question = questions.harm_question


def verb(view: View) -> str:
    return _("Attack")


def heading(view: View) -> str:
    return pgettext("between two names", "attacks")


def weapon_chips(view: View, controller: Controller) -> list[Chip]:
    if (setup := view.setup) is None:
        return []
    shown = view.action if isinstance(view.action, AttackAction) and view.by == setup.by else None
    # Beside a volley's dice and odds, no weapon of the row is the one that they belong to.
    in_use = None if choices.volley(setup) or (shown and shown.volley) else choices.weapon(setup)
    chips = []
    for weapon in setup.scene[setup.by].sheet.weapons:
        summary, pick = labels.weapon_summary(weapon), partial(controller.choose, choices.with_weapon(setup, weapon))
        text, look = (summary, Look.CHOSEN) if weapon == in_use else (labels.weapon_label(weapon.name), Look.PLAIN)
        chips.append(Chip(text, pick, look, summary))
    return chips


def _skill_chip(view: View, controller: Controller, setup: Setup, skill: Skill) -> Chip:
    summary, modifier = labels.skill_summary(skill), skill_modifier(setup.by, skill)
    text, look = labels.skill_with_uses(skill), Look.OFFERED
    if skill.use is Use.BY_ITSELF:
        run = partial(questions.use_skill, view, controller, setup.by, skill)
    elif skill.use is Use.VOLLEY:
        run = partial(controller.choose, choices.switching_volley(setup, skill))
        if skill == choices.volley(setup):
            placed = sum((choices.placed(setup) or {}).values())
            template = _("{skill}: {placed} of {strikes} placed")
            text, look = template.format(skill=skill.name, placed=placed, strikes=skill.volley), Look.ACTIVE
    elif modifier in choices.modifiers(setup):
        text, look, run = summary, Look.ACTIVE, partial(controller.choose, choices.without_modifier(setup, modifier))
    else:
        run = partial(controller.choose, choices.with_modifier(setup, modifier))
    tip = f"{summary} ({labels.timing_labels()[skill.timing]})"
    return Chip(text, run if skill.usable or look is Look.ACTIVE else None, look, tip)


def _aim_chips(view: View, controller: Controller, setup: Setup, action: AttackAction) -> list[Chip]:
    chips, weapon, chosen = [], choices.weapon(setup), setup.choices
    if setup.target is not None and setup.target in action.targets:
        distance = choices.distance(setup, setup.target)
        squares = ngettext("{count} square", "{count} squares", distance).format(count=distance)
        chips.append(Chip(squares, partial(questions.ask_distance, view, controller), Look.OFFERED, _("Distance"), "D"))
    if not all(weapon.reaches(aim.distance) for aim in action.aims):
        overrule = partial(controller.choose, replace(chosen, overrule_range=not chosen.overrule_range))
        chips.append(Chip(_("Overrule range"), overrule, Look.ACTIVE if chosen.overrule_range else Look.WARNING))
    if weapon.strikes > 1 and not action.volley:
        strikes = ngettext("{count} strike", "{count} strikes", action.strikes).format(count=action.strikes)
        fewer = partial(controller.choose, replace(chosen, strikes=action.strikes - 1 or None))
        chips.append(Chip(strikes, fewer, Look.OFFERED, _("Click for one strike fewer")))
    if view.amending:
        look = Look.ACTIVE if chosen.overruled_damage else Look.OFFERED
        chips.append(Chip(_("Overrule damage"), partial(questions.ask_damage, controller, setup, action), look))
    return chips


def _modifier_chip(controller: Controller, setup: Setup, modifier: Modifier) -> Chip:
    lasts = _("strike {number}").format(number=modifier.strike) if modifier.strike else _("this attack")
    text = f"{modifier.name or _('modifier')}: {listed([*labels.effects(modifier), lasts])}  ×"
    return Chip(text, partial(controller.choose, choices.without_modifier(setup, modifier)), Look.ACTIVE, _("Remove"))


def option_chips(view: View, controller: Controller) -> list[Chip]:
    if (setup := view.setup) is None:
        return []
    in_hand = view.action if isinstance(view.action, AttackAction) and view.result is None else None
    chips = _aim_chips(view, controller, setup, in_hand) if in_hand else []
    chips += (
        _skill_chip(view, controller, setup, skill)
        for skill in setup.scene[setup.by].sheet.skills
        if skill.use is not Use.ON_A_STRIKE and not (skill.use is Use.BY_ITSELF and view.amending)
    )
    if called := setup.choices.location:
        locations = setup.scene.body(setup.by if setup.target is None else setup.target).locations
        text = _("Hit here: {location}").format(
            location=next((each.label for each in locations if each.id == called), called)
        )
        chips.append(
            Chip(
                f"{text}  ×",
                partial(controller.choose, replace(setup.choices, location=None)),
                Look.ACTIVE,
                _("Remove"),
            )
        )
    chips += (
        _modifier_chip(controller, setup, each) for each in choices.modifiers(setup) if each.strike or not each.skill
    )
    if in_hand:
        chips.append(
            Chip(_("+ Reaction"), partial(questions.ask_reaction, view, controller), Look.OFFERED, _("Reaction"), "R")
        )
    return chips


def offer_chips(view: View, controller: Controller) -> list[Chip]:
    return []


def choice_hint(view: View) -> str:
    return ""


def with_modifier(view: View, name: str, values: Mapping[str, int]) -> Choices:
    assert view.setup is not None
    return choices.with_modifier(view.setup, convert({"name": name, "values": values}, Modifier))


def commands() -> list[ViewCommand[View]]:
    return [
        ViewCommand(_("Reaction…"), questions.ask_reaction, "R", lambda view: view.action and view.result is None),
        ViewCommand(_("Distance…"), questions.ask_distance, "D", composed),
        ViewCommand(_("Long action…"), questions.ask_long_action, "L", lambda view: view.actor in view.now),
        ViewCommand(_("Initiative bonuses…"), questions.ask_bonuses, "", lambda view: view.now.fight.combatants),
    ]


def location_notes(view: View, who: int) -> Mapping[str, str]:
    scene = view.scene if view.action else view.body_scene
    return {
        location: digits_label(digits) or "–" for location, digits in choices.digits_on(scene, view.action, who).items()
    }


def aimed_location(view: View) -> str | None:
    return view.action.location if isinstance(view.action, AttackAction) else None


def click_location(view: View, controller: Controller, location: str) -> None:
    call = partial(double_click_location, view, controller, location) if composed(view) else None
    questions.ask_armour(view, controller, location, call)


def double_click_location(view: View, controller: Controller, location: str) -> None:
    if view.setup and composed(view):
        controller.choose(replace(view.setup.choices, location=location))
