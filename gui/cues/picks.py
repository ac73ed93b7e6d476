"""This module lists what the GM can pick in a cue: combatants, mobs, sides, skills and statuses."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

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


class Picks(NamedTuple):
    """`Picks` holds the choices for one cue's editor. A cue on a sheet is about that creature, and has none of whom."""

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
        """Return the groups that could wait to come in, with those that already wait first."""
        groups = [each for each in self.groups() if not self.scene[each.ids[0]].in_party]
        return sorted(groups, key=lambda each: not self.scene[each.ids[0]].is_waiting)

    def choice(self, options: Sequence[Who], current: Who = ITSELF) -> ChoiceEditor:
        choice = ChoiceEditor({each: name_in_a_cue(self.scene, each) for each in options})
        choice.setAccessibleName(_("Who"))
        self.offer(choice, current)
        return choice

    def offer(self, choice: ChoiceEditor, current: Who) -> None:
        """Add those whom a cue names to a drop-down list, even if they are gone, so that nobody takes their place."""
        if current != ITSELF:
            choice.add_option(current, name_in_a_cue(self.scene, current))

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
