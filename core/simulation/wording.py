"""This module puts a forecast and the tuner's proposals into words."""

from enum import Enum
from itertools import groupby
from statistics import fmean

from core.base.i18n import _, join_sentences, listed, listed_briefly, ngettext, pgettext
from core.base.numbers import show_exact, show_signed
from core.model.cues import BringsIn, Withdraws
from core.model.dials import Adjustment, Dial
from core.model.fight_cues import CueState, affected_by, standing_cues
from core.model.sheets import ENEMIES, PARTY
from core.session.commands.adjusting import Copies, reading
from core.session.names import stem_of
from core.session.state import SessionState
from core.simulation.autoplay import DRAWN_AFTER_ROUNDS
from core.simulation.forecast import Forecast, sides_of, taking_part
from core.simulation.levers import Changes
from core.simulation.tally import Tally
from core.wording.phrases import names_by_mob, side_title

_USUALLY, _SOMETIMES = 0.5, 0.15
# Draws are worth a sentence from this chance on.
_NOTABLE_DRAWS = 0.05
_MOST_LISTED = 3


class Difficulty(Enum):
    """A `Difficulty` is a ruling of Kyusho's. Its value is the party's least chance to win, and the tuner's goal."""

    EASY = 0.9, 0.95
    FAIR = 0.78, 0.85
    HARD = 0.55, 0.7
    DEADLY = 0.0, 0.4

    @classmethod
    def of(cls, win: float) -> "Difficulty":
        return next(each for each in cls if round(win, 2) >= each.least)

    @property
    def least(self) -> float:
        return self.value[0]

    @property
    def goal(self) -> float:
        return self.value[1]

    @property
    def label(self) -> str:
        return {
            Difficulty.EASY: pgettext("fight", "Easy"),
            Difficulty.FAIR: pgettext("fight", "Fair"),
            Difficulty.HARD: pgettext("fight", "Hard"),
            Difficulty.DEADLY: pgettext("fight", "Deadly"),
        }[self]


def percent(chance: float) -> str:
    """Return a chance as a whole percentage. Only what always or never happened is shown as 100% or 0%."""
    return f"{min(max(chance, 0.01), 0.99) if 0 < chance < 1 else chance:.0%}"


def range_text(ends: tuple[float, float]) -> str:
    low, high = map(percent, ends)
    return low if low == high else _("{low} to {high}").format(low=low, high=high)


def _party_sentence(forecast: Forecast) -> str:
    falls = forecast.own.chance(forecast.own.with_a_fall_in_the_party)
    difficulty = Difficulty.of(forecast.own.chance_to_win(PARTY))
    if falls >= _USUALLY and difficulty is Difficulty.EASY:
        sentence = _("{difficulty}. The party wins {range} of the time, but someone usually falls.")
    elif falls >= _USUALLY:
        sentence = _("{difficulty}. The party wins {range} of the time, and someone usually falls.")
    elif falls >= _SOMETIMES:
        sentence = _("{difficulty}. The party wins {range} of the time, and someone may fall.")
    else:
        sentence = _("{difficulty}. The party wins {range} of the time, and rarely loses anyone.")
    return sentence.format(difficulty=difficulty.label, range=range_text(forecast.range_of_wins(PARTY)))


def headline(state: SessionState, forecast: Forecast) -> str:
    """Return the forecast in a sentence or two, such as "Hard. The party wins 46% to 75% of the time, and …"."""
    own, sides = forecast.own, sides_of(state)
    if own.wins[None] == own.fights and not own.downs.keys() & {each.id for each in taking_part(state)}:
        message = _("Nobody wins: in {count} rounds, these fighters never drop each other. Check their attacks.")
        return message.format(count=DRAWN_AFTER_ROUNDS)
    wins = _("{side} wins {range} of the time.")
    by_side = (
        wins.format(side=side_title(state.fight, one), range=range_text(forecast.range_of_wins(one))) for one in sides
    )
    sentences = [_party_sentence(forecast)] if PARTY in sides and not state.fight.is_between_members else list(by_side)
    if (draws := own.chance_to_win(None)) >= _NOTABLE_DRAWS:
        sentences.append(_("{chance} of the fights are drawn.").format(chance=percent(draws)))
    return join_sentences(sentences)


def likeliest_text(state: SessionState, forecast: Forecast) -> str:
    """Return the chance by the creatures' own temperaments, how long the fight lasts, and whether anyone gives up."""
    own, side = forecast.own, sides_of(state)[0]
    last = _("It usually ends in round {count}.")
    for_the_party = _("It depends on whom each side attacks, and is most likely {chance}.")
    chance = (
        for_the_party
        if side == PARTY
        else _("It depends on whom each side attacks, and is most likely {chance} for {side}.")
    )
    chance = chance.format(chance=percent(own.chance_to_win(side)), side=side_title(state.fight, side))
    steps = (step for found, now in standing_cues(state.scene) if now is not CueState.BROKEN for step in found.cue.then)
    leaving = (
        _("This counts on a cue to flee or surrender.") if any(isinstance(each, Withdraws) for each in steps) else ""
    )
    return join_sentences([chance if forecast.extremes else "", last.format(count=own.rounds_at(0.5)), leaving])


def unplayed(state: SessionState) -> list[str]:
    """Return a phrase for each thing on the fight's sheets or among its cues that the forecast cannot play."""
    scene, owners = state.scene, dict[str, list[int]]()
    player, cues = state.game.tactics.player(scene), standing_cues(scene)
    for each in taking_part(state):
        for name in player.unplayed(each.id):
            owners.setdefault(name, []).append(each.id)
    steps = ((found, step) for found, now in cues if now is not CueState.BROKEN for step in found.cue.then)
    called = {who for found, step in steps if isinstance(step, BringsIn) for who in affected_by(scene, found, step)}
    if never_called := [each.id for each in scene.combatants if each.is_waiting and each.id not in called]:
        owners[_("waiting, with no cue to come in")] = never_called
    found = [f"{name} ({names_by_mob([scene[who] for who in ids], listed)})" for name, ids in owners.items()]
    if broken := sum(now is CueState.BROKEN for _found, now in cues):
        found.append(ngettext("{count} broken cue", "{count} broken cues", broken).format(count=broken))
    return found


def unplayed_text(state: SessionState) -> str:
    return _("Not played: {list}.").format(list=listed_briefly(found, 8)) if (found := unplayed(state)) else ""


def dial_label(state: SessionState, dial: Dial) -> str:
    return pgettext("copies", "Number") if dial is Dial.NUMBER else state.game.dials.label(dial)


def creature_name(state: SessionState, copies: Copies) -> str:
    name = state.scene[copies[0]].name
    return stem_of(name) if len(copies) > 1 else name


def _step_text(state: SessionState, change: Adjustment) -> str:
    before = show_exact(reading(state, change.who, change.dial))
    return f"{creature_name(state, change.who)} {before} → {show_exact(change.value)}"


def _summary(state: SessionState, changes: Changes, most: int) -> str:
    names = [creature_name(state, each.who) for each in changes]
    factor = fmean(each.value / reading(state, each.who, each.dial) for each in changes)
    return _("about {change} for {names}").format(change=points(factor - 1), names=listed_briefly(names, most))


def changes_text(state: SessionState, changes: Changes, *, briefly: bool = False) -> str:
    """Return changes to a fight in words, such as "Power: Dragon 24 → 30". `briefly` sums up a long list of them."""
    parts = []
    for dial, grouped in groupby(changes, lambda each: each.dial):
        of_dial = tuple(grouped)
        is_summed_up = briefly and len(changes) > _MOST_LISTED and len(of_dial) > 1
        steps = (
            _summary(state, of_dial, 4 if of_dial == changes else 1)
            if is_summed_up
            else listed(_step_text(state, each) for each in of_dial)
        )
        parts.append(_("{label}: {value}").format(label=dial_label(state, dial), value=steps))
    return " · ".join(parts) or _("No change")


def influence_label(state: SessionState, changes: Changes) -> str:
    (change,) = changes
    return f"{creature_name(state, change.who)} · {dial_label(state, change.dial)} → {show_exact(change.value)}"


def points(effect: float) -> str:
    """Return a change as a signed percentage, such as "-12%"."""
    return f"{show_signed(round(effect * 100))}%"


def estimate(tally: Tally, count: int) -> str:
    return f"{percent(tally.chance(count))} ± {max(tally.margin(count), 0.01):.0%}"


def wins_in_detail(state: SessionState, own: Tally, plain: Tally | None) -> list[str]:
    """Return a line for each side's chance to win and for a draw, with the margin of sampling."""

    def wins(side: str | None) -> str:
        chance = estimate(own, own.wins[side])
        if plain is None:
            return chance
        return _("{chance}; with no skills, {plain}").format(chance=chance, plain=estimate(plain, plain.wins[side]))

    usual = {PARTY: _("Party to win: {chance}"), ENEMIES: _("Enemies to win: {chance}")}
    usual = {} if state.fight.is_between_members else usual
    lines = [
        usual.get(side, _("{side} to win: {chance}")).format(side=side_title(state.fight, side), chance=wins(side))
        for side in sides_of(state)
    ]
    has_draws = own.wins[None] or (plain and plain.wins[None])
    return [*lines, _("A draw: {chance}").format(chance=wins(None))] if has_draws else lines


def rounds_text(own: Tally, plain: Tally | None) -> str:
    spread = _("It usually ends in round {median}, and 8 times in 10 from round {low} to {high}.")
    narrow = _("It ends in round {median}, 8 times in 10 or more.")
    low, median, high = map(own.rounds_at, (0.1, 0.5, 0.9))
    without = [_("With no skills, in round {median}.").format(median=plain.rounds_at(0.5))] if plain else []
    return join_sentences([(narrow if low == high else spread).format(median=median, low=low, high=high), *without])


def tactics_text(state: SessionState) -> str:
    how = _(
        "The range runs from enemies who pick at random against a party that concentrates, to enemies who go for "
        "whomever they can drop soonest against a party that does not. These tactics are Kyusho’s own rulings."
    )
    drawn = _("A fight is drawn after {count} rounds. ± is the 95% margin.").format(count=DRAWN_AFTER_ROUNDS)
    return join_sentences([state.game.tactics.description(state.scene), how, drawn])
