"""This module describes each skill, weapon and status in one line that says what it does."""

from collections.abc import Iterable, Mapping

from core.base.i18n import _, listed, ngettext, pgettext
from core.base.numbers import show
from core.games.fanatic_blood.effects import Cover, Cure, Drain, Effect, Heal, Inflict, Refill, When
from core.games.fanatic_blood.modifiers import Modifier
from core.games.fanatic_blood.skill import Affects, Skill, Use
from core.games.fanatic_blood.status import Status
from core.games.fanatic_blood.strike_effects import ElementOf, GrantElement, Modify, Only, Pierce
from core.games.fanatic_blood.text.keywords import (
    cannot_labels,
    element_labels,
    kind_labels,
    modifier_labels,
    shape_labels,
    timing_labels,
    weapon_label,
)
from core.games.fanatic_blood.weapon import Range, Weapon
from core.wording.phrases import cost_text, ends_when_hurt_text, modifier_effects, rounds_text


def _joined(parts: Iterable[str]) -> str:
    return " · ".join(filter(None, parts))


def condition_text(only: Only) -> str:
    parts = [_("only if the attack is {kind}").format(kind=kind_labels()[only.kind])] if only.kind else []
    if only.target_has:
        parts.append(_("only if the target has {status}").format(status=only.target_has))
    return listed(parts)


def _scores(values: Mapping[str, int]) -> list[str]:
    return modifier_effects({score: amount for score, amount in values.items() if amount}, modifier_labels())


def _pierce(percent: int) -> str:
    return _("ignores armour") if percent == 100 else _("ignores {percent}% of armour").format(percent=percent)


def _element(effect: GrantElement) -> str:
    template = _("body of {element}") if effect.of is ElementOf.BODY else _("attacks with {element}")
    return template.format(element=element_labels()[effect.element])


def status_effects(status: Status) -> list[str]:
    found = [_("strength {strength}").format(strength=status.strength)] if status.strength else []
    if status.damage:
        template = _("{damage} damage a round") if status.damage > 0 else _("heals {damage} a round")
        found.append(template.format(damage=abs(status.damage)))
    found += (*(cannot_labels()[each] for each in status.cannot), *map(effect_text, status.strike_effects))
    found += [_("for the next attack")] if status.once else []
    return [*found, ends_when_hurt_text()] if status.ends_when_hurt else found


def status_text(status: Status) -> str:
    details = listed([*status_effects(status), *([rounds_text(status.rounds)] if status.rounds else [])])
    return _("{name} ({details})").format(name=status.name, details=details) if details else status.name


def effect_text(effect: Effect) -> str:
    match effect:
        case Inflict():
            template = _("if it hurts, {status}") if effect.when is When.HURTS else _("gives {status}")
            return template.format(status=status_text(effect.status))
        case Drain():
            return _("drains {percent}% of the damage").format(percent=effect.percent)
        case Heal():
            return _("heals {amount}").format(amount=effect.amount)
        case Cure():
            return _("cures {status}").format(status=effect.status) if effect.status else _("cures every bad status")
        case Cover():
            return _("takes a strike for one of their side")
        case Refill():
            template = _("fills {counter}") if effect.amount is None else _("adds {amount} to {counter}")
            return template.format(counter=effect.counter, amount=effect.amount)
        case Modify():
            text = listed(_scores({str(score): amount for score, amount in effect.modifiers.items()}))
        case Pierce():
            text = _pierce(effect.percent)
        case GrantElement():
            text = _element(effect)
    condition = condition_text(effect.only) if effect.only else ""
    return _("{name} ({details})").format(name=text, details=condition) if condition else text


def effects_text(effects: Iterable[Effect]) -> str:
    return pgettext("between the effects of a skill", "; ").join(filter(None, map(effect_text, effects)))


def modifier_text(modifier: Modifier) -> str:
    found = _scores({str(score): amount for score, amount in modifier.values.items()})
    found += [_pierce(modifier.pierce)] if modifier.pierce else []
    for element, of in ((modifier.element, ElementOf.ATTACK), (modifier.body_element, ElementOf.BODY)):
        found += [_element(GrantElement(element=element, of=of))] if element else []
    return listed(found)


def _range_text(squares: Range | None) -> str:
    if squares is None or squares == (1, 1):
        return ""
    return _("range {nearest}–{farthest}").format(nearest=squares[0], farthest=squares[1])


def _strikes_text(count: int) -> str:
    return ngettext("{count} strike", "{count} strikes", count).format(count=count) if count > 1 else ""


def weapon_figures(weapon: Weapon) -> str:
    return _("hit {accuracy} · power {power}").format(accuracy=show(weapon.accuracy), power=show(weapon.power))


def weapon_sentence(weapon: Weapon) -> str:
    figures = weapon_figures(weapon)
    kind = [kind_labels()[weapon.kind], *([element_labels()[weapon.element]] if weapon.element else [])]
    kind += [_("cannot be evaded")] if weapon.evadable is False else []
    kind += [_("can be resisted")] if weapon.resistible is True else []
    strikes, reach = _strikes_text(weapon.strikes), _range_text(weapon.range)
    return _joined([figures, listed(kind), strikes, reach, cost_text(weapon.spend), effects_text(weapon.effects)])


def _targets_text(skill: Skill) -> str:
    if skill.everyone and skill.meant_for is not Affects.SELF:
        return {Affects.ALLIES: _("on their whole side"), Affects.ENEMIES: _("on all opponents")}.get(
            skill.meant_for, _("on everyone")
        )
    if skill.area:
        return _("{shape} of {size}").format(shape=shape_labels()[skill.area.shape], size=skill.area.size)
    if skill.use is Use.BY_ITSELF and skill.effects_by_itself:
        return {Affects.ALLIES: _("on one of their side"), Affects.ENEMIES: _("on an opponent")}.get(
            skill.meant_for, ""
        )
    return ""


def skill_effects(skill: Skill) -> str:
    """Return the words for a skill's effects, with a duration if the skill is used by itself and its effects last."""
    text = effects_text(skill.with_fields_as_effects().effects)
    if skill.use is Use.BY_ITSELF and (skill.strike_effects or (skill.rounds and not text)):
        return listed(filter(None, [text, rounds_text(skill.rounds or 1)]))
    return text


def skill_sentence(skill: Skill, weapon_name: str = "") -> str:
    """Return a line that describes a skill. `weapon_name` is the name of the sheet's weapon that it attacks with."""
    timing = timing_labels()[skill.timing]
    uses = "" if skill.uses is None else ngettext("{count} use", "{count} uses", skill.uses).format(count=skill.uses)
    if skill.weapon:
        means = weapon_sentence(skill.weapon)
    else:
        means = _("with {weapon}").format(weapon=weapon_label(weapon_name)) if weapon_name else ""
    strikes, reach = _strikes_text(skill.volley), _range_text(skill.range)
    opening = [timing[:1].upper() + timing[1:], uses, cost_text(skill.spend)]
    return _joined([*opening, _targets_text(skill), strikes, means, skill_effects(skill), reach])
