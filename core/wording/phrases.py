"""This module holds the short phrases that both games use in the log and the panels, such as durations and fates."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from fractions import Fraction

from core.base.i18n import _, listed, ngettext, pgettext
from core.base.ids import Identified
from core.base.numbers import Number, show, show_chance, show_signed
from core.dice.odds import Odds
from core.dice.steps import Ask, Die
from core.model.fight import AnyCombatant, AnyFight, by_mob
from core.model.fight_cues import held_back
from core.model.moment import Moment
from core.model.scene import AnyScene, Fate
from core.model.sheets import Sheet, side_label
from core.model.statuses import Status
from core.model.temperaments import Temperament
from core.wording.event_facts import CheckResult, EventFacts, landed
from core.wording.view_models import BreakdownLine, Health, HealthBand, LogEntry, TargetChances, Tone


def fate_label(fate: Fate, *, over: bool = False) -> str:
    """Return the translated word for a combatant's fate, such as "fighting", "down" or "fled".

    If the fight is `over`, "fighting" becomes "standing".
    """
    return {
        Fate.FIGHTING: pgettext("fate", "standing") if over else pgettext("fate", "fighting"),
        Fate.DOWN: pgettext("fate", "down"),
        Fate.SURRENDERED: pgettext("fate", "surrendered"),
        Fate.FLED: pgettext("fate", "fled"),
        Fate.WAITING: pgettext("fate", "waiting"),
    }[fate]


def band_label(band: HealthBand) -> str:
    return {HealthBand.UNHURT: _("unhurt"), HealthBand.HURT: _("hurt"), HealthBand.BADLY_HURT: _("badly hurt")}[band]


def temperament_label(temperament: Temperament) -> str:
    """Return the words for whom a creature with this temperament attacks."""
    return {
        Temperament.RANDOM: _("anyone at random"),
        Temperament.NEAREST: _("whoever is nearest"),
        Temperament.VENGEFUL: _("whoever last hurt it"),
        Temperament.BOLD: _("whoever is most dangerous"),
        Temperament.RUTHLESS: _("whomever it can drop soonest"),
    }[temperament]


def look_of(health: Health, fate: Fate, *, known: bool) -> str:
    """Return a text on a combatant's health or fate. It has numbers only if the health is `known`."""
    if fate is Fate.FIGHTING:
        return health.text if known else band_label(health.band)
    return listed([health.text, fate_label(fate)]) if known else fate_label(fate)


def counted_states(states: Iterable[str]) -> list[str]:
    """Return a text such as "3 hurt" for each state that any members of a mob are in."""
    template = pgettext("members of a mob", "{count} {state}")
    return [template.format(count=count, state=state) for state, count in Counter(states).items()]


def why_unable(scene: AnyScene, who: int) -> str:
    """Return a sentence that says why a combatant cannot act, or "" if the combatant can act."""
    name, status = scene[who].name, scene.stopped_by(who)
    if scene[who].is_waiting:
        return _("{name} has not come in yet.").format(name=name)
    if not scene.fighting(who):
        return _("{name} is out of the fight: {fate}.").format(name=name, fate=fate_label(scene.fate(who)))
    return _("{name} cannot act: {status}.").format(name=name, status=status.name) if status else ""


def owner_name(scene: AnyScene, ask: Ask) -> str:
    """Return the name of the combatant or side that a die belongs to, or "" for a choice or a die of the GM's."""
    owner = ask.owner if isinstance(ask, Die) else None
    return "" if owner is None else side_label(owner) if isinstance(owner, str) else scene[owner].name


def attack_title(moment: Moment, by: int, targets: Iterable[int], *, shot: bool) -> str:
    template = _("{attacker} shoots at {target}") if shot else _("{attacker} attacks {target}")
    return template.format(attacker=moment.name(by), target=moment.names(targets))


def short_attack_title(moment: Moment, by: int, targets: Iterable[int]) -> str:
    return f"{moment.name(by)} → {moment.names(targets)}"


def fallen_text(moment: Moment, who: Iterable[int]) -> str:
    """Return a log phrase such as "Goblin down" for the given combatants who just fell, or "" if none fell.

    The phrase names the fallen, because a bare "down" after an action would read as the actor's own fall.
    """
    fallen = [moment.combatant(each) for each in dict.fromkeys(who) if moment.fell(each)]
    return _("{names} down").format(names=names_by_mob(fallen)) if fallen else ""


def check_result_word(*, success: bool) -> tuple[str, Tone]:
    return (pgettext("a check", "succeeds"), Tone.GOOD) if success else (_("fails"), Tone.HARM)


def landing_figures(odds: Odds, *, with_parries: bool) -> list[tuple[str, str]]:
    """Return the chance that an attack lands as a list of pairs of text, such as `[("65%", "lands")]`.

    With `with_parries`, the chance of a clean hit and the chance of a parry are listed separately.
    """
    if not with_parries:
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


def check_entry(moment: Moment, checks: Sequence[CheckResult], breakdowns: Iterable[str]) -> LogEntry:
    """Return the log entry for an ability check, given each combatant's result and the arithmetic of their roll."""
    lines = tuple(
        BreakdownLine(moment.name(each.who), listed([breakdown, check_result_word(success=each.passed)[0]]))
        for each, breakdown in zip(checks, breakdowns, strict=True)
    )
    names = moment.names(each.who for each in checks)
    title = _("{ability} check: {names}").format(ability=checks[0].ability, names=names)
    if len(checks) == 1:
        return LogEntry(title, *check_result_word(success=checks[0].passed), lines)
    result = _("{passed} of {rolls} succeed").format(passed=sum(each.passed for each in checks), rolls=len(checks))
    return LogEntry(title, result, Tone.PLAIN, lines)


def attack_result(facts: EventFacts, moment: Moment, damage_text: Callable[[Number], str]) -> tuple[str, Tone]:
    """Return the log's short text for an attack's result, such as "evaded" or the damage and location, and its tone."""
    blows, first = facts.blows, facts.blows[0]
    if not (hits := landed(blows)):
        if fumble := next((each for each in blows if each.fumble), None):
            return fumble.result, Tone.NOTABLE
        return first.result if len(blows) == 1 else _("none lands"), Tone.QUIET
    parts = [first.result] if len(blows) == 1 and first.critical else []
    parts.append(damage_text(sum(each.damage for each in hits)))
    if fallen := fallen_text(moment, (each.target for each in blows)):
        parts.append(fallen)
    elif len(blows) > 1:
        parts.append(_("{landed} of {strikes}").format(landed=len(hits), strikes=len(blows)))
    elif first.location:
        parts.append(moment.location(first.target, first.location))
    return listed([*parts, *dict.fromkeys(each.status for each in facts.statuses_gained)]), Tone.HARM


def rounds_text(rounds: int) -> str:
    return _("this round") if rounds == 1 else ngettext("{count} round", "{count} rounds", rounds).format(count=rounds)


def duration_text(status: Status) -> str:
    """Return text for how long a status has left, such as "3 rounds", or "" if it is not timed in rounds.

    A status that stops its bearer acting is described by the number of turns that it will still cost.
    """
    if status.counts_turns and (turns := (status.rounds or 0) - status.turn_has_come):
        return ngettext("{count} turn", "{count} turns", turns).format(count=turns)
    return rounds_text(status.rounds) if status.rounds else ""


def days_text(days: int) -> str:
    return ngettext("{count} day passes", "{count} days pass", days).format(count=days)


def squares_text(squares: int) -> str:
    return ngettext("{count} square", "{count} squares", squares).format(count=squares)


def mob_label(name: str, members: int) -> str:
    return f"{name} × {members}"


def names_by_mob(combatants: Iterable[AnyCombatant], joined: Callable[[Iterable[str]], str] = listed) -> str:
    """Return a list of combatants' names as text, with several members of one mob shortened to "Goblin × 3"."""
    named = ((group[0], len(group)) for group in by_mob(combatants))
    return joined(mob_label(first.mob, count) if first.mob and count > 1 else first.name for first, count in named)


def modifier_effects(values: Mapping[str, int], labels: Mapping[str, str]) -> list[str]:
    return [
        pgettext("a modifier", "{amount} {score}").format(amount=show_signed(amount), score=labels.get(key, key))
        for key, amount in values.items()
    ]


def score_with_base(score: Number, modifier: int) -> str:
    """Return a score with a modifier added and, if that changes it, the score without the modifier in brackets."""
    modified = show(score + modifier)
    return _("{score} (base {base})").format(score=modified, base=show(score)) if modifier else modified


def ends_when_hurt_text() -> str:
    return _("ends when hurt")


def cost_text(cost: Mapping[str, int]) -> str:
    amounts = listed(_("{counter} ×{amount}").format(amount=amount, counter=name) for name, amount in cost.items())
    return _("spends {cost}").format(cost=amounts) if cost else ""


def counter_text(sheet: Sheet, counter: str) -> str:
    """Return a counter's name and value, with its maximum if it has one, such as "Shots 1/2"."""
    most = sheet.counter_limits.get(counter)
    return f"{counter} {show(sheet.counters[counter])}" + (f"/{most}" if most else "")


def held_back_text(scene: AnyScene, who: int, used: Iterable[Identified]) -> str:
    """Return a sentence that says which of the skills or weapons in an action is held back for a cue, or ""."""
    held = held_back(scene, who)
    if skill := next((each for each in used if each.id in held), None):
        return _("{name} holds {skill} back for a cue.").format(name=scene[who].name, skill=skill.name)
    return ""


def side_title(fight: AnyFight, side: str) -> str:
    """Return what to call a side as a winner: its label or, in a fight between members of the party, their names."""
    return names_by_mob(fight.members(side)) if fight.is_between_members else side_label(side)


def status_details(status: Status, scene: AnyScene, effects: list[str]) -> str:
    """Return text that lists a status's effects, how long it lasts and whether it is secret."""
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
