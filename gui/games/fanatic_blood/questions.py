"""This module has Fanatic Blood's pop-up forms, such as those for hit points, distance, reactions and checks."""

from collections.abc import Callable
from contextlib import suppress

from msgspec.structs import asdict

from core.base.codec import convert, validated
from core.base.errors import InputError, within
from core.base.i18n import _, listed
from core.base.numbers import Count
from core.base.values import replace
from core.draft import transitions
from core.draft.view import ViewOf
from core.games.fanatic_blood import actions, choices, choosing
from core.games.fanatic_blood.actions import Action, AttackAction, skill_modifier
from core.games.fanatic_blood.choices import Choices, Setup
from core.games.fanatic_blood.modifiers import Modifier
from core.games.fanatic_blood.rules import checks, reactions
from core.games.fanatic_blood.scene import Scene
from core.games.fanatic_blood.text import labels
from core.games.fanatic_blood.text.effects import skill_effects
from core.games.fanatic_blood.text.keywords import ability_label, difficulty_labels
from core.model.sheets import side_label
from core.session.commands.sheets import EditSheet, edited_together
from core.storage.kept_forms import FormKind, Subject
from gui.controller import Controller
from gui.forms.editors import AdjustmentEditor, ChoiceEditor, TextEditor
from gui.forms.form import Field, Values
from gui.forms.number_editors import NumberEditor, ScoreEditor
from gui.forms.popover import Question
from gui.games.composer import who_rolls_field

View = ViewOf[Scene, Choices, Action]
Submit = Callable[[Action], object]


def drafted_attack(view: View) -> AttackAction | None:
    """Return the Fanatic Blood attack being prepared, or None. While a result is shown, return the next attack."""
    return choices.attack(view.setup) if view.setup else None


def attacks_shown(view: View) -> list[AttackAction]:
    """Return a list of the attacks being prepared: one, or several for a mob. It is empty while a result is shown."""
    return [each for each in view.actions if isinstance(each, AttackAction) and view.result is None]


def setup_of(view: View, attack: AttackAction) -> Setup:
    """Return the `Setup` for one of the attacks being prepared. In a mob, each has its own attacker and target."""
    assert view.setup is not None
    return view.setup._replace(by=attack.by, target=attack.targets[0]) if view.mob_attacks else view.setup


def _hit_points_question(view: View, who: tuple[int, ...], typed: str, submit: Submit) -> Question:
    def reply(values: Values) -> None:
        with within("change"):
            submit(actions.ChangeHitPoints.as_typed(who, values["change"]))

    field = Field(
        "change", _("Type -5 to damage, +12 to heal or =30 to set."), AdjustmentEditor(may_set_below_zero=True)
    )
    return Question(listed(view.now[each].name for each in who), [field], reply, {"change": typed})


def harm_question(view: View, controller: Controller, sign: str) -> Question:
    return _hit_points_question(view, view.subjects, sign, controller.act)


def has_amending_question(action: object) -> bool:
    return isinstance(action, actions.ChangeHitPoints | actions.Check)


def amending_question(view: View, action: actions.ChangeHitPoints | actions.Check, submit: Submit) -> Question:
    if isinstance(action, actions.Check):
        return _check_question(view, action.who, submit)._replace(values=asdict(action))
    return _hit_points_question(view, action.who, action.typed, submit)


def ask_distance(view: View, controller: Controller) -> None:
    """Ask the GM for the distance in squares to each target of the Fanatic Blood attack being prepared."""
    if (setup := view.setup) is None or setup.target is None:
        return
    several = len(placed := view.placed or {}) > 1
    keys = {f"distance_{who}": who for who in placed} if several else {"distance": setup.target}
    given = {key: choices.aim(setup, who).distance for key, who in keys.items()}

    def reply(values: Values) -> None:
        changed = setup
        for key, who in keys.items():
            with within(key):
                distance = convert(values[key], Count) if values[key] is not None else None
            changed = changed._replace(choices=choosing.with_distance(changed, who, distance))
        controller.choose(changed.choices)

    def editor(who: int) -> NumberEditor:
        return NumberEditor(1) if choices.measured(setup, who) is None else NumberEditor(None, _("as on the map"))

    nearest, farthest = choices.weapon(setup).range
    squares = _("Squares (range {nearest}–{farthest})").format(nearest=nearest, farthest=farthest)
    fields = [Field(key, setup.scene[who].name if several else squares, editor(who)) for key, who in keys.items()]
    controller.ask(Question(squares if several else _("Distance"), fields, reply, given))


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


def helpful_reactions(view: View) -> list[reactions.Reaction]:
    attacks = attacks_shown(view)
    return (
        reactions.helpful_reactions(view.scene, attacks, view.progress.answered if view.progress else ())
        if attacks
        else []
    )


def ask_reaction(view: View, controller: Controller) -> None:
    """Ask the GM for a reaction that changes one strike of the Fanatic Blood attack being prepared.

    The form starts on a skill that would help, if there is one. The GM may pick another skill, or type the modifiers.
    """
    if not (attacks := {each.by: each for each in attacks_shown(view)}):
        return
    scene, helpful = view.scene, helpful_reactions(view)
    helping = {(each.owner, each.skill.id): each for each in reversed(helpful)}
    skills = sorted(reactions.reaction_skills(scene), key=lambda each: (each[0], each[1].id) not in helping)
    offered = [f"{scene[who].name} · {labels.skill_with_uses(each)}: {skill_effects(each)}" for who, each in skills]
    choice = ChoiceEditor({**dict(enumerate(offered)), None: _("No skill: type its modifiers")})
    attacker = ChoiceEditor({by: f"{scene[by].name} → {scene[each.targets[0]].name}" for by, each in attacks.items()})
    accuracy, evade, strike = NumberEditor(), NumberEditor(), NumberEditor(1)
    current_strike = reactions.current_strike(list(attacks.values()), view.progress.answered if view.progress else ())

    def follow_choice() -> None:
        picked = None if choice.value() is None else skills[choice.value()]
        accuracy.setEnabled(picked is None)
        evade.setEnabled(picked is None)
        helps = helping.get((picked[0], picked[1].id)) if picked else None
        attacker.set_value(helps.attack.by if helps else current_strike[0])
        strike.set_value(helps.strike if helps else current_strike[1])

    def reply(values: Values) -> None:
        if values.get("skill") is not None:
            owner, skill = skills[values["skill"]]
            reaction = validated(skill_modifier(owner, skill, values["strike"]))
        elif scores := {score: values[score] for score in ("accuracy", "evade") if values[score]}:
            reaction = convert({"name": _("Reaction"), "values": scores, "strike": values["strike"]}, Modifier)
        else:
            raise InputError(_("This must not be empty."), "evade")
        setup = setup_of(view, attacks[attacker.value()])
        controller.choose(choosing.with_reaction(setup, reaction, attacks_shown(view)))

    choice.currentIndexChanged.connect(follow_choice)
    choice.set_value(0 if helpful else None)
    follow_choice()
    fields = [
        *([Field("skill", _("Skill"), choice, 3)] if skills else []),
        *([Field("attacker", _("On the attack of"), attacker, 3)] if view.mob_attacks else []),
        Field("evade", _("Evade"), evade),
        Field("accuracy", _("Accuracy"), accuracy),
        Field("strike", _("On strike"), strike),
    ]
    controller.ask(Question(_("Reaction"), fields, reply, columns=3))


def ask_check(view: View, controller: Controller) -> None:
    def take_up(check: actions.Check) -> None:
        controller.change_draft(transitions.begin_check_or_skill, check.who[0], Choices(check=check), view.subjects)

    controller.ask(_check_question(view, view.subjects, take_up))


def _check_question(view: View, who: tuple[int, ...], submit: Callable[[actions.Check], object]) -> Question:
    def reply(values: Values) -> None:
        submit(convert(values, actions.Check))

    abilities = {
        name: ability_label(name)
        for each in (*who, *view.now.fight.combatants)
        for name in view.now[each].sheet.checkable
    }
    ability, difficulty, times = (
        ChoiceEditor(abilities),
        ChoiceEditor(difficulty_labels()),
        NumberEditor(1, decimals=True),
    )

    def follow_times() -> None:
        with suppress(InputError):
            difficulty.set_value(times.value() if times.value() in difficulty_labels() else None)

    def follow_difficulty() -> None:
        if chosen := difficulty.value():
            times.set_value(chosen)

    def follow_ability() -> None:
        """Move to the ability's usual multiplier, unless the GM has chosen another."""
        with suppress(InputError):
            if times.value() == usual[0]:
                times.set_value(checks.usual_times(ability.value()))
        usual[0] = checks.usual_times(ability.value())

    usual = [checks.usual_times(ability.value())]
    times.textChanged.connect(follow_times)
    times.set_value(usual[0])
    difficulty.activated.connect(follow_difficulty)
    ability.currentIndexChanged.connect(follow_ability)
    fields = [
        Field(
            "ability",
            _("Ability, as on the sheet"),
            ability,
            2,
            tip=_("Statuses and skills do not count (our ruling)."),
        ),
        Field("", _("Difficulty"), difficulty, 2),
        Field("times", _("Multiplied by"), times, 2),
        Field("modifier", _("Modifier"), NumberEditor(), 2),
        who_rolls_field(view, who),
    ]
    return Question(_("Check"), fields, reply, columns=4)


def ask_armour(view: View, controller: Controller, location: str, call: Callable[[], None] | None) -> None:
    if (who := view.shown) is None:
        return
    sheet = view.now[who].sheet
    before = sheet.armour.get(location, 0)

    def save(values: Values) -> None:
        if values["armour"] != before:
            edited = replace(sheet, armour={**sheet.armour, location: values["armour"]})
            several = len(view.draft.selected) > 1
            controller.do(
                EditSheet(who, sheet, edited, edited_together(view.now, who, view.subjects) if several else ())
            )

    def hit_here(values: Values) -> None:
        save(values)
        if call:
            call()

    title = f"{sheet.name} · {view.now.body(who).label_of(location)}"
    fields, others = [Field("armour", _("Armour"), ScoreEditor())], {_("Hit here"): hit_here} if call else {}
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
    kept_as = Subject(FormKind.NAME, f"long action of {who}")
    controller.ask(Question(view.now[who].name, fields, begin, columns=3, other_replies=others, kept_as=kept_as))


def ask_bonuses(view: View, controller: Controller) -> None:
    bonuses = view.now.fight.round_state.bonuses

    def reply(values: Values) -> None:
        if changed := {side: bonus for side, bonus in values["bonus"].items() if bonus != bonuses.get(side, 0)}:
            controller.act(actions.SetBonuses(bonuses=changed))

    fields = [Field("bonus", side_label(side), NumberEditor(), entry=side) for side in view.now.fight.sides()]
    controller.ask(Question(_("Initiative bonuses"), fields, reply, {"bonus": bonuses}, 2))
