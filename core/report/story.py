"""This module tells one fight in a paragraph: how it opened, who fell to whom and when, who left, and how it ended."""

import sys
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import chain, pairwise, starmap

from core.base.i18n import _, ngettext
from core.model.fight import AnyCombatant, by_mob
from core.model.scene import Fate
from core.model.sheets import party_first
from core.narration.asides import line_up_sentence
from core.narration.verdicts import rounds_sentence, winner_sentence
from core.report.chronicle import PlayedFight
from core.wording.event_facts import Blow
from core.wording.grammar import Words, all_of, fill
from core.wording.nouns import Cast
from core.wording.sentences import paragraph, say

# A sentence lists at most this many names, since the fight's table lists every combatant.
_MOST_NAMED = 8


def _shortened_list(names: list[Words]) -> Words:
    if len(names) > _MOST_NAMED:
        others = sum(each.count for each in names[_MOST_NAMED - 1 :])
        names[_MOST_NAMED - 1 :] = [Words(fill(_("{count} others"), count=others), others)]
    return all_of(names)


def _names(played: PlayedFight, combatants: Iterable[AnyCombatant], *, introducing: bool = False) -> Words:
    return _shortened_list(Cast(map(played.combatant, played.last)).groups(combatants, introducing=introducing))


def _name(played: PlayedFight, who: int) -> Words:
    return _names(played, [played.combatant(who)])


def _began(played: PlayedFight) -> int:
    """Return the index of the history's entry in which the fight's first combatants appear."""
    return min((each.entry_index for each in played.first.values()), default=0)


def _latecomers(played: PlayedFight) -> dict[int, int]:
    """Return the round in which each combatant appeared, by id, for those who were not there from the start."""
    began = _began(played)
    late = ((who, first) for who, first in played.first.items() if first.entry_index != began)
    return {who: first.after.fight.round for who, first in late if who in played.revealed}


def _first_blow(played: PlayedFight) -> Blow | None:
    blow = None if played.told.round_resumed_in(played.end.fight_id) else played.first_blow
    return blow if blow and blow.by in played.last and blow.target in played.last else None


def _opening(played: PlayedFight, blow: Blow | None, arrivals: dict[int, int]) -> Iterator[str]:
    """Yield the sentences that say who was there at the start of a fight, and who struck its first `blow`.

    If the attacker or the target came late, `arrivals` has that round by their id, and the arrival is told first.
    """
    began = _began(played)
    if there := [played.combatant(who) for who, first in played.first.items() if first.entry_index == began]:
        yield line_up_sentence(there, partial(_names, played, introducing=True))
    if number := played.told.round_resumed_in(played.end.fight_id):
        yield say(_("The fight goes on from last time, in round {round}."), round=number)
    elif blow:
        yield from _arrivals(played, arrivals)
        template = (
            _("{attacker} opens the fight by hitting {target}.")
            if blow.location
            else _("{attacker} opens the fight with a failed attack on {target}.")
        )
        yield say(template, attacker=_name(played, blow.by), target=_name(played, blow.target))


def _arrivals(played: PlayedFight, rounds: dict[int, int]) -> Iterator[str]:
    return _by_round(
        played,
        rounds,
        lambda count: ngettext("{names} appears in round {round}.", "{names} appear in round {round}.", count),
    )


def _with_rounds(played: PlayedFight, rounds: dict[int, int]) -> Words:
    """Return one text that names combatants with a round for each, as in "Orc in round 2 and Rat in round 3".

    `rounds` is keyed by combatant id. Members of a mob who are named together get their first and last round.
    """
    parts = []
    mobs = by_mob(map(played.combatant, rounds))
    for members in chain.from_iterable(
        [[each] for each in mob] if _names(played, mob).items else [mob] for mob in mobs
    ):
        first, last = (pick(rounds[each.id] for each in members) for pick in (min, max))
        template = _("{names} in round {first}") if first == last else _("{names} in rounds {first} to {last}")
        parts.append(Words(fill(template, names=_names(played, members), first=first, last=last), len(members)))
    return _shortened_list(parts)


def _by_round(played: PlayedFight, rounds: dict[int, int], template: Callable[[int], str]) -> Iterator[str]:
    """Yield a sentence for each round in `rounds`, naming the combatants whose ids map to that round.

    `template` takes the number of combatants, and returns the sentence's singular or plural form.
    """
    for number in sorted(set(rounds.values())):
        who = [played.combatant(each) for each, at in rounds.items() if at == number]
        yield say(template(len(who)), names=_names(played, who), round=number)


def _falls(played: PlayedFight, rounds: range) -> Iterator[str]:
    by_feller: dict[int | None, dict[int, int]] = {}
    for fall in (each for each in played.falls.values() if each.who in played.last and each.round in rounds):
        by_feller.setdefault(fall.by if fall.by in played.last else None, {})[fall.who] = fall.round
    for by, fallen in by_feller.items():
        if by is None:
            yield from _by_round(
                played,
                fallen,
                lambda count: ngettext("{names} falls in round {round}.", "{names} fall in round {round}.", count),
            )
        else:
            names = _with_rounds(played, fallen)
            yield say(_("{attacker} brings down {names}."), attacker=_name(played, by), names=names)


def _leavers(played: PlayedFight, rounds: range) -> Iterator[str]:
    def of(fate: Fate) -> dict[int, int]:
        return {who: number for who, number in played.left_in.items() if played.fate(who) is fate and number in rounds}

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
        return say(_("Not finished: it stands in round {round}."), round=rounds)
    standing = (who for who in played.last if played.stayed(who) and played.fate(who) is Fate.FIGHTING)
    sides = party_first(played.combatant(who).side for who in standing)
    return paragraph([rounds_sentence(rounds), winner_sentence(played.end.after.fight, sides)])


def story(played: PlayedFight) -> str:
    """Return the paragraph that tells a fight.

    The fight is cut at each round in which someone arrives. Each part tells who arrived, then who fell, then who left,
    so that no arrival is told before a fall of an earlier round.
    """
    late, blow = _latecomers(played), _first_blow(played)
    openers = {who: late.pop(who) for who in ((blow.by, blow.target) if blow else ()) if who in late}
    sentences = list(_opening(played, blow, openers))
    for rounds in starmap(range, pairwise([*sorted({0, *late.values()}), sys.maxsize])):
        sentences += _arrivals(played, {who: number for who, number in late.items() if number in rounds})
        sentences += (*_falls(played, rounds), *_leavers(played, rounds))
    return paragraph([*sentences, outcome(played)])
