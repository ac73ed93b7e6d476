"""The finished words and figures that a game gives the log, the panels and the summary."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from enum import Enum, auto
from fractions import Fraction
from typing import NamedTuple

from core.base.i18n import _, listed, ngettext, pgettext
from core.base.numbers import Number, show_chance, show_signed
from core.dice.odds import Odds
from core.model.fight import AnyCombatant, by_mob
from core.model.moment import Moment
from core.model.scene import AnyScene, Fate
from core.model.statuses import Status


class Tone(Enum):
    PLAIN = auto()
    QUIET = auto()
    GOOD = auto()
    NOTABLE = auto()
    HARM = auto()


class BreakdownLine(NamedTuple):
    """One line of working. Without `text`, it heads the lines that follow."""

    label: str
    text: str = ""


class LogEntry(NamedTuple):
    title: str
    result: str = ""
    tone: Tone = Tone.QUIET
    breakdown: tuple[BreakdownLine, ...] = ()
    # Whether it carries on the entry before it, as a counterattack does.
    follows: bool = False


class Caption(NamedTuple):
    """What stands beside a die or a choice: whose it is, what for, and what follows from its answer."""

    owner: str
    purpose: str
    verdict: str = ""
    tone: Tone = Tone.QUIET
    options: tuple[str, ...] = ()
    # Whether the defender's choice could still turn the verdict.
    open_to_choice: bool = False


class Health(NamedTuple):
    # From 1 when unhurt to 0 when the rules would drop them.
    left: Fraction
    text: str
    # For a card with no room for `text`.
    brief: str
    # The game's own measure, as charted round by round.
    level: Number
    hurt: bool
    # In a game whose wounds to a limb drop nobody: the worst of them, from 0 to 1.
    limbs: Fraction | None = None


class LocationState(NamedTuple):
    """One location of a combatant's body. `severity` runs from 0, unhurt, to 1."""

    location: str
    protection: str
    harm: str
    severity: Fraction


class Phase(NamedTuple):
    label: str
    current: bool


class Blow(NamedTuple):
    """One strike, in the terms that both games share."""

    by: int
    target: int
    weapon: str
    faces: tuple[int, ...]
    result: str
    # None where nothing landed.
    location: str | None
    damage: Number
    critical: bool = False
    fumble: bool = False
    parried: bool = False


class Harm(NamedTuple):
    """Damage from anything but a strike or, below 0, healing."""

    target: int
    amount: Number
    by: int | None = None


class Feat(Enum):
    SKILL_USED = auto()
    STATUS_GIVEN = auto()
    CHECK_PASSED = auto()
    CHECK_FAILED = auto()


class CountedFeat(NamedTuple):
    """Something that the summary counts for a combatant, with the name of its skill or status."""

    who: int
    feat: Feat
    name: str = ""
    # Whom a status was given to.
    on: int | None = None


class LongShot(NamedTuple):
    """A roll that went someone's way, and the chance that it had."""

    who: int
    chance: Fraction
    # The other combatant, where the chance follows from their numbers.
    against: int | None = None


class Step(NamedTuple):
    """One part of an action that is told as it goes. Until it is `done`, its text says what is at stake."""

    title: str
    text: str
    done: bool = False


class TargetChances(NamedTuple):
    """A target's name, and figures with their labels."""

    name: str
    figures: list[tuple[str, str]]


class RuleNote(NamedTuple):
    key: str
    label: str
    explanation: str


def fate_label(fate: Fate, *, over: bool = False) -> str:
    """`over` is for a fight that has ended."""
    return {
        Fate.FIGHTING: pgettext("fate", "standing") if over else pgettext("fate", "fighting"),
        Fate.DOWN: pgettext("fate", "down"),
        Fate.SURRENDERED: pgettext("fate", "surrendered"),
        Fate.FLED: pgettext("fate", "fled"),
    }[fate]


def why_unable(scene: AnyScene, who: int) -> str:
    """Nothing, for one who is able to act."""
    name, status = scene[who].name, scene.stopped_by(who)
    if not scene.fighting(who):
        return _("{name} is out of the fight: {fate}.").format(name=name, fate=fate_label(scene.fate(who)))
    return _("{name} cannot act: {status}.").format(name=name, status=status.name) if status else ""


def attack_title(moment: Moment, by: int, targets: Iterable[int], *, shot: bool) -> str:
    template = _("{attacker} shoots at {target}") if shot else _("{attacker} attacks {target}")
    return template.format(attacker=moment.name(by), target=moment.names(targets))


def fallen_text(moment: Moment, who: Iterable[int]) -> str:
    """For the log, where a bare "down" after someone's action would read as their own fall."""
    fallen = [moment.combatant(each) for each in dict.fromkeys(who) if moment.fell(each)]
    return _("{names} down").format(names=names_by_mob(fallen)) if fallen else ""


def check_verdict(*, success: bool) -> tuple[str, Tone]:
    return (pgettext("a check", "succeeds"), Tone.GOOD) if success else (_("fails"), Tone.HARM)


def landing_figures(odds: Odds) -> list[tuple[str, str]]:
    """Return the chance that an attack lands, with its label. Where it can be parried, the two are told apart."""
    if not odds.parried:
        return [(show_chance(odds.lands), _("lands"))]
    return [
        (show_chance(odds.hits), pgettext("odds", "hits")),
        (show_chance(odds.parried), pgettext("odds", "parried")),
    ]


def chance_to_land(odds: Odds) -> str:
    if not odds.parried:
        return _("{chance} to land").format(chance=show_chance(odds.lands))
    template = _("{hits} to hit, {parried} to be parried")
    return template.format(hits=show_chance(odds.hits), parried=show_chance(odds.parried))


def check_chances(name: str, chance: Fraction) -> TargetChances:
    return TargetChances(name, [(show_chance(chance), _("to succeed"))])


def check_entry(moment: Moment, ability: str, rolls: Sequence[tuple[int, str, bool]]) -> LogEntry:
    """Each roll has its owner, its working and whether it succeeded."""
    lines = (
        BreakdownLine(moment.name(who), listed([text, check_verdict(success=passed)[0]])) for who, text, passed in rolls
    )
    title = _("{ability} check: {names}").format(ability=ability, names=moment.names(roll[0] for roll in rolls))
    if len(rolls) == 1:
        return LogEntry(title, *check_verdict(success=rolls[0][2]), tuple(lines))
    result = _("{passed} of {rolls} succeed").format(passed=sum(roll[2] for roll in rolls), rolls=len(rolls))
    return LogEntry(title, result, Tone.PLAIN, tuple(lines))


def rounds_text(rounds: int) -> str:
    return _("this round") if rounds == 1 else ngettext("{count} round", "{count} rounds", rounds).format(count=rounds)


def duration_text(status: Status) -> str:
    """Word the rounds that a status has left. One that stops its bearer acting goes by the turns that it will cost."""
    if status.counts_turns and (turns := (status.rounds or 0) - status.turn_has_come):
        return ngettext("{count} turn", "{count} turns", turns).format(count=turns)
    return rounds_text(status.rounds) if status.rounds else ""


def squares_text(squares: int) -> str:
    return ngettext("{count} square", "{count} squares", squares).format(count=squares)


def mob_label(name: str, members: int) -> str:
    return f"{name} × {members}"


def names_by_mob(combatants: Iterable[AnyCombatant], joined: Callable[[Iterable[str]], str] = listed) -> str:
    """Several members of a mob go by its name and their number."""
    named = ((group[0], len(group)) for group in by_mob(combatants))
    return joined(mob_label(first.mob, count) if first.mob and count > 1 else first.name for first, count in named)


def modifier_effects(values: Mapping[str, int], labels: Mapping[str, str]) -> list[str]:
    return [
        pgettext("a modifier", "{amount} {score}").format(amount=show_signed(amount), score=labels.get(key, key))
        for key, amount in values.items()
    ]


def status_details(status: Status, scene: AnyScene, effects: list[str]) -> str:
    """What a status does, and how long it lasts."""
    details = [*effects]
    if status.until_turn_ends:
        details.append(_("until this turn ends") if status.turn_has_come else _("until the end of their next turn"))
    elif status.rounds:
        details.append(duration_text(status))
    elif status.until_turn_of is not None:
        anchor = scene.fight.combatants.get(status.until_turn_of)
        details.append(_("until {name}’s turn").format(name=anchor.name) if anchor else _("this round"))
    elif not status.ends_by_itself:
        details.append(_("until removed"))
    if status.secret:
        details.append(pgettext("a status", "secret"))
    return listed(details)
