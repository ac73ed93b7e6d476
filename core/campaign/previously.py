"""This module answers "what happened last time?": the last evening, how everyone stands, and the notes to keep."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

from core.base.i18n import _, listed, ngettext
from core.campaign.careers import ToldEvening, numbered, told_evenings
from core.campaign.sheet_changes import change_text
from core.games.api.game import Game
from core.model.evenings import Campaign, CharacterRecord, FightRecord
from core.model.sheets import ENEMIES, PARTY
from core.report.dates import date_text
from core.report.model import Block, Heading, Paragraph, Table
from core.report.party import condition_facts
from core.session.state import SessionState
from core.wording.phrases import mob_label


def title_and_date(evening: ToldEvening) -> list[str]:
    """Return an evening's title and its date, or only one of them if the evening is named for its date."""
    return list(dict.fromkeys((evening.account.title, date_text(evening.date))))


def outcome_text(fight: FightRecord) -> str:
    if not fight.is_over:
        return _("Not finished: it stands in round {round}.").format(round=fight.rounds)
    if fight.winner == PARTY:
        template = ngettext("The party won in {count} round.", "The party won in {count} rounds.", fight.rounds)
    elif fight.winner == ENEMIES:
        template = ngettext("The enemies won in {count} round.", "The enemies won in {count} rounds.", fight.rounds)
    elif fight.winner:
        template = ngettext(
            "Victory went to {side} in {count} round.", "Victory went to {side} in {count} rounds.", fight.rounds
        )
    else:
        template = ngettext(
            "It ended after {count} round, with no winner.",
            "It ended after {count} rounds, with no winner.",
            fight.rounds,
        )
    return template.format(count=fight.rounds, side=fight.winner)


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


def changes_text(game: Game, record: CharacterRecord, language: str) -> str:
    return " · ".join(change_text(game, each, language) for each in record.changes)


def absent_names(evening: ToldEvening) -> str:
    return listed(each.name for each in evening.account.characters if each.was_absent)


def _feats(game: Game, characters: Sequence[CharacterRecord]) -> Iterator[str]:
    if felled := listed(f"{each.name} ×{count}" for each in characters if (count := each.totals.counts.felled)):
        yield _("Who felled how many: {names}").format(names=felled)
    if blows := [(each.hardest_dealt, each.name) for each in characters if each.hardest_dealt]:
        blow, name = max(blows, key=lambda each: each[0].damage)
        text = _("The hardest blow: {damage}, from {name} to {target}")
        yield text.format(damage=game.labels.damage_text(blow.damage), name=name, target=blow.other)


def _last_evening_section(game: Game, evening: ToldEvening, language: str) -> Iterator[Block]:
    account = evening.account
    yield Heading(_("Last time: {evening}").format(evening=" · ".join(title_and_date(evening))))
    if account.fights:
        yield Table([_("Fight"), _("Opponents"), _("How it ended")], list(map(_fight_row, account.fights)))
    else:
        yield Paragraph(_("No fight was played."))
    yield from map(Paragraph, _feats(game, account.characters))
    if absent := absent_names(evening):
        yield Paragraph(_("Absent: {names}").format(names=absent))
    for each in (each for each in account.characters if each.changes):
        yield Paragraph(_("{item}: {change}").format(item=each.name, change=changes_text(game, each, language)))


def kept_notes_section(evenings: Mapping[int, ToldEvening]) -> Iterator[Block]:
    """Yield the notes that were marked to keep, with the number of each one's evening, the latest first."""
    if rows := [
        [str(number), note] for number, each in reversed(list(evenings.items())) for note in each.account.kept_notes
    ]:
        yield Heading(_("Notes to keep"))
        yield Table([_("Evening"), _("Note")], rows, [0])


def _standing_section(state: SessionState) -> Iterator[Block]:
    if rows := [[each.name, "\n".join(text for _label, text in condition_facts(state, each))] for each in state.party]:
        yield Heading(_("How everyone stands"))
        yield Table([_("Name"), _("As things stand")], rows)


def damaged_records_text(campaign: Campaign) -> str:
    """Return the warning that some earlier evenings cannot be read, or "" if all can."""
    warning = ngettext(
        "The record of {count} earlier evening is damaged. Add that evening’s file again.",
        "The records of {count} earlier evenings are damaged. Add those evenings’ files again.",
        campaign.unreadable,
    )
    return warning.format(count=campaign.unreadable) if campaign.unreadable else ""


def previously(state: SessionState, campaign: Campaign, language: str) -> list[Block]:
    """Return what the GM needs in order to take up the campaign again."""
    evenings = numbered(told_evenings(campaign.earlier, players=False))
    damage: list[Block] = [Paragraph(damaged_records_text(campaign))] if campaign.unreadable else []
    if not evenings:
        advice = _("There is no earlier evening yet. “New session with this party” carries this one along.")
        return damage or [Paragraph(advice)]
    return [
        *damage,
        *_last_evening_section(state.game, evenings[len(evenings)], language),
        *kept_notes_section(evenings),
        *_standing_section(state),
    ]
