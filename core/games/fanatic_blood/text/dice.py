"""This module writes the captions of Fanatic Blood's dice, and the chances of a check or a skill."""

from collections.abc import Sequence

from core.base.i18n import _, listed
from core.base.numbers import show, show_chance, show_term
from core.dice.steps import Ask, Die
from core.games.fanatic_blood.actions import Action, AttackAction, Check, UseSkill
from core.games.fanatic_blood.effects import Cure, Heal, Inflict, TargetEffect
from core.games.fanatic_blood.events import Result
from core.games.fanatic_blood.rules import strike
from core.games.fanatic_blood.rules.checks import CheckDie, dice_for
from core.games.fanatic_blood.rules.declaration import attacking_skill
from core.games.fanatic_blood.rules.initiative import SideDie, WinnersChoice
from core.games.fanatic_blood.rules.resisting import Resistance, ResistDie
from core.games.fanatic_blood.rules.skill_use import effects_on
from core.games.fanatic_blood.rules.strike import StrikeDie, defends
from core.games.fanatic_blood.scene import Scene
from core.games.fanatic_blood.text.keywords import ability_label, result_labels, weapon_label
from core.model.sheets import side_label
from core.wording.phrases import check_chances, check_result_word
from core.wording.view_models import Caption, TargetChances, Tone


def _strike_verdict(die: StrikeDie, face: int) -> tuple[str, Tone]:
    result, unsettled = strike.judged(die, face)
    label = result_labels()[result]
    landing = strike.landing_of(die.plan, face if die.purpose == "attack" else die.attack_roll, result)
    if landing is None:
        return label, Tone.NOTABLE if result is Result.FUMBLE else Tone.QUIET
    place = die.plan.body.label_of(landing.location)
    if unsettled:
        return listed([label, place]), Tone.PLAIN
    damage = landing.damage if die.overruled_damage is None else die.overruled_damage
    return _("{result}: {damage}, {location}").format(result=label, damage=damage, location=place), Tone.HARM


def _strike_caption(die: StrikeDie, face: int | None, scene: Scene) -> Caption:
    terms = die.plan.terms
    owner = scene[die.owner].name
    if die.purpose == "attack":
        purpose = _("Attack ≤ {target}").format(target=show(terms.hit_target))
    elif die.purpose == "resist":
        purpose = _("Resist ≤ {target}").format(target=show(terms.resist_target))
    elif terms.covered is not None:
        purpose = _("Covering: parry ≤ {parry}").format(parry=show(terms.parry_target))
    elif terms.parry_target > terms.evade_target:
        purpose = _("Evade ≤ {evade}, parry ≤ {parry}").format(
            evade=show(terms.evade_target), parry=show(terms.parry_target)
        )
    else:
        purpose = _("Evade ≤ {evade}").format(evade=show(terms.evade_target))
    if die.purpose == "attack" and die.part and die.plan.number == terms.evade_divisor == 1:
        owner = _("{attacker} attacks {target}").format(attacker=owner, target=scene[terms.target].name)
    elif die.purpose == "attack" and (die.part or die.plan.in_volley or terms.covered is not None):
        template = _("{name}, strike {number} on {target}")
        owner = template.format(name=owner, number=die.plan.number, target=scene[terms.target].name)
    elif die.purpose == "attack" and (die.plan.number > 1 or terms.evade_divisor > 1):
        owner = _("{name}, strike {number}").format(name=owner, number=die.plan.number)
    return Caption(owner, purpose) if face is None else Caption(owner, purpose, *_strike_verdict(die, face))


def die_caption(ask: Ask, face: int | None, scene: Scene) -> Caption:
    match ask:
        case StrikeDie():
            return _strike_caption(ask, face, scene)
        case SideDie():
            purpose = _("Tie: roll again") if ask.after_tie else _("Initiative")
            total = f"{face} {show_term(ask.bonus)} = {show(face + ask.bonus)}" if face and ask.bonus else ""
            return Caption(side_label(ask.side), purpose, total)
        case WinnersChoice():
            return Caption(side_label(ask.side), _("Wins initiative"), options=(_("Go first"), _("Go second")))
        case ResistDie():
            purpose = _("Resist {status} ≤ {target}").format(status=ask.status, target=show(ask.target))
            if face is None:
                return Caption(scene[ask.who].name, purpose)
            if defends(face, ask.target, scene.rules):
                return Caption(scene[ask.who].name, purpose, result_labels()[Result.RESISTED], Tone.GOOD)
            borne = any(each.name == ask.status for each in scene[ask.who].statuses)
            template = _("{status} persists") if borne else _("{status} takes hold")
            return Caption(scene[ask.who].name, purpose, template.format(status=ask.status), Tone.HARM)
        case CheckDie():
            worded = Caption(scene[ask.who].name, f"{ability_label(ask.ability)} ≤ {show(ask.target)}")
            return worded if face is None else Caption(*worded[:2], *check_result_word(success=ask.succeeds(face)))
    raise TypeError(ask)


def weapon_name(scene: Scene, attack: Action) -> str:
    return weapon_label(scene[attack.by].sheet.weapon(attack.weapon).name) if isinstance(attack, AttackAction) else ""


def name_of_what_is_used(scene: Scene, action: Action) -> str:
    if isinstance(action, UseSkill):
        return scene[action.by].sheet.skill(action.skill).name
    skill = attacking_skill(scene, action) if isinstance(action, AttackAction) else None
    return skill.name if skill else weapon_name(scene, action)


def _strike_call(die: StrikeDie, name: str) -> str:
    terms = die.plan.terms
    if die.purpose == "attack":
        return _("{name}, roll to attack: {target} or under").format(name=name, target=show(terms.hit_target))
    if die.purpose == "resist":
        return _("{name}, roll to resist: {target} or under").format(name=name, target=show(terms.resist_target))
    evade, parry = show(terms.evade_target), show(terms.parry_target)
    if terms.covered is not None:
        return _("{name}, roll to parry: {target} or under").format(name=name, target=parry)
    if terms.parry_target > terms.evade_target:
        template = _("{name}, roll to evade: {target} or under, {parry} to parry")
        return template.format(name=name, target=evade, parry=parry)
    return _("{name}, roll to evade: {target} or under").format(name=name, target=evade)


def call_for(die: Die, name: str, seen: Scene) -> str:
    match die:
        case StrikeDie():
            return _strike_call(die, name)
        case ResistDie() if any(each.name == die.status for each in seen[die.who].statuses):
            template = _("{name}, roll to resist {status}: {target} or under")
            return template.format(name=name, status=die.status, target=show(die.target))
        case ResistDie():
            return _("{name}, roll to resist: {target} or under").format(name=name, target=show(die.target))
        case CheckDie():
            template = _("{name}, roll for {ability}: {target} or under")
            return template.format(name=name, ability=ability_label(die.ability), target=show(die.target))
    # While the players see only one side, a call for initiative would tell them that there is another.
    return _("{name}, roll a D10 for initiative").format(name=name) if seen.is_contested else ""


def _skill_chances(scene: Scene, effects: Sequence[TargetEffect], who: int) -> TargetChances:
    sheet, figures = scene[who].sheet, []
    for effect in effects_on(scene, who, effects):
        match effect:
            case Heal():
                before, sheet = sheet, sheet.healed(effect.amount)
                figures.append((f"{show(before.hp_left)} → {show(sheet.hp_left)}", _("hit points")))
            case Cure():
                lifted = listed(each.name for each in scene[who].statuses if effect.lifts(each))
                figures.append((lifted, _("cured")) if lifted else ("", _("nothing to cure")))
            case Inflict():
                chance = Resistance.of(scene, who).chance_to_take(effect.status)
                figures.append((show_chance(chance), _("{status} takes hold").format(status=effect.status.name)))
    return TargetChances(sheet.name, figures or [("", _("down, so it has no effect"))] * bool(effects))


def target_chances(scene: Scene, action: Action) -> list[TargetChances]:
    if isinstance(action, Check):
        return [check_chances(scene[die.who].name, die.chance) for die in dice_for(scene, action)]
    if isinstance(action, UseSkill):
        effects = scene[action.by].sheet.skill(action.skill).effects_by_itself
        return [_skill_chances(scene, effects, who) for who in action.on]
    return []
