"""The verdict on an entry of the history, for one audience: its events, who fell, and whether the fight is decided."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain

from core import events, verdicts
from core.events import Event, SharedEvent
from core.game import Game
from core.i18n import _, ngettext, pgettext
from core.moment import Moment
from core.numbers import Number, show
from core.scene import AnyScene, Fate
from core.session.audience import Audience
from core.session.timeline import Logged, LoggedEntry
from core.sheets import ENEMIES, PARTY, party_first
from core.verdicts import Verdict, spoken_names
from core.view_models import Blow, Tone


def winner_sentence(sides: Sequence[str]) -> str:
    """Of the sides that are left."""
    if len(sides) != 1:
        return _("Neither side has won.") if sides else _("Nobody is left standing.")
    usual = {PARTY: _("The party wins."), ENEMIES: _("The enemies win.")}
    return usual.get(sides[0]) or _("Victory goes to {side}.").format(side=sides[0])


def rounds_sentence(rounds: int) -> str:
    return ngettext("It is over after {count} round.", "It is over after {count} rounds.", rounds).format(count=rounds)


def _sides_left(moment: Moment, scene: AnyScene) -> list[str]:
    present = (each for each in scene.combatants if each.id in moment.after and scene.fighting(each.id))
    return party_first(each.side for each in present if moment.sees(each.id))


def _fate_sentence(fate: Fate, count: int) -> str:
    return {
        Fate.FIGHTING: ngettext("{names} is back in the fight.", "{names} are back in the fight.", count),
        Fate.DOWN: ngettext("{names} goes down.", "{names} go down.", count),
        Fate.SURRENDERED: ngettext("{names} surrenders.", "{names} surrender.", count),
        Fate.FLED: ngettext("{names} is out of the fight for good.", "{names} are out of the fight for good.", count),
    }[fate]


def _announcements(moment: Moment, involved: Iterable[int]) -> Iterator[str]:
    before, after = moment.before, moment.after
    changed = [
        who
        for who in dict.fromkeys(involved)
        if who in before and who in after and before.fate(who) is not after.fate(who)
    ]
    changed = list(filter(moment.sees, changed))
    for fate in Fate:
        if who := [each for each in changed if after.fate(each) is fate]:
            yield _fate_sentence(fate, len(who)).format(names=spoken_names(moment, who))
    if changed and len(left := _sides_left(moment, after)) < 2 <= len(_sides_left(moment, before)):
        yield _("That decides the fight.")
        yield winner_sentence(left)


def _shared_verdict(event: SharedEvent, moment: Moment) -> Verdict | None:
    """Bookkeeping has none."""
    seen = list(filter(moment.sees, event.who))
    match event:
        case events.FightEnded():
            left = _sides_left(moment, moment.after)
            won = Tone.GOOD if left == [PARTY] else Tone.NOTABLE
            return Verdict(
                pgettext("headline", "The fight is over"),
                [rounds_sentence(moment.after.fight.round), winner_sentence(left)],
                won,
            )
        case events.DiceRolled() if moment.sight is None:
            total = show(event.formula.total(event.faces))
            sentence = _("The GM rolls {formula}: {working}.").format(
                formula=event.formula, working=event.formula.working(event.faces)
            )
            return Verdict(f"{event.formula} = {total}", [sentence])
        case events.StatusBegan() if seen:
            headline, template = event.text, _("{status} takes effect on {names}.")
        case events.StatusEnded() if seen:
            headline, template = (
                pgettext("headline", "{status} ends").format(status=event.text),
                _("{status} ends for {names}."),
            )
        case events.TurnSkipped() if seen:
            headline, template = event.text, _("{status} costs {names} the turn.")
        case events.Rested():
            return Verdict(_("The party rests"), [_("The party rests, and its wounds heal.")], Tone.GOOD)
        case _:
            return None
    return Verdict(headline, [template.format(status=event.text, names=spoken_names(moment, seen))])


def _from_nowhere(game: Game, event: Event, moment: Moment) -> Verdict | None:
    """Those in view feel the hits of someone hidden, and know nothing else of them."""
    hits = verdicts.landed((each for each in game.log.blows(event) if moment.sees(each.target)), moment)
    sentences = verdicts.harm_sentences(
        [each._replace(critical=False) for each in hits], moment, game.verdicts.damage_words(moment)
    )
    return Verdict(pgettext("headline", "Out of nowhere"), sentences, Tone.HARM) if hits else None


def _own_verdict(game: Game, event: Event, moment: Moment) -> Verdict | None:
    if isinstance(event, SharedEvent):
        return _shared_verdict(event, moment)
    if event.actor is not None and not moment.sees(event.actor):
        return _from_nowhere(game, event, moment)
    return game.verdicts.verdict(event, moment)


def _announced(told: Verdict | None, moment: Moment, involved: Iterable[int]) -> Verdict | None:
    """A fall is told even where its cause is not."""
    if not (announcements := list(_announcements(moment, involved))):
        return told
    if told is None:
        return Verdict(announcements[0].rstrip(".。"), [], Tone.NOTABLE, announcements=announcements)
    return told._replace(announcements=announcements)


def verdict_on(logged: Logged, audience: Audience) -> Verdict | None:
    moment = audience.moment(logged)
    told = _own_verdict(logged.entry.after.game, logged.event, moment)
    changes_fates = not isinstance(logged.event, SharedEvent) or isinstance(logged.event, events.FateSet)
    return _announced(told, moment, logged.event.involved) if changes_fates else told


def _mob_verdict(logged: LoggedEntry, audience: Audience) -> Verdict | None:
    game, attacks = logged.entry.after.game, [each for each in logged.events if each.event.amendable]
    moment = audience.moment(attacks[0])._replace(after=logged.after)
    seen = [each for each in attacks if each.event.actor is not None and moment.sees(each.event.actor)]
    blows = [blow for each in seen for blow in game.log.blows(each.event) if moment.sees(blow.target)]
    attackers = dict.fromkeys(each.by for each in blows)
    if len(attackers) < 2:
        return _merged(filter(None, (verdict_on(each, audience) for each in attacks)))
    opening = _("{attackers} attack {targets}.").format(
        attackers=spoken_names(moment, attackers), targets=spoken_names(moment, (each.target for each in blows))
    )
    told = verdicts.several_blows(opening, blows, moment, game.verdicts.damage_words(moment))
    effects: list[str] = []
    for each in attacks:
        if own := _own_verdict(game, each.event, audience.moment(each)):
            effects += own.effects if each in seen else own.sentences
    involved = (who for each in attacks for who in each.event.involved)
    return _announced(told._replace(effects=list(dict.fromkeys(effects))), moment, involved)


def _merged(parts: Iterable[Verdict]) -> Verdict | None:
    """Under the headline of the weightiest."""
    if len(told := list(parts)) < 2:
        return next(iter(told), None)
    leading = max(told, key=lambda each: (bool(each.announcements), each.tone is Tone.HARM))
    return leading._replace(
        sentences=[sentence for each in told for sentence in chain(each.sentences, each.effects)],
        effects=(),
        announcements=[sentence for each in told for sentence in each.announcements],
    )


def entry_verdict(logged: LoggedEntry, audience: Audience) -> Verdict | None:
    """On all of an entry, such as a mob's attacks, or what happened as a round ended."""
    if logged.is_a_mobs:
        return _mob_verdict(logged, audience)
    return _merged(filter(None, (verdict_on(each, audience) for each in logged.events)))


def damage_by_location(blows: Iterable[Blow], who: int) -> dict[str, Number]:
    damage: dict[str, Number] = {}
    for blow in blows:
        if blow.target == who and blow.location:
            damage[blow.location] = damage.get(blow.location, 0) + blow.damage
    return damage


def badges_on(game: Game, blows: Iterable[Blow], who: int) -> dict[str, str]:
    """For each place of one body that was hit."""
    return {location: game.labels.badge_text(amount) for location, amount in damage_by_location(blows, who).items()}
