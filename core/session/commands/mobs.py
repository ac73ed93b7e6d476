"""This module forms mobs, from copies as they are added or from combatants that the GM picks, and splits mobs."""

from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from itertools import chain, count
from string import ascii_uppercase

from core.base.codec import convert, encode
from core.base.errors import InputError, within
from core.base.i18n import _
from core.base.values import Name, replace
from core.model.actions import Outcome
from core.model.events import Grouped, Separated
from core.model.fight import Stage
from core.model.scene import AnyScene
from core.session.commands.base import PlainCommand
from core.session.decisions import Change
from core.session.names import FEWEST_COPIES, stem_of
from core.session.state import SessionState


def _with_mob(scene: AnyScene, who: Collection[int], mob: str | None) -> AnyScene:
    changed = {each: replace(scene[each], mob=mob) for each in who}
    return scene.with_fight(combatants={**scene.fight.combatants, **changed})


def name_for_mob(scene: AnyScene, who: Collection[int]) -> str:
    """Return a name for a new mob: its members' most common name without the number, such as "Goblin".

    If another mob has that name, a letter is added, since a number would read as the name of a member.
    """
    ((stem, _members),) = Counter(stem_of(scene[each].name) for each in who).most_common(1)
    taken = {each.mob for each in scene.combatants if each.id not in who}
    marks = chain(ascii_uppercase[1:], (f"#{number}" for number in count(len(ascii_uppercase) + 1)))
    return next(name for name in chain([stem], (f"{stem} {mark}" for mark in marks)) if name not in taken)


def _other_mobs_on_side(scene: AnyScene, who: Collection[int]) -> dict[str, str]:
    """Return a dict from case-folded name to name for each mob that has other members on these combatants' sides."""
    sides = {scene[each].side for each in who}
    others = (each for each in scene.combatants if each.side in sides and each.id not in who)
    return {each.mob.casefold(): each.mob for each in others if each.mob}


def suggested_mob(scene: AnyScene, who: Sequence[int]) -> str:
    """Return the mob name to suggest when the GM groups the given combatants.

    A single combatant cannot form a mob, so the suggestion is then an existing mob of their side, preferably the mob
    with their name.
    """
    mobs = _other_mobs_on_side(scene, who)
    if len(who) == 1 and mobs:
        return mobs.get(stem_of(scene[who[0]].name).casefold(), next(iter(mobs.values())))
    return name_for_mob(scene, who)


def with_copies_in_mobs(scene: AnyScene, newcomers: Collection[int]) -> Outcome[AnyScene]:
    """Put each newly added combatant into the mob of its identical copies, or form a mob if there are three or more.

    Copies that the GM has split up stay separate, and so do copies that have their own turns in a fight that has begun.
    """
    kinds: defaultdict[bytes, list[int]] = defaultdict(list)
    for each in scene.combatants:
        kinds[encode(replace(each.sheet.fresh(), name=stem_of(each.name)))].append(each.id)
    events = []
    for copies in kinds.values():
        new = [who for who in copies if who in newcomers]
        earlier = [who for who in copies if who not in newcomers]
        members = copies if len(earlier) < FEWEST_COPIES and scene.fight.stage is Stage.PREPARED else new
        if mob := next(filter(None, (scene[who].mob for who in reversed(earlier))), None):
            scene = _with_mob(scene, new, mob)
        elif new and len(members) >= FEWEST_COPIES:
            mob = name_for_mob(scene, members)
            scene = _with_mob(scene, members, mob)
            events += [Grouped(tuple(members), text=mob)] if members != new else []
    return Outcome(tuple(events), scene)


class Group(PlainCommand, frozen=True, tag="group"):
    """This command groups combatants into a mob. If their side already has a mob of that name, they join that mob."""

    who: Sequence[int]
    name: str

    def change(self, state: SessionState) -> Change:
        with within("name"):
            name = convert(self.name, Name)
        name = _other_mobs_on_side(state.scene, self.who).get(name.casefold(), name)
        scene = _with_mob(state.scene, self.who, name)
        if len({scene[each].side for each in self.who}) > 1:
            raise InputError(_("The members of a mob are all on one side."))
        if not self.who or len(scene.mob_of(self.who[0])) < 2:
            raise InputError(_("A mob needs two members at least. Select them with Ctrl-click."))
        return Change((Grouped(tuple(self.who), text=name),), state.with_scene(scene))


class Separate(PlainCommand, frozen=True, tag="separate"):
    """This command takes each given combatant out of their mob."""

    who: tuple[int, ...]

    def change(self, state: SessionState) -> Change:
        return Change((Separated(self.who),), state.with_scene(_with_mob(state.scene, self.who, None)))
