"""This module words an action on several targets as a row for each target, for the players' screen."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from core.base.i18n import _, join_sentences, listed, ngettext, pgettext
from core.games.api.game import Game
from core.model.figures import Appearance
from core.model.moment import Moment
from core.narration.timeline import LoggedEntry
from core.narration.verdicts import merge_status_events, verdict_on
from core.wording.event_facts import Blow, EventFacts, Harm, StatusOutcome, StatusResult, landed
from core.wording.harm import fumble_sentences
from core.wording.phrases import check_result_word, look_of, names_by_mob
from core.wording.view_models import Tone

# With more targets than this, the members of a mob who fared alike share a row.
_MOST_SINGLE_ROWS = 8
_MOST_LOCATIONS_NAMED = 2


class ResultRow(NamedTuple):
    name: str
    # This is None for a target whom the players do not see.
    appearance: Appearance | None
    side: str
    # This says what befell the target, such as "2 hits (Head, Torso)" or "evaded".
    result: str
    tone: Tone
    # This says how the target stands afterwards, such as "badly hurt". It is empty if their health was not at stake.
    look: str
    fighting: bool


class Results(NamedTuple):
    """`Results` holds the rows for an action on several targets, and the text to show above and below the rows."""

    # This says who acted and with what, such as "Mage: Fireball".
    actors: str
    rows: Sequence[ResultRow]
    # These sentences tell whatever else happened in the same entry, such as the end of a status.
    remarks: str


def _subjects(facts: EventFacts) -> list[int]:
    """Return the ids of the combatants whom an event struck at, harmed, healed, tested or tried a status on."""
    return [
        *(each.target for each in facts.blows),
        *(each.target for each in facts.harms),
        *(each.who for each in facts.checks),
        *(each.who for each in facts.status_results),
    ]


def _status_text(result: StatusResult) -> str:
    return {
        StatusOutcome.TAKES_HOLD: _("{status} takes hold"),
        StatusOutcome.RESISTED: pgettext("headline", "{status} is resisted"),
        StatusOutcome.PERSISTS: _("{status} persists"),
        StatusOutcome.ENDS: pgettext("headline", "{status} ends"),
    }[result.outcome].format(status=result.status)


class _Rows(NamedTuple):
    """A `_Rows` words the rows of one entry. `moment` spans the whole entry, as the players know it."""

    game: Game
    moment: Moment
    facts: Sequence[EventFacts]

    def _strike_texts(self, who: int, blows: Sequence[Blow], *, brief: bool) -> Iterator[str]:
        hits, seen = landed(blows), self.moment.sees(who)
        if not hits:
            yield listed(dict.fromkeys(each.result for each in blows)) if seen else _("none lands")
            return
        is_single = seen and len(blows) == 1 and blows[0].location
        parried = [each for each in hits if each.parried and not is_single]
        if struck := [each for each in hits if is_single or not each.parried]:
            count = ngettext("{count} hit", "{count} hits", len(struck)).format(count=len(struck))
            text = blows[0].result if is_single else count
            places = dict.fromkeys(each.location for each in struck)
            locations = [self.moment.location(who, place) for place in places if place]
            if seen and not brief and 0 < len(locations) <= _MOST_LOCATIONS_NAMED:
                text = _("{hits} ({locations})").format(hits=text, locations=listed(locations))
            yield text
        if parried:
            yield ngettext("{count} parry", "{count} parries", len(parried)).format(count=len(parried))
        if not is_single and (criticals := sum(each.critical for each in hits)):
            yield ngettext("{count} critical", "{count} criticals", criticals).format(count=criticals)
        if self.moment.shows_numbers_of(who):
            yield _("{damage} damage").format(damage=self.game.labels.damage_text(sum(each.damage for each in hits)))

    def _harm_text(self, harm: Harm) -> str:
        heals = harm.heals or harm.amount < 0
        if not self.moment.shows_numbers_of(harm.target):
            return _("receives healing") if heals else _("takes damage")
        amount = self.game.labels.damage_text(max(harm.amount, -harm.amount))
        return _("recovers {amount}").format(amount=amount) if heals else _("{damage} damage").format(damage=amount)

    def row(self, who: int, *, brief: bool) -> ResultRow:
        """Return the row of one combatant. A `brief` row does not name the body locations that were hit."""
        moment, combatant = self.moment, self.moment.combatant(who)
        blows = [blow for each in self.facts for blow in each.blows if blow.target == who]
        harms = [harm for each in self.facts for harm in each.harms if harm.target == who]
        checks = [check_result_word(success=c.passed) for each in self.facts for c in each.checks if c.who == who]
        statuses = [result for each in self.facts for result in each.status_results if result.who == who]
        texts = [
            *(self._strike_texts(who, blows, brief=brief) if blows else ()),
            *map(self._harm_text, harms),
            *(word for word, _tone in checks),
            *dict.fromkeys(map(_status_text, statuses)),
        ]
        if landed(blows) or any(not each.heals and each.amount >= 0 for each in harms):
            tone = Tone.HARM
        elif checks or harms:
            tone = checks[0][1] if checks else Tone.GOOD
        else:
            tone = Tone.PLAIN if any(each.outcome is not StatusOutcome.RESISTED for each in statuses) else Tone.QUIET
        if who not in moment.after:
            return ResultRow(combatant.name, None, combatant.side, listed(texts), tone, "", fighting=True)
        scene, health = moment.after, self.game.labels.health(moment.after, who)
        # A Combattimenti card names only the worst wound, which in a row would read as the result of this action.
        with_numbers = moment.shows_numbers_of(who) and health.limbs is None
        look = look_of(health, scene.fate(who), known=with_numbers) if blows or harms else ""
        return ResultRow(
            combatant.name, scene.appearance(combatant), combatant.side, listed(texts), tone, look, scene.fighting(who)
        )

    def rows(self, subjects: Sequence[int]) -> Iterator[ResultRow]:
        crowded = len(subjects) > _MOST_SINGLE_ROWS
        alike: dict[object, list[tuple[int, ResultRow]]] = {}
        for who in subjects:
            mob = self.moment.combatant(who).mob if crowded and not self.moment.shows_numbers_of(who) else None
            row = self.row(who, brief=mob is not None)
            alike.setdefault((mob, row.side, row.result, row.look) if mob else who, []).append((who, row))
        for group in alike.values():
            yield group[0][1]._replace(name=names_by_mob(self.moment.combatant(who) for who, _row in group))

    def actors(self) -> str:
        """Return a text that names each combatant in view who acted, with their weapons and skills."""
        used: dict[int, list[str]] = {}
        for facts in self.facts:
            for who, name in (*((each.by, each.weapon) for each in facts.blows), *facts.skills_used):
                used.setdefault(who, []).append(name)
        alike: dict[str, list[int]] = {}
        for who in filter(self.moment.sees, used):
            alike.setdefault(listed(filter(None, dict.fromkeys(used[who]))), []).append(who)
        named = ((names_by_mob(map(self.moment.combatant, group)), means) for means, group in alike.items())
        return " · ".join(_("{names}: {means}").format(names=n, means=means) if means else n for n, means in named)


def results_of(logged: LoggedEntry) -> Results | None:
    """Return the rows for an entry of the players' history, or None if the entry has fewer than two targets.

    An attacker who is hurt or healed by their own attack has a row, but does not count as a target.
    """
    facts = [each.facts for each in logged.events]
    subjects = list(dict.fromkeys(who for each in facts for who in _subjects(each)))
    if len({blow.target for each in facts for blow in each.blows} or subjects) < 2:
        return None
    moment = logged.events[0].moment._replace(after=logged.after)
    wording = _Rows(logged.events[0].game, moment, facts)
    others = (verdict_on(each) for each in merge_status_events(logged.events) if not _subjects(each.facts))
    remarks = [each.text for each in others if each]
    remarks[:0] = fumble_sentences((blow for each in facts for blow in each.blows), moment)
    return Results(wording.actors(), list(wording.rows(subjects)), join_sentences(remarks))
