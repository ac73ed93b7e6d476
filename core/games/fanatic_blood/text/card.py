"""This module words a Fanatic Blood sheet for a printed card, and an attack for the GM's table of odds."""

from core.base.i18n import _, listed, ngettext
from core.base.ids import find
from core.base.numbers import show
from core.games.fanatic_blood.actions import AttackAction
from core.games.fanatic_blood.keywords import Modifiable
from core.games.fanatic_blood.modifiers import standing_defences, standing_modifier, total
from core.games.fanatic_blood.scene import Scene
from core.games.fanatic_blood.sheet import USUAL_MOVE, Sheet
from core.games.fanatic_blood.skill import Skill
from core.games.fanatic_blood.text.effects import skill_sentence, weapon_sentence
from core.games.fanatic_blood.text.keywords import weapon_label
from core.model.actions import Action
from core.wording.phrases import score_with_base
from core.wording.sheet_text import Item, Part, SheetText


def _skill(sheet: Sheet, skill: Skill) -> Item:
    weapon = find((*sheet.attacks, sheet.unarmed), skill.attack)
    item = Item(skill.name, "\n".join(filter(None, [skill_sentence(skill, weapon.name if weapon else ""), skill.text])))
    return item.counting(skill.uses) if skill.uses else item


def sheet_text(scene: Scene, who: int) -> SheetText:
    sheet, standing = scene[who].sheet, standing_defences(scene[who])

    def defence(label: str, score: int, key: Modifiable) -> Item:
        return Item(label, score_with_base(score, total(standing, key)))

    move = USUAL_MOVE if sheet.move is None else sheet.move
    scores = [
        Item(_("Hit points"), show(sheet.hp)),
        defence(_("Evade, %"), sheet.evade, "evade"),
        defence(_("Parry, %"), sheet.parry, "parry"),
        defence(_("Parry armour"), sheet.parry_armour, "parry_armour"),
        defence(_("Resist, %"), sheet.resist, "resist"),
        Item(_("Quickness"), show(sheet.quickness)),
        Item(_("Intuition"), show(sheet.intuition)),
        Item(_("Size"), show(sheet.size)),
        Item(_("Move"), score_with_base(move, standing_modifier(scene[who], "move"))),
    ]
    abilities = [Item(name, show(score)) for name, score in sheet.abilities.items()]
    weapons = [*sheet.attacks, *([] if sheet.is_useless(sheet.unarmed) else [sheet.unarmed])]
    parts = [
        Part(_("Abilities"), [*abilities, *([Item(_("Awakened"))] if sheet.awakened else [])], is_brief=True),
        Part(_("Attacks"), [Item(weapon_label(each.name), weapon_sentence(each)) for each in weapons]),
        Part(_("Skills"), [_skill(sheet, each) for each in sheet.skills]),
    ]
    return SheetText(scores, parts)


def attack_in_brief(scene: Scene, attack: Action) -> str:
    assert isinstance(attack, AttackAction)
    weapon, strikes = weapon_label(scene[attack.by].sheet.weapon(attack.weapon).name), attack.aims[0].strikes
    names = " + ".join(dict.fromkeys([weapon, *(each.name for each in attack.modifiers if each.name)]))
    several = ngettext("{count} strike", "{count} strikes", strikes).format(count=strikes)
    return listed([names, several]) if strikes > 1 else names
