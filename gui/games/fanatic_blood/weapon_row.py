"""This module makes the row of all that a Fanatic Blood combatant can attack with, and words what is chosen in it."""

from collections.abc import Iterator

from core.base.i18n import _
from core.games.fanatic_blood import choices, choosing
from core.games.fanatic_blood.actions import AttackAction, UseSkill
from core.games.fanatic_blood.choices import Setup
from core.games.fanatic_blood.skill import Skill, Use
from core.games.fanatic_blood.text import effects, keywords, labels
from core.games.fanatic_blood.weapon import Weapon
from gui.controller import Controller
from gui.games.fanatic_blood.questions import View
from gui.games.fanatic_blood.skill_chips import offered_chip, skill_label, skill_tip
from gui.widgets.button import Chip, option


def _weapon_in_use(view: View, setup: Setup) -> Weapon | None:
    shown = view.action if isinstance(view.action, AttackAction) and view.by == setup.by else None
    # No weapon is marked as chosen beside a finished volley or an amended skill, whose dice and odds are no weapon's.
    elsewhere = (shown and shown.volley and view.result) or (view.correcting and isinstance(view.action, UseSkill))
    return None if elsewhere or view.any_time or choices.awaits_help_or_weapon(setup) else choices.weapon(setup)


def _weapon_chip(controller: Controller, setup: Setup, weapon: Weapon, *, chosen: bool) -> Chip:
    sheet = choices.sheet_of(setup)
    owner = sheet.skill_owning(weapon)
    name = labels.skill_with_uses(owner) if owner else keywords.weapon_label(weapon.name)
    tip = skill_tip(sheet, owner) if owner else effects.weapon_sentence(weapon)
    return option(name, lambda: controller.choose(choosing.with_weapon(setup, weapon)), chosen=chosen, tip=tip)


def _attacking_skill_chip(view: View, controller: Controller, setup: Setup, skill: Skill) -> Chip:
    def switch() -> None:
        controller.choose(choosing.with_skill_toggled(setup, skill, view.draft.selected))

    sheet, chosen = choices.sheet_of(setup), skill == choices.picked_skill(setup)
    if chosen or sheet.can_use(skill):
        return option(skill_label(skill), switch, chosen=chosen, tip=skill_tip(sheet, skill))
    return offered_chip(controller, sheet, skill, switch)._replace(checked=False)


def weapon_chips(view: View, controller: Controller) -> list[Chip]:
    if (setup := view.setup) is None or view.any_time:
        return []
    sheet, in_use = choices.sheet_of(setup), _weapon_in_use(view, setup)
    attacking = (each for each in sheet.skills if each.use is Use.AS_AN_ATTACK and (each.is_volley or not each.weapon))
    return [
        *(_weapon_chip(controller, setup, each, chosen=each == in_use) for each in sheet.weapons),
        *(_attacking_skill_chip(view, controller, setup, each) for each in attacking),
    ]


def _details(view: View, setup: Setup) -> Iterator[str]:
    sheet, skill = choices.sheet_of(setup), choices.picked_skill(setup)
    if skill and skill.volley and view.placed is not None:
        template = _("{skill}: {placed} of {strikes} placed")
        yield template.format(skill=skill.name, placed=sum(view.placed.values()), strikes=skill.volley)
    if weapon := _weapon_in_use(view, setup):
        yield labels.weapon_summary(weapon)
    added = (sheet.skill(each.skill.id) for each in choices.modifiers(setup) if each.skill and not each.strike)
    for each in filter(None, (skill, *added)):
        if does := effects.skill_effects(each):
            yield f"{each.name}: {does}"


def weapon_details(view: View) -> str:
    return " · ".join(_details(view, view.setup)) if view.setup and not view.setup.choices.check else ""
