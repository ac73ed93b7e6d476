"""This module words a Combattimenti sheet for a printed card, and an attack for the GM's table of odds."""

from core.base.i18n import _, listed
from core.base.numbers import show, show_signed
from core.games.combattimenti.actions import AttackAction
from core.games.combattimenti.scene import Scene
from core.games.combattimenti.sheet import Sheet, Weapon
from core.games.combattimenti.text.labels import ability_label, defence_labels, kind_labels
from core.games.combattimenti.text.weapons import gear_sentence, weapon_sentence
from core.model.actions import Action
from core.wording.phrases import score_with_base
from core.wording.sheet_text import Item, Part, SheetText


def _weapon(sheet: Sheet, weapon: Weapon) -> Item:
    parts = [weapon_sentence(weapon, sheet.skills)]
    parts += [_("precision {bonus}").format(bonus=show_signed(weapon.bonus))] if weapon.bonus else []
    # The unarmed skill is named for its kind of attack.
    parts += [] if weapon.skill == weapon.kind.value else [kind_labels()[weapon.kind]]
    return Item(weapon.name, " · ".join(parts))


def sheet_text(scene: Scene, who: int) -> SheetText:
    sheet = scene[who].sheet
    scores = [
        Item(_("Reflexes"), score_with_base(sheet.reflexes, sheet.gear_modifier("reflexes"))),
        Item(_("Agility"), show(sheet.agility)),
        Item(_("Constitution"), show(sheet.constitution)),
        Item(_("Toughness"), score_with_base(sheet.toughness, sheet.gear_modifier("toughness"))),
        Item(_("Movement, m/s"), show(sheet.speed)),
        Item(_("Given the choice"), defence_labels()[sheet.defence]),
    ]
    skills = [Item(ability_label(name), show(score)) for name, score in sheet.skills.items()]
    parts = [
        Part(_("Attacks"), [_weapon(sheet, each) for each in sheet.attacks]),
        Part(_("Skills"), skills, is_brief=True),
        Part(_("Gear"), [Item(each.name, gear_sentence(each, scene.body(who))) for each in sheet.gear]),
    ]
    return SheetText(scores, parts)


def attack_in_brief(scene: Scene, attack: Action) -> str:
    assert isinstance(attack, AttackAction)
    weapon = scene[attack.by].sheet.weapon(attack.weapon)
    return listed([weapon.name, scene.body(attack.target).label_of(attack.location)])
