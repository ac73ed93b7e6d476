"""The small questions that a Fanatic Blood fight raises."""

from collections.abc import Callable

from core.codec import convert, validated
from core.draft.model import Attacking
from core.draft.view import ViewOf
from core.errors import InputError, within
from core.games.fanatic_blood import actions, choices
from core.games.fanatic_blood.actions import Action, AttackAction, Modifier, skill_modifier
from core.games.fanatic_blood.choices import Choices, Setup
from core.games.fanatic_blood.rules.strike import StrikeDie
from core.games.fanatic_blood.scene import Scene
from core.games.fanatic_blood.skill import Skill
from core.games.fanatic_blood.text import labels
from core.i18n import _
from core.numbers import Count
from core.session.commands.combatants import EditSheet
from core.sheets import side_label
from core.values import replace
from core.view_models import listed
from gui.controller import Controller
from gui.widgets.editors import AdjustmentEditor, ChoiceEditor, NumberEditor, TextEditor
from gui.widgets.form import Field, Values
from gui.widgets.popover import Question

View = ViewOf[Scene, Choices, Action]


def composed(view: View) -> AttackAction | None:
    """The attack that the choices make, which under a result is the next one."""
    return choices.action(view.setup) if view.setup else None


def harm_question(view: View, controller: Controller, sign: str) -> Question:
    def reply(values: Values) -> None:
        with within("change"):
            controller.act(actions.ChangeHitPoints.as_typed(view.subjects, values["change"]))

    field = Field("change", _("Type -5 to damage, +12 to heal or =30 to set."), AdjustmentEditor())
    return Question(listed(view.now[each].name for each in view.subjects), [field], reply, {"change": sign})


def ask_distance(view: View, controller: Controller) -> None:
    if (setup := view.setup) is None or (target := setup.target) is None:
        return

    def reply(values: Values) -> None:
        distances = setup.choices.distances | {target: convert(values["distance"], Count)}
        controller.choose(replace(setup.choices, distances=distances))

    nearest, farthest = choices.weapon(setup).range
    label = _("Squares (range {nearest}–{farthest})").format(nearest=nearest, farthest=farthest)
    given = {"distance": choices.distance(setup, target)}
    controller.ask(Question(_("Distance"), [Field("distance", label, NumberEditor(1))], reply, given))


def ask_damage(controller: Controller, setup: Setup, action: AttackAction) -> None:
    def reply(values: Values) -> None:
        controller.choose(replace(setup.choices, overruled_damage=convert(values["damage"], dict[int, Count])))

    fields = [
        Field(
            "damage", _("strike {number}").format(number=number), NumberEditor(None, _("as rolled")), entry=str(number)
        )
        for number in range(1, action.strikes + 1)
    ]
    given = {"damage": {str(number): damage for number, damage in action.overruled_damage.items()}}
    controller.ask(Question(_("Overrule damage"), fields, reply, given, min(action.strikes, 6)))


def _strike_in_hand(view: View) -> int:
    """The strike whose die is wanted, unless none of its dice has been typed and an earlier one's has."""
    answered = view.progress.answered if view.progress else ()
    return max((ask.plan.number for ask, _face in answered if isinstance(ask, StrikeDie)), default=1)


def ask_reaction(view: View, controller: Controller) -> None:
    if (setup := view.setup) is None or (action := composed(view)) is None:
        return
    skills = choices.reactions(setup.scene, action)
    offered = [f"{setup.scene[owner].name} · {labels.skill_summary(skill)}" for owner, skill in skills]
    choice = ChoiceEditor({**dict(enumerate(offered)), None: _("No skill: type its modifiers")})
    accuracy, evade = NumberEditor(), NumberEditor()

    def follow_choice() -> None:
        accuracy.setEnabled(choice.value() is None)
        evade.setEnabled(choice.value() is None)

    def reply(values: Values) -> None:
        if values.get("skill") is not None:
            reaction = validated(skill_modifier(*skills[values["skill"]], values["strike"]))
        elif scores := {score: values[score] for score in ("accuracy", "evade") if values[score]}:
            reaction = convert({"name": _("Reaction"), "values": scores, "strike": values["strike"]}, Modifier)
        else:
            raise InputError(_("This must not be empty."), "evade")
        controller.choose(choices.with_reaction(setup, reaction))

    choice.currentIndexChanged.connect(follow_choice)
    choice.set_value(0 if skills and skills[0][0] in (*action.targets, action.by) else None)
    follow_choice()
    fields = [
        *([Field("skill", _("Skill"), choice, 3)] if skills else []),
        Field("evade", _("Evade"), evade),
        Field("accuracy", _("Accuracy"), accuracy),
        Field("strike", _("On strike"), NumberEditor(1)),
    ]
    controller.ask(Question(_("Reaction"), fields, reply, {"strike": _strike_in_hand(view)}, 3))


def use_skill(view: View, controller: Controller, user: int, skill: Skill) -> None:
    """One click does it where the targets are already picked, or can only be the user."""

    def use_on(*targets: int) -> None:
        controller.act(actions.UseSkill(by=user, skill=skill.id, on=targets))

    scene, picked = view.now, view.draft.selected if isinstance(view.mode, Attacking) else ()
    if any(scene[who].side == scene[user].side for who in picked):
        use_on(*picked)
    elif not (skill.heals or skill.rounds):
        use_on(user)
    else:
        everyone = sorted(scene.combatants, key=lambda each: each.side != scene[user].side)
        choice = ChoiceEditor({each.id: f"{each.name} · {labels.health(scene, each.id).text}" for each in everyone})
        fields, given = [Field("on", _("On whom"), choice)], {"on": picked[-1] if picked and not skill.heals else user}
        controller.ask(
            Question(labels.skill_summary(skill), fields, lambda values: use_on(values["on"]), given, verb=_("Use"))
        )


def ask_armour(view: View, controller: Controller, location: str, call: Callable[[], None] | None) -> None:
    if (who := view.shown) is None:
        return
    sheet = view.now[who].sheet
    before = sheet.armour.get(location, 0)

    def save(values: Values) -> None:
        if values["armour"] != before:
            controller.do(EditSheet(who, sheet, replace(sheet, armour={**sheet.armour, location: values["armour"]})))

    def hit_here(values: Values) -> None:
        save(values)
        if call:
            call()

    title = f"{sheet.name} · {view.now.body(who).location(location).label}"
    fields, others = [Field("armour", _("Armour"), NumberEditor())], {_("Hit here"): hit_here} if call else {}
    controller.ask(Question(title, fields, save, {"armour": before}, other_replies=others))


def ask_long_action(view: View, controller: Controller) -> None:
    if (who := view.actor) is None:
        return

    def begin(values: Values) -> None:
        controller.act(
            actions.BeginLongAction(by=who, name=values["name"] or _("Long action"), rounds=values["rounds"])
        )

    def break_off(_values: Values) -> None:
        controller.act(actions.BreakOffLongAction(by=who))

    fields = [
        Field("name", _("Name"), TextEditor(_("Long action")), 2),
        Field("rounds", _("Rounds"), NumberEditor(1), tip=_("This round counts as the first.")),
    ]
    others = {_("Break off"): break_off} if who in view.now.fight.round_state.long_actions else {}
    controller.ask(Question(view.now[who].name, fields, begin, columns=3, other_replies=others))


def ask_bonuses(view: View, controller: Controller) -> None:
    bonuses = view.now.fight.round_state.bonuses

    def reply(values: Values) -> None:
        if changed := {side: bonus for side, bonus in values["bonus"].items() if bonus != bonuses.get(side, 0)}:
            controller.act(actions.SetBonuses(bonuses=changed))

    fields = [Field("bonus", side_label(side), NumberEditor(), entry=side) for side in view.now.fight.sides()]
    controller.ask(Question(_("Initiative bonuses"), fields, reply, {"bonus": bonuses}, 2))
