"""The small questions that a Fanatic Blood fight raises."""

from collections.abc import Callable

from msgspec.structs import replace

from core.codec import convert, validated
from core.errors import InputError, within
from core.games.fanatic_blood.rules import adjustments, initiative, turns
from core.games.fanatic_blood.rules.attack import AttackAction, skill_modifier
from core.games.fanatic_blood.rules.strike import Modifier, StrikeDie
from core.games.fanatic_blood.sheet import Skill, Use, Weapon
from core.games.fanatic_blood.text import labels
from core.i18n import _
from core.numbers import Count, Positive
from core.session import roster
from core.sheets import side_label
from core.view_models import listed
from gui.desk import Desk
from gui.widgets.editors import ChoiceEditor, NumberEditor, TextEditor
from gui.widgets.form import Field, Values
from gui.widgets.popover import Question


def harm_question(desk: Desk, sign: str) -> Question:
    who, controller = desk.subjects, desk.controller

    def reply(values: Values) -> None:
        with within("change"):
            controller.settle(adjustments.change_hp_as_typed(controller.scene, who, values["change"]))

    field = Field("change", _("Type -5 to damage, +12 to heal or =30 to set."), TextEditor())
    return Question(listed(desk.scene[each].name for each in who), [field], reply, {"change": sign})


def ask_distance(desk: Desk, weapon: Weapon, distance: int, reply: Callable[[int], None]) -> None:
    label = _("Squares (range {nearest}–{farthest})").format(nearest=weapon.range[0], farthest=weapon.range[1])
    fields = [Field("distance", label, NumberEditor(1))]
    desk.ask(Question(_("Distance"), fields, lambda values: reply(values["distance"]), {"distance": distance}))


def ask_damage(desk: Desk, action: AttackAction, reply: Callable[[dict[int, int]], None]) -> None:
    def answer(values: Values) -> None:
        reply(convert(values["damage"], dict[int, Count]))

    fields = [
        Field(
            "damage", _("strike {number}").format(number=number), NumberEditor(None, _("as rolled")), entry=str(number)
        )
        for number in range(1, action.strikes + 1)
    ]
    given = {"damage": {str(number): damage for number, damage in action.overruled_damage.items()}}
    desk.ask(Question(_("Overrule damage"), fields, answer, given, min(action.strikes, 6)))


def _strike_in_hand(desk: Desk) -> int:
    """The strike whose die is wanted, unless none of its dice has been typed and an earlier one's has."""
    answered = [ask for ask, _face in desk.pending.progress.answered] if desk.pending else []
    return max((ask.number for ask in answered if isinstance(ask, StrikeDie)), default=1)


def ask_reaction(desk: Desk, action: AttackAction, reply: Callable[[Modifier], None]) -> None:
    owners = dict.fromkeys((*action.targets, action.by, *desk.scene.fight.combatants))
    skills: list[tuple[int, Skill]] = [
        (owner, skill)
        for owner in owners
        for skill in desk.scene[owner].sheet.skills
        if skill.use is Use.ON_A_STRIKE and skill.usable and desk.scene[owner].fighting
    ]
    offered = [f"{desk.scene[owner].name} · {labels.skill_summary(skill)}" for owner, skill in skills]
    choice = ChoiceEditor({**dict(enumerate(offered)), None: _("No skill: type its modifiers")})
    accuracy, evade = NumberEditor(), NumberEditor()

    def follow_choice() -> None:
        accuracy.setEnabled(choice.value() is None)
        evade.setEnabled(choice.value() is None)

    def answer(values: Values) -> None:
        if values["skill"] is not None:
            reply(validated(skill_modifier(*skills[values["skill"]], values["strike"])))
        elif scores := {score: values[score] for score in ("accuracy", "evade") if values[score]}:
            reply(convert({"name": _("Reaction"), "values": scores, "strike": values["strike"]}, Modifier))
        else:
            raise InputError(_("This must not be empty."), "evade")

    choice.currentIndexChanged.connect(follow_choice)
    choice.set_value(0 if skills and skills[0][0] in (*action.targets, action.by) else None)
    follow_choice()
    fields = [
        *([Field("skill", _("Skill"), choice, 3)] if skills else []),
        Field("evade", _("Evade"), evade),
        Field("accuracy", _("Accuracy"), accuracy),
        Field("strike", _("On strike"), NumberEditor(1)),
    ]
    given = {"strike": _strike_in_hand(desk)}
    desk.ask(Question(_("Reaction"), fields, lambda values: answer({"skill": None} | values), given, 3))


def ask_skill_targets(desk: Desk, skill: Skill, reply: Callable[[list[int]], None]) -> None:
    """One click does it where the targets are already picked, or can only be the user."""
    user = desk.attacker
    assert user is not None
    if desk.selected and desk.armed and any(desk.scene[who].side == desk.scene[user].side for who in desk.selected):
        reply(list(desk.selected))
    elif not (skill.heals or skill.rounds):
        reply([user])
    else:
        everyone = sorted(desk.scene.combatants, key=lambda each: each.side != desk.scene[user].side)
        choice = ChoiceEditor(
            {each.id: f"{each.name} · {labels.health(desk.scene, each.id).text}" for each in everyone}
        )
        fields = [Field("on", _("On whom"), choice)]
        given = {"on": desk.target if desk.armed and not skill.heals else user}
        desk.ask(
            Question(labels.skill_summary(skill), fields, lambda values: reply([values["on"]]), given, verb=_("Use"))
        )


def ask_armour(desk: Desk, location: str, call: Callable[[], None] | None) -> None:
    who, controller = desk.shown, desk.controller
    if who is None:
        return
    before = desk.scene[who].sheet.armour.get(location, 0)

    def save(values: Values) -> None:
        if values["armour"] != before:
            sheet = controller.state.scene[who].sheet
            armour = {**desk.scene[who].sheet.armour, location: values["armour"]}
            controller.apply(roster.edit(controller.state, who, replace(sheet, armour=armour)))

    def hit_here(values: Values) -> None:
        save(values)
        if call:
            call()

    title = f"{desk.scene[who].name} · {desk.scene.body(who).location(location).label}"
    others = {_("Hit here"): hit_here} if call else {}
    desk.ask(
        Question(title, [Field("armour", _("Armour"), NumberEditor())], save, {"armour": before}, other_replies=others)
    )


def ask_long_action(desk: Desk) -> None:
    who, controller = desk.attacker, desk.controller
    if who is None:
        return

    def begin(values: Values) -> None:
        with within("rounds"):
            rounds = convert(values["rounds"], Positive)
        outcome = turns.begin_long_action(controller.scene, who, values["name"] or _("Long action"), rounds)
        desk.abandon()
        controller.settle(outcome)

    def stop(_values: Values) -> None:
        controller.settle(turns.stop_long_action(desk.scene, who))

    fields = [
        Field("name", _("Name"), TextEditor(_("Long action")), 2),
        Field("rounds", _("Rounds"), NumberEditor(1), tip=_("This round counts as the first.")),
    ]
    others = {_("Break off"): stop} if who in desk.scene.fight.flow.long_actions else {}
    desk.ask(Question(desk.scene[who].name, fields, begin, columns=3, other_replies=others))


def ask_bonus(desk: Desk) -> None:
    controller, bonuses = desk.controller, desk.scene.fight.flow.bonuses

    def reply(values: Values) -> None:
        for side, bonus in values["bonus"].items():
            if bonus != bonuses.get(side, 0):
                controller.settle(initiative.set_bonus(controller.scene, side, bonus))

    fields = [Field("bonus", side_label(side), NumberEditor(), entry=side) for side in desk.scene.fight.sides()]
    desk.ask(Question(_("Initiative bonuses"), fields, reply, {"bonus": bonuses}, 2))
