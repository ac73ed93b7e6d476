"""This module builds an entry's verdict for the GM or the players: what happened, who fell, and who has won."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from itertools import chain, groupby

from core.base.i18n import _, ngettext, pgettext
from core.base.numbers import Number, show
from core.base.values import replace
from core.games.api.game import Game
from core.model import events
from core.model.events import Event, SharedEvent
from core.model.fight import AnyFight, Stage
from core.model.fight_cues import is_decided
from core.model.moment import Moment
from core.model.scene import AnyScene, Fate
from core.model.sheets import ENEMIES, PARTY, party_first
from core.model.sight import UNSEEN
from core.narration.timeline import LoggedEntry, LoggedEvent
from core.wording.event_facts import Blow, landed
from core.wording.grammar import all_of
from core.wording.harm import condition_sentences, harm_sentences, hits_taken_sentence, verdict_for_blows
from core.wording.nouns import Cast, about, alias_of, all_named, named, number_word, quoted, status_named
from core.wording.phrases import days_text, names_by_mob
from core.wording.sentences import Link, say
from core.wording.verdicts import Verdict, check_verdict_for, status_began_sentence, status_ended_sentence
from core.wording.view_models import Tone

# If no more of a mob than this attack several targets, each attack is told, so that it is clear who hit whom.
_MOST_TOLD_ONE_BY_ONE = 3


def winner_sentence(fight: AnyFight, sides: Sequence[str]) -> str:
    """Return the sentence that says who has won a fight, given the sides that are left in it."""
    if len(sides) != 1:
        return _("Neither side has won.") if sides else _("Nobody is left in the fight.")
    if fight.is_between_members:
        names = all_of(Cast(fight.combatants.values()).groups(fight.members(sides[0])))
        return say(ngettext("{names} wins.", "{names} win.", names.count), names=names)
    usual = {PARTY: _("The party wins."), ENEMIES: _("The enemies win.")}
    return usual.get(sides[0]) or say(_("The side {side} wins."), side=quoted(sides[0]))


def rounds_sentence(rounds: int) -> str:
    template = ngettext("The fight is over in a single round.", "The fight is over after {count} rounds.", rounds)
    return say(template, count=number_word(rounds))


def _sides_left(moment: Moment, scene: AnyScene) -> list[str]:
    present = (each for each in scene.combatants if each.id in moment.after and scene.fighting(each.id))
    return party_first(each.side for each in present)


def _fate_template(fate: Fate, count: int) -> str:
    return {
        Fate.FIGHTING: ngettext("{names} is back in the fight.", "{names} are back in the fight.", count),
        Fate.DOWN: ngettext("{names} goes down.", "{names} go down.", count),
        Fate.SURRENDERED: ngettext("{names} surrenders.", "{names} surrender.", count),
        Fate.FLED: ngettext("{names} flees the fight.", "{names} flee the fight.", count),
        Fate.WAITING: ngettext("{names} has yet to come in.", "{names} have yet to come in.", count),
    }[fate]


def fate_announcements(moment: Moment, involved: Iterable[int]) -> Iterator[str]:
    """Yield sentences on who fell, fled, surrendered or came back and, for the GM, on any victory that results."""
    before, after = moment.before, moment.after
    changed = [
        who
        for who in dict.fromkeys(involved)
        if who in before and who in after and before.fate(who) is not after.fate(who)
    ]
    for fate in Fate:
        if who := [each for each in changed if after.fate(each) is fate]:
            sentence = about(moment, who, partial(_fate_template, fate))
            # An escape comes after all else that is told, such as the chase.
            yield sentence.linked(Link.AND) if fate is Fate.FLED else sentence
    # The players are never told that the fight is decided, or else silence would give away a hidden combatant.
    if (
        not moment.for_players
        and changed
        and len(left := _sides_left(moment, after)) < 2 <= len(_sides_left(moment, before))
        and is_decided(after)
    ):
        yield _("That decides the fight.")
        yield winner_sentence(after.fight, left)


def _entrance(event: events.Joined | events.Revealed | events.CameIn, moment: Moment) -> Verdict | None:
    in_view = [each for each in map(moment.combatant, event.who) if not each.hidden]
    if not in_view or moment.after.fight.stage is not Stage.RUNNING:
        return None
    template = ngettext("{names} enters the fight.", "{names} enter the fight.", len(in_view))
    # The GM's post may have told of them already, so there the news is that the players know.
    is_known = isinstance(event, events.Revealed) and not moment.for_players
    if is_known:
        template = _("The players can now see {names}.")
    elif isinstance(event, events.Revealed):
        template = ngettext("{names} comes into view.", "{names} come into view.", len(in_view))
    sentence = say(template, names=all_named(moment, (each.id for each in in_view), introducing=not is_known))
    return Verdict(names_by_mob(in_view), [sentence], Tone.NOTABLE)


def _unmasking(seen: Sequence[int], moment: Moment) -> Verdict | None:
    in_view = [who for who in seen if moment.unmasked(who) and not moment.combatant(who).hidden]
    if not in_view or moment.after.fight.stage is Stage.PREPARED:
        return None
    template = _("The players, who knew {name} only as {alias}, now learn the truth.")
    if moment.for_players:
        template = _("{alias} turns out to be {name}.")
    sentences = [say(template, alias=alias_of(moment, who), name=named(moment, who)) for who in in_view]
    return Verdict(pgettext("headline", "Unmasked"), sentences, Tone.NOTABLE)


def _shared_verdict(event: SharedEvent, moment: Moment) -> Verdict | None:
    """Return the verdict on an event that both games have, or None if it has none, as for a rename, note or move."""
    seen = list(event.who)
    match event:
        case events.FightEnded():
            left = _sides_left(moment, moment.after)
            won = Tone.GOOD if left == [PARTY] else Tone.NOTABLE
            return Verdict(
                pgettext("headline", "The fight is over"),
                [rounds_sentence(moment.after.fight.round), winner_sentence(moment.after.fight, left)],
                won,
            )
        case events.FightResumed() if moment.before.fight.stage is Stage.ENDED:
            return Verdict(pgettext("headline", "The fight goes on"), [_("It is not over after all.")], Tone.NOTABLE)
        case events.DiceRolled():
            total = show(event.formula.total(event.faces))
            sentence = say(
                _("The GM rolls {formula}: {breakdown}."),
                formula=event.formula,
                breakdown=event.formula.breakdown(event.faces),
            )
            return Verdict(f"{event.formula} = {total}", [sentence])
        case events.StatusBegan():
            return Verdict(event.text, [status_began_sentence(moment, seen, status_named(moment, seen, event.text))])
        case events.StatusEnded() if moment.after.fight.stage is Stage.ENDED:
            return None
        case events.StatusEnded() if seen := [
            who for who in seen if who in moment.after and moment.after.fighting(who)
        ]:
            sentence = status_ended_sentence(moment, seen, status_named(moment, seen, event.text))
            return Verdict(say(pgettext("headline", "{status} ends"), status=event.text), [sentence])
        case events.TurnSkipped():
            template = ngettext(
                "{names} misses a turn because of {status}.", "{names} miss a turn because of {status}.", len(seen)
            )
            status = status_named(moment, seen, event.text)
            return Verdict(event.text, [say(template, names=all_named(moment, seen), status=status)])
        case events.Joined() | events.Revealed() | events.CameIn():
            return _entrance(event, moment)
        case events.SheetEdited():
            return _unmasking(seen, moment)
        case events.Rested():
            return Verdict(_("The party rests"), [_("The party rests, and its wounds heal.")], Tone.GOOD)
        case events.DaysPassed():
            template = ngettext("The party recovers for a day.", "The party recovers for {count} days.", event.number)
            return Verdict(days_text(event.number), [say(template, count=number_word(event.number))], Tone.GOOD)
    return None


def _statuses_gained(moment: Moment, involved: Iterable[int]) -> Iterator[str]:
    for who in dict.fromkeys(involved):
        if moment.shows_numbers_of(who) and who in moment.before and who in moment.after:
            had = {each.name for each in moment.before[who].statuses}
            for status in (each for each in moment.after[who].statuses if each.name not in had):
                yield status_began_sentence(moment, [who], status_named(moment, [who], status.name))


def _struck_by_the_unseen(game: Game, who: int, hits: Iterable[Blow], moment: Moment) -> Iterator[str]:
    on_them, words = [each for each in hits if each.target == who], game.narrator.damage_words(moment)
    if who == UNSEEN or not any(each.parried and each.damage for each in on_them):
        yield from harm_sentences(on_them, moment, words)
        return
    yield say(_("{target} parries."), target=named(moment, who))
    yield hits_taken_sentence(moment, who, on_them, words).linked(Link.BUT)
    yield from condition_sentences(moment, who, on_them, words)


def _hidden_actor_verdict(game: Game, deeds: Sequence[Event], moment: Moment) -> Verdict | None:
    """Return the players' verdict on a hidden combatant's actions, which tells only what befell combatants in view."""
    blows = (blow for event in deeds for blow in game.narrator.facts(event).blows)
    hits = landed(blows)
    sentences = [
        each
        for who in dict.fromkeys(hit.target for hit in hits)
        for each in _struck_by_the_unseen(game, who, hits, moment)
    ]
    sentences += _statuses_gained(moment, (who for event in deeds for who in event.involved))
    otherwise = list(filter(None, (game.narrator.unseen_verdict(event, moment) for event in deeds)))
    if not sentences:
        return _merged(otherwise)
    reactions = (sentence for each in otherwise for sentence in each.sentences)
    opening = _("Something strikes out of nowhere.") if hits else _("Something unseen is at work.")
    return Verdict(pgettext("headline", "Out of nowhere"), [opening, *reactions, *sentences], Tone.HARM)


def _own_verdict(game: Game, event: Event, moment: Moment) -> Verdict | None:
    """Return the verdict on an event itself, without the announcements of who went down or who has won."""
    if isinstance(event, SharedEvent):
        return _shared_verdict(event, moment)
    if event.actor == UNSEEN:
        return _hidden_actor_verdict(game, [event], moment)
    if checks := game.narrator.facts(event).checks:
        return check_verdict_for(moment, checks)
    return game.narrator.verdict(event, moment)


def _with_announcements(told: Verdict | None, moment: Moment, involved: Iterable[int]) -> Verdict | None:
    """Return a verdict with announcements added of who fell, fled, surrendered or came back.

    If the cause has no verdict (`told` is None), the announcements make a verdict by themselves.
    """
    if not (announcements := list(fate_announcements(moment, involved))):
        return told
    if told is None:
        return Verdict(announcements[0].rstrip(".。"), [], Tone.NOTABLE, announcements=announcements)
    return told._replace(announcements=announcements)


def verdict_on(logged: LoggedEvent) -> Verdict | None:
    moment = logged.moment
    told = _own_verdict(logged.game, logged.event, moment)
    changes_fates = not isinstance(logged.event, SharedEvent) or isinstance(logged.event, events.FateSet)
    return _with_announcements(told, moment, logged.event.involved) if changes_fates else told


def _in_sequence(told: Iterable[Verdict]) -> list[str]:
    return [sentence for each in told for sentence in chain(each.sentences, each.effects)]


def _mob_verdict(logged: LoggedEntry) -> Verdict | None:
    attacks = [each for each in logged.events if each.event.is_action]
    game, moment = attacks[0].game, attacks[0].moment._replace(after=logged.after)
    seen = [each for each in attacks if each.event.actor != UNSEEN]
    blows = [blow for each in seen for blow in each.facts.blows]
    own = list(filter(None, (_own_verdict(game, each.event, each.moment) for each in seen)))
    if len(attackers := dict.fromkeys(each.by for each in blows)) > 1:
        targets = all_named(moment, (each.target for each in blows))
        opening = say(_("{attackers} attack {targets}."), attackers=all_named(moment, attackers), targets=targets)
        told = verdict_for_blows([opening], blows, moment, game.narrator.damage_words(moment))
        if len(attackers) <= _MOST_TOLD_ONE_BY_ONE and targets.count > 1:
            own = [told._replace(sentences=_in_sequence(own))]
        else:
            own = [told._replace(effects=list(dict.fromkeys(effect for each in own for effect in each.effects)))]
    if unseen := [each.event for each in attacks if each.event.actor == UNSEEN]:
        own += filter(None, [_hidden_actor_verdict(game, unseen, moment)])
    ended = (each for each in merge_status_events(logged.events) if isinstance(each.event, events.StatusEnded))
    own += filter(None, map(verdict_on, ended))
    return _with_announcements(_merged(own), moment, (who for each in attacks for who in each.event.involved))


def _merged(parts: Iterable[Verdict]) -> Verdict | None:
    """Join several verdicts into one, or return None if there are no verdicts.

    The headline is taken from a verdict that announces a fall or the like, or else from a verdict on harm.
    """
    if len(told := list(parts)) < 2:
        return next(iter(told), None)
    leading = max(told, key=lambda each: (bool(each.announcements), each.tone is Tone.HARM))
    return leading._replace(
        sentences=_in_sequence(told),
        effects=(),
        announcements=[sentence for each in told for sentence in each.announcements],
    )


def merge_status_events(logged: Iterable[LoggedEvent]) -> Iterator[LoggedEvent]:
    """Yield the events, merging each run in which one status ends for several combatants or costs them their turns."""

    def sameness(each: LoggedEvent) -> object:
        event = each.event
        return (type(event), event.text) if isinstance(event, events.TurnSkipped | events.StatusEnded) else each.place

    for _same, (first, *others) in groupby(logged, sameness):
        if others and isinstance(first.event, SharedEvent):
            who = tuple(who for each in (first, *others) for who in each.event.involved)
            yield first._replace(event=replace(first.event, who=who))
        else:
            yield first


def entry_verdict(logged: LoggedEntry) -> Verdict | None:
    """Return one verdict on all the events of an entry, such as a mob's attacks or the effects at a round's end."""
    if logged.is_mob_attack:
        return _mob_verdict(logged)
    return _merged(filter(None, map(verdict_on, merge_status_events(logged.events))))


def damage_by_location(blows: Iterable[Blow], who: int) -> dict[str, Number]:
    damage: dict[str, Number] = {}
    for blow in blows:
        if blow.target == who and blow.location:
            damage[blow.location] = damage.get(blow.location, 0) + blow.damage
    return damage


def badges_on(game: Game, blows: Iterable[Blow], who: int) -> dict[str, str]:
    """Return, by body location, the total damage that the blows did to a combatant there, as a badge's text."""
    return {location: game.labels.badge_text(amount) for location, amount in damage_by_location(blows, who).items()}
