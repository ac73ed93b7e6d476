"""This module lists what the GM can pick in a cue: combatants, mobs, sides, skills and statuses."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from core.base.codec import convert, decode, encode
from core.base.i18n import _
from core.base.ids import Identified
from core.model.cues import ITSELF, Who
from core.model.fight_cues import named_by
from core.model.scene import AnyScene
from core.model.statuses import Status
from core.wording.cue_sentences import name_in_a_cue
from gui.controller import Controller
from gui.forms.editors import ChoiceEditor
from gui.forms.presets import Presets, statuses_in_fight


class WhoEditor(ChoiceEditor):
    """A `WhoEditor` picks whom a part of a cue is about. It keeps someone who is gone, so that nobody replaces them."""

    def __init__(self, scene: AnyScene, options: Sequence[Who]) -> None:
        super().__init__({each: name_in_a_cue(scene, each) for each in options})
        self._scene = scene
        self.setAccessibleName(_("Who"))

    def value(self) -> Who:
        who: Who = super().value() if self.count() else ITSELF
        return who

    def set_value(self, value: Who) -> None:
        if value != ITSELF:
            self.add_option(value, name_in_a_cue(self._scene, value))
            super().set_value(value)

    def typed(self) -> str:
        return encode(self.value()).decode()

    def retype(self, typed: object) -> None:
        self.set_value(decode(convert(typed, str).encode(), Who))


class Picks(NamedTuple):
    """`Picks` lists the choices for one cue's editor. A cue on a sheet is about that creature, so it offers nobody."""

    controller: Controller
    # This returns the skills of the sheet whose cue is being edited. It is None for a cue of the fight's own.
    own_skills: Callable[[], Sequence[Identified]] | None = None

    @property
    def scene(self) -> AnyScene:
        return self.controller.view.now

    @property
    def is_on_a_sheet(self) -> bool:
        return self.own_skills is not None

    def individuals(self) -> list[Who]:
        """Return each combatant: opponents before the party, and the members of mobs last."""
        ordered = sorted(self.scene.combatants, key=lambda each: (each.mob is not None, each.in_party))
        return [Who((each.id,)) for each in ordered]

    def groups(self) -> list[Who]:
        """Return each mob, and each combatant who is in no mob, with opponents before the party."""
        groups = self.scene.by_mob(self.scene.fight.combatants)
        return [Who(tuple(each)) for each in sorted(groups, key=lambda members: self.scene[members[0]].in_party)]

    def crowds(self) -> list[Who]:
        """Return each mob, and then each side."""
        sides = (Who(side=each) for each in reversed(self.scene.fight.sides()))
        return [*(each for each in self.groups() if len(each.ids) > 1), *sides]

    def anyone(self) -> list[Who]:
        return list(dict.fromkeys([*self.groups(), *self.crowds(), *self.individuals()]))

    def outsiders(self) -> list[Who]:
        """Return the groups that could come in, with those that wait first. Of a mob, any who wait stand for it."""
        scene = self.scene
        groups = (each.ids for each in self.groups() if not scene[each.ids[0]].in_party)
        called = (Who(tuple(who for who in ids if scene[who].is_waiting) or ids) for ids in groups)
        return sorted(called, key=lambda each: not scene[each.ids[0]].is_waiting)

    def skills_of(self, who: Who) -> dict[int, str]:
        if self.own_skills:
            return {each.id: each.name for each in self.own_skills()}
        sheets = (self.scene[each].sheet for each in named_by(self.scene, who))
        return {each.id: each.name for sheet in sheets for each in sheet.skills_for_cues}

    def statuses(self) -> Mapping[str, Status]:
        """Return, by name, the statuses of the library and the examples, and those that this fight has or can give."""
        scene = self.scene
        borne = (status for each in scene.combatants for status in each.statuses)
        lasting = [each for each in borne if not (each.until_turn_of or each.until_turn_ends or each.secret)]
        presets = Presets(self.controller, self.controller.game.status_type, lambda: statuses_in_fight(scene))
        offered = {each.value.name: each.value for each in presets.offered()}
        return offered | {each.name: each for each in lasting if each.name not in offered}
