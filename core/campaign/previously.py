"""This module answers "what happened last time?": how the last evening ended, and how everyone stands."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from core.base.i18n import _, listed
from core.campaign.careers import ToldEvening, numbered, told_evenings
from core.campaign.wording import (
    absent_names,
    changes_text,
    damaged_records_text,
    outcome_text,
    title_and_date,
)
from core.games.api.game import Game
from core.model.evenings import Account, Campaign, CharacterRecord, Evening, FightRecord
from core.report.model import Block, Heading, Paragraph, Table
from core.report.party import condition_facts
from core.session.names import stem_of
from core.session.state import SessionState
from core.wording.phrases import mob_label


def _creatures(counted: Iterable[tuple[str, int]]) -> str:
    return listed(mob_label(name, count) if count > 1 else name for name, count in counted)


def _fight_row(fight: FightRecord) -> list[str]:
    details = (
        (_("Went down: {names}"), listed(fight.fallen)),
        (_("Prisoners: {names}"), _creatures(fight.prisoners)),
        (_("Fugitives: {names}"), _creatures(fight.fugitives)),
    )
    lines = [outcome_text(fight), *(template.format(names=names) for template, names in details if names)]
    return [fight.name, _creatures(fight.opponents) or "–", "\n".join(lines)]


def _feats(game: Game, characters: Sequence[CharacterRecord]) -> Iterator[str]:
    if felled := listed(f"{each.name} ×{count}" for each in characters if (count := each.totals.counts.felled)):
        yield _("Who felled how many: {names}").format(names=felled)
    if blows := [(each.hardest_dealt, each.name) for each in characters if each.hardest_dealt]:
        blow, name = max(blows, key=lambda each: each[0].damage)
        text = _("The party’s hardest blow: {damage}, from {name} to {target}")
        yield text.format(damage=game.labels.damage_text(blow.damage), name=name, target=blow.other)


def _secret_opponents(evening: Evening) -> str:
    """Return the names of an evening's opponents whom the players did not see, or knew only by another name."""

    def met(account: Account) -> Counter[str]:
        return Counter(
            stem_of(name) for fight in account.fights for name, count in fight.opponents for _copy in range(count)
        )

    return _creatures((met(evening.for_gm) - met(evening.for_players)).items())


def _last_evening_section(game: Game, evening: ToldEvening, secrets: str, language: str) -> Iterator[Block]:
    account = evening.account
    yield Heading(_("Last time: {evening}").format(evening=" · ".join(title_and_date(evening))))
    if account.fights:
        yield Table([_("Fight"), _("Opponents"), _("How it ended")], list(map(_fight_row, account.fights)))
    else:
        yield Paragraph(_("No fight was played."))
    if secrets:
        yield Paragraph(_("Not to be read aloud, since the players do not know of them: {names}").format(names=secrets))
    yield from map(Paragraph, _feats(game, account.characters))
    if absent := absent_names(evening):
        yield Paragraph(_("Absent: {names}").format(names=absent))
    for each in (each for each in account.characters if each.changes):
        yield Paragraph(_("{item}: {change}").format(item=each.name, change=changes_text(game, each, language)))


def standing_section(state: SessionState) -> Iterator[Block]:
    if rows := [[each.name, "\n".join(text for _label, text in condition_facts(state, each))] for each in state.party]:
        yield Heading(_("How everyone stands"))
        yield Table([_("Name"), _("As things stand")], rows)


def last_time(state: SessionState, campaign: Campaign, language: str) -> list[Block]:
    """Return what the GM needs to recall of the campaign's last evening."""
    evenings = numbered(told_evenings(state, campaign.earlier, players=False))
    damage: list[Block] = [Paragraph(damaged_records_text(campaign))] if campaign.unreadable else []
    if not evenings:
        advice = _("There is no earlier evening yet. “New session with this party” carries this one along.")
        return damage or [Paragraph(advice)]
    last = next(each for each in reversed(campaign.earlier) if each.is_included(players=False))
    return [*damage, *_last_evening_section(state.game, evenings[len(evenings)], _secret_opponents(last), language)]
