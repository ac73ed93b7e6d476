"""Putting a Fanatic Blood attack or volley together."""

from collections import Counter
from collections.abc import Mapping
from functools import partial
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from core.codec import convert, validated
from core.errors import InputError
from core.games.fanatic_blood.rules import adjustments, attack
from core.games.fanatic_blood.rules.attack import Aim, AttackAction
from core.games.fanatic_blood.rules.strike import Modifier
from core.games.fanatic_blood.sheet import Sheet, Skill, Use, Weapon
from core.games.fanatic_blood.text import labels
from core.i18n import _, ngettext
from core.numbers import Count, digits_label
from core.view_models import listed
from gui.composer import Composer
from gui.desk import Desk
from gui.games.fanatic_blood import questions
from gui.menu_items import MenuCommand, MenuItems
from gui.widgets.chips import Chip, Look


class _Choices(Struct, frozen=True):
    """What holds for one attack only."""

    volley: Skill | None = None
    # A volley's targets, each once for every strike on them.
    placed: tuple[int, ...] = ()
    strikes: int | None = None
    typed_distances: dict[int, int] = {}
    modifiers: tuple[Modifier, ...] = ()
    location: str | None = None
    overrule_range: bool = False
    overruled_damage: dict[int, int] = {}


class FanaticBloodComposer(Composer):
    attackers_scores = attack.ATTACKERS_SCORES

    def __init__(self, desk: Desk) -> None:
        self._weapons: dict[int, str] = {}
        self._distances: dict[tuple[int, int], int] = {}
        super().__init__(desk)

    def clear(self) -> None:
        self._chosen = _Choices()

    def remember(self, action: AttackAction) -> None:
        if not action.volley:
            self._weapons[action.by] = action.weapon
        self._distances |= {(action.by, aim.target): aim.distance for aim in action.aims}

    def reopen(self, action: AttackAction) -> int:
        self.remember(action)
        own = (self._sheet.skill(name) for owner, name in action.skills_used if owner == action.by)
        volley = next((skill for skill in own if skill.volley), None)
        self._chosen = _Choices(
            volley=volley,
            placed=tuple(aim.target for aim in action.aims for _strike in range(aim.strikes)),
            strikes=action.strikes,
            typed_distances={aim.target: aim.distance for aim in action.aims},
            modifiers=action.modifiers[1:] if volley else action.modifiers,
            location=action.location,
            overrule_range=action.overrule_range,
            overruled_damage=action.overruled_damage,
        )
        return action.aims[0].target

    @property
    def _by(self) -> int:
        assert self.desk.attacker is not None
        return self.desk.attacker

    @property
    def _sheet(self) -> Sheet:
        sheet: Sheet = self.desk.scene[self._by].sheet
        return sheet

    @property
    def _weapon(self) -> Weapon:
        name = self._chosen.volley.attack if self._chosen.volley else self._weapons.get(self._by)
        choices = (*self._sheet.attacks, self._sheet.unarmed) if self._chosen.volley else self._sheet.weapons
        return next((each for each in choices if each.name == name), self._sheet.weapons[0])

    def _distance(self, target: int) -> int:
        remembered = self._distances.get((self._by, target), 1)
        return self._chosen.typed_distances.get(target, self._weapon.nearest_in_range(remembered))

    def action(self) -> AttackAction | None:
        if self.desk.attacker is None:
            return None
        target, placed = self.desk.target, self.placed()
        if placed is None:
            strikes = min(self._chosen.strikes or self._weapon.strikes, self._weapon.strikes)
            placed = {} if target is None or target == self._by else {target: strikes}
        if not placed:
            return None
        volley = [attack.skill_modifier(self._by, self._chosen.volley)] if self._chosen.volley else []
        return AttackAction(
            by=self._by,
            weapon=self._weapon.name,
            aims=tuple(Aim(who, count, self._distance(who)) for who, count in placed.items()),
            volley=self._chosen.volley is not None,
            modifiers=(*volley, *self._chosen.modifiers),
            location=self._chosen.location,
            overrule_range=self._chosen.overrule_range,
            overruled_damage=self._chosen.overruled_damage,
        )

    def warnings(self, action: AttackAction) -> list[str]:
        return attack.warnings(self.desk.scene, action)

    def placed(self) -> Mapping[int, int] | None:
        return (
            Counter(who for who in self._chosen.placed if who in self.desk.scene.fight.combatants)
            if self._chosen.volley
            else None
        )

    def place(self, target: int, strikes: int) -> None:
        placed, volley = list(self._chosen.placed), self._chosen.volley
        if strikes < 0 and target in placed:
            placed.remove(target)
        elif strikes > 0 and volley and len(placed) < volley.volley and target != self._by:
            placed.append(target)
        self._set(placed=tuple(placed))

    def _set(self, **choices: Any) -> None:
        self._chosen = replace(self._chosen, **choices)
        self.desk.refresh()

    def _pick_weapon(self, weapon: Weapon) -> None:
        self._weapons[self._by] = weapon.name
        self._set(volley=None, placed=(), strikes=None, typed_distances={}, overrule_range=False)

    def weapon_chips(self) -> list[Chip]:
        chips = []
        for weapon in self._sheet.weapons:
            chosen = not self._chosen.volley and weapon == self._weapon
            name, summary = labels.weapon_label(weapon.name), labels.weapon_summary(weapon)
            look = Look.CHOSEN if chosen else Look.PLAIN
            chips.append(Chip(summary if chosen else name, partial(self._pick_weapon, weapon), look, summary))
        return chips

    def _toggle(self, modifier: Modifier) -> None:
        others = tuple(each for each in self._chosen.modifiers if each != modifier)
        self._set(modifiers=others if modifier in self._chosen.modifiers else (*others, modifier))

    def _use(self, skill: Skill) -> None:
        desk = self.desk
        if skill.use is Use.VOLLEY:
            desk.armed = True
            self._set(volley=None if self._chosen.volley else skill, placed=(), typed_distances={})
        elif skill.use is Use.ON_AN_ATTACK:
            self._toggle(attack.skill_modifier(self._by, skill))
        else:
            questions.ask_skill_targets(desk, skill, partial(self._use_by_itself, skill))

    def _use_by_itself(self, skill: Skill, targets: list[int]) -> None:
        outcome = adjustments.use_skill(self.desk.controller.scene, self._by, skill.name, targets)
        self.desk.abandon()
        self.desk.controller.settle(outcome)

    def _skill_chips(self) -> list[Chip]:
        chips = []
        for skill in self._sheet.skills:
            if skill.use is Use.ON_A_STRIKE or (skill.use is Use.BY_ITSELF and self.desk.amending):
                continue
            summary = labels.skill_summary(skill)
            run = partial(self._use, skill) if skill.usable else None
            tip = f"{summary} ({labels.timing_labels()[skill.timing]})"
            if self._chosen.volley and skill.name == self._chosen.volley.name:
                placed = _("{skill}: {placed} of {strikes} placed")
                text = placed.format(skill=skill.name, placed=len(self._chosen.placed), strikes=skill.volley)
                chips.append(Chip(text, run, Look.ACTIVE, tip))
            elif attack.skill_modifier(self._by, skill) in self._chosen.modifiers:
                chips.append(Chip(summary, run, Look.ACTIVE, tip))
            else:
                chips.append(Chip(labels.skill_with_uses(skill), run, Look.OFFERED, tip))
        return chips

    def _set_distance(self, target: int, distance: int) -> None:
        self._distances[self._by, target] = convert(distance, Count)
        self._set(typed_distances=self._chosen.typed_distances | {target: distance})

    def _ask_distance(self) -> None:
        if (target := self.desk.target) is not None:
            questions.ask_distance(self.desk, self._weapon, self._distance(target), partial(self._set_distance, target))

    def _aim_chips(self, action: AttackAction) -> list[Chip]:
        chips, weapon = [], self._weapon
        if self.desk.target in action.targets and self.desk.target is not None:
            distance = self._distance(self.desk.target)
            squares = ngettext("{count} square", "{count} squares", distance).format(count=distance)
            chips.append(Chip(squares, self._ask_distance, Look.OFFERED, _("Distance"), "D"))
        if not all(weapon.reaches(aim.distance) for aim in action.aims):
            overrule = partial(self._set, overrule_range=not self._chosen.overrule_range)
            chips.append(
                Chip(_("Overrule range"), overrule, Look.ACTIVE if self._chosen.overrule_range else Look.WARNING)
            )
        if weapon.strikes > 1 and not action.volley:
            strikes = ngettext("{count} strike", "{count} strikes", action.strikes).format(count=action.strikes)
            fewer = partial(self._set, strikes=action.strikes - 1)
            chips.append(Chip(strikes, fewer, Look.OFFERED, _("Click for one strike fewer")))
        if self.desk.amending:
            overrule = partial(
                questions.ask_damage, self.desk, action, lambda damage: self._set(overruled_damage=damage)
            )
            chips.append(
                Chip(_("Overrule damage"), overrule, Look.ACTIVE if self._chosen.overruled_damage else Look.OFFERED)
            )
        return chips

    def _modifier_chip(self, modifier: Modifier) -> Chip:
        lasts = _("strike {number}").format(number=modifier.strike) if modifier.strike else _("this attack")
        text = f"{modifier.name or _('modifier')}: {listed([*labels.effects(modifier), lasts])}  ×"
        return Chip(text, partial(self._toggle, modifier), Look.ACTIVE, _("Remove"))

    def option_chips(self) -> list[Chip]:
        action = self.desk.action
        chips = [*(self._aim_chips(action) if isinstance(action, AttackAction) else ()), *self._skill_chips()]
        if self._chosen.location:
            body = self.desk.scene.body(self.desk.shown or self._by)
            place = next(
                (each.label for each in body.locations if each.id == self._chosen.location), self._chosen.location
            )
            called = _("Hit here: {location}").format(location=place) + "  ×"
            chips.append(Chip(called, partial(self._set, location=None), Look.ACTIVE, _("Remove")))
        chips += (self._modifier_chip(each) for each in self._chosen.modifiers if each.strike or each.skill_of is None)
        if action and self.desk.prompt.steps:
            chips.append(Chip(_("+ Reaction"), self._ask_reaction, Look.OFFERED, _("Reaction"), "R"))
        return chips

    def add_modifier(self, name: str, score: Any, amount: int) -> None:
        self._set(modifiers=(*self._chosen.modifiers, validated(Modifier(name=name, values={score: amount}))))

    def _add_reaction(self, reaction: Modifier) -> None:
        action = self.action()
        if action:
            attack.plan_strikes(self.desk.scene, replace(action, modifiers=(*action.modifiers, reaction)))
        self._set(modifiers=(*self._chosen.modifiers, reaction))

    def _ask_reaction(self) -> None:
        if action := self.action():
            questions.ask_reaction(self.desk, action, self._add_reaction)

    def commands(self) -> MenuItems:
        desk = self.desk
        return [
            MenuCommand(_("Reaction…"), self._ask_reaction, "R", lambda: desk.action and desk.prompt.steps),
            MenuCommand(_("Distance…"), self._ask_distance, "D", lambda: desk.action),
            MenuCommand(_("Long action…"), partial(questions.ask_long_action, desk), "L", lambda: desk.attacker),
            MenuCommand(_("Initiative bonuses…"), partial(questions.ask_bonus, desk), "", lambda: desk.shown),
        ]

    def location_notes(self, action: AttackAction | None) -> Mapping[str, str]:
        shown, scene = self.desk.shown, self.desk.scene
        if shown is None:
            return {}
        reaching = {location.id: sorted(location.digits) for location in scene.body(shown).locations}
        try:
            plans = attack.plan_strikes(scene, action) if action else []
        except InputError:
            plans = []
        for plan in (plan for plan in plans[::-1] if plan.terms.target == shown):
            reaching = attack.digits_reaching(plan)
        return {location: digits_label(digits) or "–" for location, digits in reaching.items()}

    def aimed_location(self) -> str | None:
        return self._chosen.location

    def click_location(self, location: str) -> None:
        call = partial(self.double_click_location, location) if self.desk.action else None
        questions.ask_armour(self.desk, location, call)

    def double_click_location(self, location: str) -> None:
        if self.desk.action:
            self._set(location=location)
