"""Putting a Combattimenti attack, counterattack or flight together."""

from functools import partial
from typing import Any

from msgspec.structs import asdict, replace

from core.codec import validated
from core.errors import InputError
from core.fight import Event
from core.games.combattimenti.rules import attack, follow_ups, turns
from core.games.combattimenti.rules.attack import AttackAction
from core.games.combattimenti.rules.blow import Modifier
from core.games.combattimenti.rules.flight import Flee
from core.games.combattimenti.rules.follow_ups import Opening
from core.games.combattimenti.sheet import Defence, Kind, Sheet, Weapon, usual_aim
from core.games.combattimenti.text import labels
from core.i18n import _, pgettext
from core.numbers import show
from core.view_models import listed, modifier_effects
from gui.composer import Composer
from gui.desk import Desk
from gui.games.combattimenti import questions
from gui.menu_items import MenuCommand, MenuItems
from gui.widgets.chips import Chip, Look


class CombattimentiComposer(Composer):
    attackers_scores = ("skill",)

    def __init__(self, desk: Desk) -> None:
        self._weapons: dict[int, str] = {}
        self._aims: dict[tuple[int, int], str] = {}
        super().__init__(desk)

    def clear(self) -> None:
        # The fields in which this attack differs from the attacker's usual one.
        self._declared: dict[str, Any] = {}
        self._fleeing = self._held = False

    def remember(self, action: AttackAction | Flee) -> None:
        if isinstance(action, AttackAction):
            self._weapons[action.by] = action.weapon
            self._aims[action.by, action.target] = action.location

    def reopen(self, action: AttackAction) -> int:
        self.remember(action)
        self._declared = {
            key: value for key, value in asdict(action).items() if key not in ("by", "target", "location")
        }
        return action.target

    def _sheet(self, who: int) -> Sheet:
        sheet: Sheet = self.desk.scene[who].sheet
        return sheet

    def _weapon(self, by: int) -> Weapon | None:
        attacks, name = self._sheet(by).attacks, self._declared.get("weapon", self._weapons.get(by))
        return next((each for each in attacks if each.name == name), attacks[0] if attacks else None)

    def action(self) -> AttackAction | Flee | None:
        by, target, scene = self.desk.attacker, self.desk.target, self.desk.scene
        if by is None or target is None or by == target:
            return None
        if self._fleeing:
            return Flee(by=by, pursuer=target, held=self._held)
        if (weapon := self._weapon(by)) is None:
            return None
        body, aim = scene.body(target), self._aims.get((by, target))
        aim = aim if aim and any(location.id == aim for location in body.locations) else usual_aim(body)
        usual = follow_ups.usual_attack(scene, by, target, weapon, aim)
        return replace(usual, **self._declared | {"weapon": weapon.name})

    @property
    def _assault(self) -> AttackAction | None:
        return self.desk.action if isinstance(self.desk.action, AttackAction) else None

    def verb(self) -> str:
        return _("Flee") if self._fleeing else _("Counter") if self._declared.get("counter") else _("Attack")

    def heading(self) -> str:
        return pgettext("between two names", "flees from") if self._fleeing else super().heading()

    def warnings(self, action: AttackAction | Flee) -> list[str]:
        warning = attack.speed_warning(self.desk.scene, action) if isinstance(action, AttackAction) else None
        return [warning] if warning else []

    def _declare(self, **fields: Any) -> None:
        if assault := self._assault:
            attack.plan_blow(self.desk.scene, replace(assault, **fields))
        self._declared |= fields
        self.desk.refresh()

    def _pick_weapon(self, by: int, weapon: Weapon) -> None:
        self._weapons[by], self._fleeing = weapon.name, False
        self._declared = {key: value for key, value in self._declared.items() if key not in ("weapon", "speed")}
        self.desk.refresh()

    def weapon_chips(self) -> list[Chip]:
        by, chips = self.desk.attacker, []
        assert by is not None
        for weapon in self._sheet(by).attacks:
            chosen = weapon == self._weapon(by) and not self._fleeing
            summary, look = labels.weapon_summary(self._sheet(by), weapon), Look.CHOSEN if chosen else Look.PLAIN
            chips.append(
                Chip(summary if chosen else weapon.name, partial(self._pick_weapon, by, weapon), look, summary)
            )
        return chips or [Chip(_("No attack on this sheet. Press E to add one."))]

    def _switch_defence(self) -> None:
        if assault := self._assault:
            self._declare(defence=Defence.PARRY if assault.defence is Defence.DODGE else Defence.DODGE)

    def _switch_held(self) -> None:
        self._held = not self._held
        self.desk.refresh()

    def _ask_motion(self, first: str = "speed") -> None:
        if assault := self._assault:
            questions.ask_motion(self.desk, assault, first, self._declare)

    def _assault_chips(self, action: AttackAction) -> list[Chip]:
        def switch(text: str, field: str, value: object) -> Chip:
            on = bool(getattr(action, field))
            return Chip(text, partial(self._declare, **{field: value}), Look.ACTIVE if on else Look.OFFERED)

        sheet, target = self._sheet(action.by), self.desk.scene[action.target].name
        chips = [
            Chip(_("{speed} m/s").format(speed=show(action.speed)), self._ask_motion, Look.OFFERED, _("Speed"), "V")
        ]
        if sheet.attack(action.weapon).kind is not Kind.RANGED:
            metres = _("{distance} m").format(distance=show(action.distance))
            chips.append(Chip(metres, partial(self._ask_motion, "distance"), Look.OFFERED, _("Distance"), "D"))
        running = _("Running at {speed} m/s").format(speed=show(action.running)) if action.running else _("Running")
        defence = _("{name} dodges") if action.defence is Defence.DODGE else _("{name} parries")
        chips += (
            switch(running, "running", sheet.speed * (not action.running)),
            switch(_("Back turned"), "back_turned", not action.back_turned),
            Chip(defence.format(name=target), self._switch_defence, Look.OFFERED, _("Dodge or parry"), "P"),
        )
        for modifier in action.modifiers:
            effects = modifier_effects(
                {str(key): each for key, each in modifier.values.items()}, labels.modifier_labels()
            )
            others = tuple(each for each in action.modifiers if each is not modifier)
            text = f"{modifier.name}: {listed([*effects, _('this attack')])}  ×"
            chips.append(Chip(text, partial(self._declare, modifiers=others), Look.ACTIVE, _("Remove")))
        if self.desk.amending:
            look = Look.OFFERED if action.overruled_damage is None else Look.ACTIVE
            chips.append(
                Chip(_("Overrule damage"), partial(questions.ask_damage, self.desk, action, self._declare), look)
            )
        return chips

    def option_chips(self) -> list[Chip]:
        if self._fleeing:
            return [Chip(_("Held or cornered"), self._switch_held, Look.ACTIVE if self._held else Look.OFFERED)]
        return self._assault_chips(self._assault) if self._assault else []

    def add_modifier(self, name: str, score: Any, amount: int) -> None:
        if self._fleeing:
            raise InputError(_("A flight takes only modifiers that last a round or longer."), "lasts")
        self._declare(modifiers=(*self._declared.get("modifiers", ()), validated(Modifier(name, {score: amount}))))

    def _opening(self) -> Opening | None:
        step = self.desk.last_step
        return follow_ups.opening_after(self.desk.scene, step.events[0]) if step and not step.amends else None

    def _counter(self) -> None:
        if opening := self._opening():
            self.desk.act_as(opening.by, opening.against)
            self._declare(counter=True)

    def _flee(self) -> None:
        if self.desk.offers and (opening := self._opening()):
            self.desk.act_as(opening.by, opening.against)
        self._fleeing, self.desk.armed = not self._fleeing, True
        self.desk.refresh()

    def offer_chips(self) -> list[Chip]:
        opening = self._opening()
        if opening is None:
            return []
        name = self.desk.scene[opening.by].name
        counter = Chip(_("{name} counters (C)").format(name=name), self._counter, Look.ACTIVE)
        flee = Chip(_("{name} flees (F)").format(name=name), self._flee, Look.ACTIVE)
        return [counter, flee] if opening.may_counter else [flee]

    def follow_up(self, event: Event) -> None:
        if pursuit := follow_ups.pursuit_after(self.desk.scene, event):
            usual = self._weapon(pursuit.by)
            self.desk.act_as(pursuit.by, pursuit.against)
            weapon = usual if usual and usual in pursuit.weapons else pursuit.weapons[0]
            self._declare(weapon=weapon.name, distance=pursuit.distance)

    def _move(self, places: int) -> None:
        if (who := self.desk.shown) is not None:
            self.desk.controller.settle(turns.move(self.desk.controller.scene, who, places))

    def commands(self) -> MenuItems:
        desk = self.desk

        def may_counter() -> bool:
            return bool(desk.offers and (opening := self._opening()) and opening.may_counter)

        def may_flee() -> bool:
            return bool(desk.offers) or (desk.attacker not in (None, desk.target) and not desk.amending)

        def may_move() -> bool:
            return desk.shown is not None and not desk.amending

        return [
            MenuCommand(_("Counter"), self._counter, "C", may_counter),
            MenuCommand(_("Flee"), self._flee, "F", may_flee),
            MenuCommand(_("Dodge or parry"), self._switch_defence, "P", lambda: self._assault),
            MenuCommand(_("Speed…"), self._ask_motion, "V", lambda: self._assault),
            MenuCommand(_("Distance…"), partial(self._ask_motion, "distance"), "D", lambda: self._assault),
            MenuCommand(_("Earlier in the order"), partial(self._move, -1), "Alt+Up", may_move),
            MenuCommand(_("Later in the order"), partial(self._move, 1), "Alt+Down", may_move),
        ]

    def aimed_location(self) -> str | None:
        return self._assault.location if self._assault else None

    def click_location(self, location: str) -> None:
        if assault := self._assault:
            self._aims[assault.by, assault.target] = location
            self.desk.refresh()
        else:
            self.double_click_location(location)

    def double_click_location(self, location: str) -> None:
        if (who := self.desk.shown) is not None and not self.desk.amending:
            self.desk.ask(questions.wound_question(self.desk, [who], "=", location))
