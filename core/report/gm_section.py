"""The summary's section for the GM alone: changed house rules, and where the GM set a rule or a die aside."""

from collections.abc import Iterator

from core import events
from core.i18n import _
from core.report.appendices import fight_and_round
from core.report.chronicle import Chronicle
from core.report.model import Block, Heading, Table
from core.session.history import History
from core.session.log import log_entry, rule_value, word_event
from core.view_models import LogEntry


def _in_brief(worded: LogEntry) -> str:
    return f"{worded.title}: {worded.result}" if worded.result else worded.title


def _overrides(chronicle: Chronicle, history: History) -> Iterator[list[str]]:
    game = chronicle.state.game
    for each in chronicle.events:
        by_hand = each.round and isinstance(each.event, events.SheetEdited | events.FateSet)
        if by_hand or (game.log.is_override(each.event) and not each.amended):
            yield [*fight_and_round(chronicle, each), _in_brief(word_event(game, each.event, each.moment))]
    for entry in history.amendments:
        fight = chronicle.told.fight_name(entry.fight_id) or entry.after.fight.name
        yield [fight, str(entry.before.fight.round or ""), _in_brief(log_entry(entry))]


def gm_section(chronicle: Chronicle, history: History) -> Iterator[Block]:
    state = chronicle.state
    usual = state.game.rules_type()
    changed = [
        [note.label, rule_value(getattr(state.rules, note.key)), rule_value(getattr(usual, note.key))]
        for note in state.game.labels.rule_notes()
        if getattr(state.rules, note.key) != getattr(usual, note.key)
    ]
    if changed:
        yield Heading(_("Changed house rules"))
        yield Table([_("House rule"), _("Value"), _("Default")], changed)
    if overrides := list(_overrides(chronicle, history)):
        yield Heading(_("Overrides"))
        yield Table([_("Fight"), _("Round"), _("What the GM did")], overrides, [1])
