"""This module makes Fanatic Blood's chips for skills, reactions, and the passive skills that affect an attack."""

from collections.abc import Callable, Iterator
from functools import partial

from core.base.i18n import _, listed
from core.draft import transitions
from core.draft.model import Amending, Attacking
from core.games.fanatic_blood import choices, choosing
from core.games.fanatic_blood.actions import AttackAction, skill_modifier
from core.games.fanatic_blood.choices import Setup
from core.games.fanatic_blood.modifiers import Circumstances, Role, modifiers_from, unmet_modifiers
from core.games.fanatic_blood.rules import planning, reactions
from core.games.fanatic_blood.scene import Phase
from core.games.fanatic_blood.sheet import Sheet
from core.games.fanatic_blood.skill import Affects, Skill, Timing, Use
from core.games.fanatic_blood.text import effects, labels
from core.model.sheets import side_label
from gui.controller import Controller
from gui.games.fanatic_blood.questions import View, attacks_shown, helpful_reactions, setup_of
from gui.widgets.button import Chip, Look, toggle


def skill_tip(sheet: Sheet, skill: Skill) -> str:
    weapon = None if skill.weapon else sheet.weapon_of(skill)
    sentence = effects.skill_sentence(skill, weapon.name if weapon else "")
    return "\n".join(filter(None, [sentence, skill.text]))


def skill_label(skill: Skill) -> str:
    costs = (f"{counter} −{amount}" for counter, amount in skill.spend.items())
    return " · ".join([labels.skill_with_uses(skill), *costs])


def offered_chip(controller: Controller, sheet: Sheet, skill: Skill, run: Callable[[], object]) -> Chip:
    """Return the chip that offers a skill. If the skill cannot be used, the chip is grey and a click says why."""
    if sheet.can_use(skill):
        return Chip(skill_label(skill), run, Look.OFFERED, skill_tip(sheet, skill))
    refuse = partial(controller.tell, _("There is too little left to use it."), "harm")
    return Chip(skill_label(skill), refuse, Look.UNMET, skill_tip(sheet, skill))


def _use_by_itself(view: View, controller: Controller, user: int, skill: Skill) -> None:
    """Use a skill that needs no attack, or put it in the draft if the GM must first pick, roll or check something."""
    selected = view.draft.selected
    # The selection is not always meant as targets. Between fights the user was picked only to show their skills, and
    # under a result the selection is left over from the last action.
    fresh = isinstance(view.mode, Attacking) and not view.any_time if view.setup else len(selected) > 1
    chosen, at_once = choosing.prepare_skill_use(view.now, user, skill, selected if fresh else ())
    if at_once:
        controller.act(at_once)
    else:
        controller.change_draft(transitions.begin_check_or_skill, user, chosen, chosen.placed)


def by_itself_chip(view: View, controller: Controller, user: int, skill: Skill) -> Chip:
    sheet = view.now[user].sheet
    chip = offered_chip(controller, sheet, skill, partial(_use_by_itself, view, controller, user, skill))
    if view.setup and view.any_time and choices.picked_skill(view.setup) == skill:
        return toggle(chip.text, partial(controller.change_draft, transitions.abandon), on=True, tip=chip.tip)
    its_phase = skill.timing is Timing.FIRST and view.now.fight.round_state.phase is Phase.FIRST
    return chip._replace(look=Look.CHOSEN) if its_phase and chip.look is Look.OFFERED else chip


def _amend_to_skill_chip(controller: Controller, setup: Setup, skill: Skill) -> Chip:
    """Return the chip that turns the logged action being amended into a use of this skill."""
    sheet = setup.scene[setup.by].sheet
    if choices.picked_skill(setup) == skill:
        return Chip(skill_label(skill), None, Look.ACTIVE, skill_tip(sheet, skill))
    chosen = choices.Choices(skill=skill.id, placed=tuple(choices.placed_strikes(setup) or ()))
    return offered_chip(controller, sheet, skill, partial(controller.choose, chosen))


def _added_skill_chip(controller: Controller, setup: Setup, skill: Skill) -> Chip:
    """Return the chip that adds a skill to the attack in the draft, or takes the skill off."""
    sheet, modifier = choices.sheet_of(setup), skill_modifier(setup.by, skill)
    active = modifier in choices.modifiers(setup)

    def switch() -> None:
        controller.choose((choosing.without_modifier if active else choosing.with_modifier)(setup, modifier))

    if active:
        return toggle(skill_label(skill), switch, on=True, tip=skill_tip(sheet, skill))
    return offered_chip(controller, sheet, skill, switch)._replace(checked=False)


def skill_chips(view: View, controller: Controller) -> list[Chip]:
    """Return a chip for each Fanatic Blood skill that the actor can use by itself or add to an attack.

    A skill for attacks is disabled while another skill is being used by itself, so that its neighbours stay put.
    """
    if (setup := view.setup) is None or setup.choices.check:
        return []
    chips = []
    for skill in choices.sheet_of(setup).skills:
        if skill.use is Use.BY_ITSELF and not view.correcting:
            chips.append(by_itself_chip(view, controller, setup.by, skill))
        elif skill.use is Use.BY_ITSELF and isinstance(view.mode, Amending) and view.mode.member is None:
            chips.append(_amend_to_skill_chip(controller, setup, skill))
        elif skill.use is Use.ON_AN_ATTACK:
            chip = _added_skill_chip(controller, setup, skill)
            chips.append(chip._replace(run=None) if view.any_time else chip)
    return chips


def everyone_chips(controller: Controller, setup: Setup) -> list[Chip]:
    """Return the chips that target whole sides, if the chosen skill can have several targets.

    A chip names the sides as the cards' headings do, since an enemy's enemies are listed as the party.
    """
    skill = choices.picked_skill(setup)
    if skill is None or choices.placed_strikes(setup) is None:
        return []
    own = choices.sheet_of(setup).side
    sides = {Affects.ALLIES: [own], Affects.ENEMIES: [each for each in setup.scene.sides_fighting() if each != own]}
    groups = {
        affects: _("All of: {side}").format(side=listed(map(side_label, named)))
        for affects, named in sides.items()
        if named
    }
    groups[Affects.ALL] = _("Everyone")
    meant_for = Affects.ALLIES if skill.meant_for is Affects.SELF else skill.meant_for

    def place_all(affects: Affects) -> None:
        controller.choose(choosing.with_all_targeted(setup, affects))

    return [
        Chip(label, partial(place_all, affects))
        for affects, label in groups.items()
        if meant_for is Affects.ALL or affects in (meant_for, Affects.ALL)
    ]


def reaction_chips(view: View, controller: Controller) -> list[Chip]:
    def take(reaction: reactions.Reaction) -> None:
        modifier = skill_modifier(reaction.owner, reaction.skill, reaction.strike)
        controller.choose(choosing.with_reaction(setup_of(view, reaction.attack), modifier, attacks_shown(view)))

    chips = []
    for reaction in helpful_reactions(view):
        owner, skill, target = view.scene[reaction.owner], reaction.skill, view.scene[reaction.attack.targets[0]]
        text = f"{owner.name}: {labels.skill_with_uses(skill)}"
        if view.mob_attacks and target != owner:
            text = _("{reaction} for {name}").format(reaction=text, name=target.name)
        if reaction.attack.strikes > 1:
            text = _("{name}, strike {number}").format(name=text, number=reaction.strike)
        chips.append(Chip(text, partial(take, reaction), Look.PLAIN, skill_tip(owner.sheet, skill)))
    return chips


def passive_chips(view: View, action: AttackAction) -> Iterator[Chip]:
    """Yield a chip for each passive skill that applies to an attack on the shown target.

    Also yield a grey chip for each modifier that would apply if its condition were met.
    """
    scene, target = view.scene, view.shown if view.shown in action.targets else action.targets[-1]
    assert target is not None
    sources = planning.sources(scene, action, target)
    circumstances = Circumstances(scene[action.by].sheet.weapon(action.weapon).kind, scene[target])
    statuses = {each.name for who in (action.by, target) for each in scene[who].statuses}
    for source in sources:
        name = f"{scene[target].name} · {source.name}" if source.role is Role.DEFENDER else source.name
        passive = source.role is not Role.DECLARED and source.name not in statuses
        for modifier in modifiers_from([source] if passive else [], circumstances):
            text = f"{name}: {effects.modifier_text(modifier)}"
            yield Chip(text, None, Look.ACTIVE, f"{text}\n{_('A passive skill, which counts by itself.')}")
        for modifier, condition in unmet_modifiers(source, circumstances):
            text = f"{name}: {effects.modifier_text(modifier)}, {effects.condition_text(condition)}"
            yield Chip(text, None, Look.UNMET, text)
