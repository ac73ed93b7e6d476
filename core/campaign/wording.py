"""This module words the parts of an evening's record that both "Previously" and the campaign's page show."""

from core.base.i18n import _, listed, ngettext
from core.campaign.careers import ToldEvening
from core.campaign.sheet_changes import change_text
from core.games.api.game import Game
from core.model.evenings import Campaign, CharacterRecord, FightRecord
from core.model.sheets import ENEMIES, PARTY
from core.report.dates import date_text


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


def changes_text(game: Game, record: CharacterRecord, language: str) -> str:
    return " · ".join(change_text(game, each, language) for each in record.changes)


def absent_names(evening: ToldEvening) -> str:
    return listed(each.name for each in evening.account.characters if each.was_absent)


def damaged_records_text(campaign: Campaign) -> str:
    """Return the warning that some earlier evenings cannot be read, or "" if all can."""
    warning = ngettext(
        "The record of {count} earlier evening is damaged. Add that evening’s file again.",
        "The records of {count} earlier evenings are damaged. Add those evenings’ files again.",
        campaign.unreadable,
    )
    return warning.format(count=campaign.unreadable) if campaign.unreadable else ""
