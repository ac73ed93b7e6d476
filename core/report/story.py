"""This module tells one fight in a paragraph: how it opened, who fell to whom and when, who left, and how it ended."""

from collections.abc import Callable, Iterable, Iterator

from core.base.i18n import _, join_sentences, listed_with_and, ngettext
from core.model.fight import AnyCombatant, by_mob
from core.model.scene import Fate
from core.model.sheets import PARTY, party_first
from core.narration.verdicts import rounds_sentence, winner_sentence
from core.report.chronicle import PlayedFight
from core.wording.verdicts import spoken_groups

# A sentence lists at most this many names, since the fight's table lists every combatant.
_MOST_NAMED = 8


def _shortened_list(names: Iterable[str]) -> str:
    if len(names := list(names)) > _MOST_NAMED:
        names[_MOST_NAMED - 1 :] = [_("{count} others").format(count=len(names) - _MOST_NAMED + 1)]
    return listed_with_and(names)


def _names(combatants: Iterable[AnyCombatant]) -> str:
    return _shortened_list(spoken_groups(combatants))


def _opening(played: PlayedFight) -> Iterator[str]:
    began = min((each.entry_index for each in played.first.values()), default=0)
    there = [played.combatant(who) for who, first in played.first.items() if first.entry_index == began]
    party, others = ([each for each in there if (each.side == PARTY) is wanted] for wanted in (True, False))
    if len(there) == 2 and all(each.in_a_duel for each in there):
        party, others = there[:1], there[1:]
    if party and others:
        template = ngettext("{party} faces {others}.", "{party} face {others}.", len(party))
        yield template.format(party=_names(party), others=_names(others))
    elif there:
        yield _("The fight begins, with {names}.").format(names=_names(there))
    late = {
        who: first.after.fight.round
        for who, first in played.first.items()
        if first.entry_index != began and who in played.revealed
    }
    if (blow := played.first_blow) and blow.by in played.last and blow.target in played.last:
        yield from _arrivals(played, {who: late.pop(who) for who in (blow.by, blow.target) if who in late})
        template = (
            _("{attacker} strikes first, and hits {target}.")
            if blow.location
            else _("{attacker} strikes first, at {target}, in vain.")
        )
        yield template.format(attacker=played.combatant(blow.by).name, target=played.combatant(blow.target).name)
    yield from _arrivals(played, late)


def _arrivals(played: PlayedFight, rounds: dict[int, int]) -> Iterator[str]:
    return _by_round(
        played,
        rounds,
        lambda count: ngettext("{names} appears in round {round}.", "{names} appear in round {round}.", count),
    )


def _with_rounds(played: PlayedFight, rounds: dict[int, int]) -> str:
    """Return one text that names combatants with a round for each, as in "Orc in round 2 and Rat in round 3".

    `rounds` is keyed by combatant id. A mob's members are named together, with their first and last round.
    """
    parts = []
    for members in by_mob(map(played.combatant, rounds)):
        first, last = (pick(rounds[each.id] for each in members) for pick in (min, max))
        template = _("{names} in round {first}") if first == last else _("{names} in rounds {first} to {last}")
        parts.append(template.format(names=_names(members), first=first, last=last))
    return _shortened_list(parts)


def _by_round(played: PlayedFight, rounds: dict[int, int], template: Callable[[int], str]) -> Iterator[str]:
    """Yield a sentence for each round in `rounds`, naming the combatants whose ids map to that round.

    `template` takes the number of combatants, and returns the sentence's singular or plural form.
    """
    for number in sorted(set(rounds.values())):
        who = [played.combatant(each) for each, at in rounds.items() if at == number]
        yield template(len(who)).format(names=_names(who), round=number)


def _falls(played: PlayedFight) -> Iterator[str]:
    by_feller: dict[int | None, dict[int, int]] = {}
    for fall in (each for each in played.falls.values() if each.who in played.last):
        by_feller.setdefault(fall.by if fall.by in played.last else None, {})[fall.who] = fall.round
    for by, rounds in by_feller.items():
        if by is None:
            yield from _by_round(
                played,
                rounds,
                lambda count: ngettext("{names} falls in round {round}.", "{names} fall in round {round}.", count),
            )
        else:
            names = _with_rounds(played, rounds)
            yield _("{attacker} brings down {names}.").format(attacker=played.combatant(by).name, names=names)


def _leavers(played: PlayedFight) -> Iterator[str]:
    def of(fate: Fate) -> dict[int, int]:
        return {who: number for who, number in played.left_in.items() if played.fate(who) is fate}

    yield from _by_round(
        played,
        of(Fate.FLED),
        lambda count: ngettext("{names} flees in round {round}.", "{names} flee in round {round}.", count),
    )
    yield from _by_round(
        played,
        of(Fate.SURRENDERED),
        lambda count: ngettext("{names} gives up in round {round}.", "{names} give up in round {round}.", count),
    )


def outcome(played: PlayedFight) -> str:
    rounds = played.end.after.fight.round
    if not played.is_over:
        return _("Not finished: it stands in round {round}.").format(round=rounds)
    standing = (who for who in played.last if played.stayed(who) and played.fate(who) is Fate.FIGHTING)
    sides = party_first(played.combatant(who).side for who in standing)
    return join_sentences([rounds_sentence(rounds), winner_sentence(played.end.after.fight, sides)])


def story(played: PlayedFight) -> str:
    return join_sentences([*_opening(played), *_falls(played), *_leavers(played), outcome(played)])
