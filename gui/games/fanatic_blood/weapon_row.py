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
from gui.games.composer import empty_text, marked_empty, with_useless_folded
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
    chip = option(name, lambda: controller.choose(choosing.with_weapon(setup, weapon)), chosen=chosen, tip=tip)
    return chip if sheet.can_wield(weapon) else marked_empty(chip)


def _attacking_skill_chip(view: View, controller: Controller, setup: Setup, skill: Skill) -> Chip:
    def switch() -> None:
        controller.choose(choosing.with_skill_toggled(setup, skill, view.draft.selected))

    sheet, chosen = choices.sheet_of(setup), skill == choices.picked_skill(setup)
    if not (chosen or sheet.can_use(skill)):
        return offered_chip(controller, sheet, skill, switch)._replace(checked=False)
    chip = option(skill_label(skill), switch, chosen=chosen, tip=skill_tip(sheet, skill))
    return chip if sheet.can_attack_with(skill) else marked_empty(chip)


def weapon_chips(view: View, controller: Controller) -> list[Chip]:
    if (setup := view.setup) is None or view.any_time:
        return []
    sheet, in_use = choices.sheet_of(setup), _weapon_in_use(view, setup)
    attacking = (each for each in sheet.skills if each.use is Use.AS_AN_ATTACK and (each.is_volley or not each.weapon))
    weapons = [(_weapon_chip(controller, setup, each, chosen=each == in_use), each) for each in sheet.weapons]
    return with_useless_folded(
        [
            *(chip for chip, weapon in weapons if not sheet.is_useless(weapon)),
            *(_attacking_skill_chip(view, controller, setup, each) for each in attacking),
        ],
        [chip for chip, weapon in weapons if sheet.is_useless(weapon)],
    )


def empty_attack(view: View, setup: Setup) -> str:
    """Return the name of the chosen weapon or skill if its ammunition or uses are spent, or "" if it can be used."""
    if (weapon := _weapon_in_use(view, setup)) is None or not choices.is_empty(setup):
        return ""
    skill = choices.picked_skill(setup)
    return skill.name if skill and not choices.sheet_of(setup).can_attack_with(skill) else weapon.name


def _spent_volley(setup: Setup) -> str:
    """Return the name of the volley that was used last if it has run out and a weapon has taken its place, or ""."""
    last, unpicked = choices.last_used_skill(setup), setup.choices.weapon is None and setup.choices.skill is None
    return (
        last.name if unpicked and last and last.is_volley and not choices.sheet_of(setup).can_attack_with(last) else ""
    )


def _details(view: View, setup: Setup) -> Iterator[str]:
    sheet, skill = choices.sheet_of(setup), choices.picked_skill(setup)
    if empty := empty_attack(view, setup) or _spent_volley(setup):
        yield empty_text(empty)
    weapon, placed = _weapon_in_use(view, setup), choices.placed_strikes(setup)
    if weapon and skill and skill.volley and placed is not None:
        template = _("{skill}: {placed} of {strikes} placed")
        yield template.format(skill=skill.name, placed=sum(placed.values()), strikes=skill.volley)
        yield effects.weapon_figures(weapon) if skill.weapon else labels.weapon_summary(weapon)
    elif weapon:
        yield labels.weapon_summary(weapon)
    added = (sheet.skill(each.skill.id) for each in choices.modifiers(setup) if each.skill and not each.strike)
    for each in filter(None, (skill, *added)):
        if does := effects.skill_effects(each):
            yield f"{each.name}: {does}"


def weapon_details(view: View) -> str:
    return " · ".join(_details(view, view.setup)) if view.setup and not view.setup.choices.check else ""
