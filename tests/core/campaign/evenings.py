"""A campaign's evenings, as files in a folder."""

from datetime import timedelta

from core.base.values import replace
from core.campaign.keeping import next_campaign, with_changes_taken_in
from core.campaign.page import CampaignPage
from core.narration.carrying_over import carried_over
from core.report.model import Heading, Table
from core.report.plain import as_plain_text
from core.session.history import History
from core.storage.saved_evening import read_evening
from core.storage.session_file import SessionFile


def week_after(file, *, rested=True):
    """Close a session, and return the next, as “New session with this party” makes it."""
    saved = file.evening()
    number = len(saved.campaign.earlier) + saved.campaign.unreadable + 2
    start = carried_over(saved.history, saved.history.state.date + timedelta(7), rested=rested)
    file.close()
    history = History(replace(start, title=f"Night {number}"))
    return SessionFile.create(file.path.with_stem(f"night {number}"), history, next_campaign(saved))


def page_of(path, *, players=False, reveal=False, language="en"):
    return CampaignPage(with_changes_taken_in(read_evening(path)), language, players=players, reveal=reveal)


def text_of(path, **options):
    return as_plain_text(page_of(path, **options).report("en"))


def table_under(report, heading):
    """Return the rows of the first table under a heading, each as a dictionary, by its first cell."""
    blocks = report.blocks[report.blocks.index(Heading(heading)) :]
    table = next(each for each in blocks if isinstance(each, Table))
    return {row[0]: dict(zip(table.header, row, strict=True)) for row in table.rows}
