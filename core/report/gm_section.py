"""This module builds the GM's own section of the summary: changed house rules, overrides and amended entries."""

from collections.abc import Iterator

from core.base.i18n import _
from core.model import events
from core.narration.log import correction_title, rule_value, word_event
from core.narration.mob_results import first_log_line
from core.report.appendices import fight_and_round
from core.report.bookkeeping import worth_telling
from core.report.chronicle import Chronicle
from core.report.model import Block, Heading, Table
from core.session.history import CorrectionKind, History
from core.wording.view_models import LogEntry


def _in_brief(worded: LogEntry) -> str:
    return f"{worded.title}: {worded.result}" if worded.result else worded.title


def _overrides(chronicle: Chronicle, history: History) -> Iterator[list[str]]:
    overridden = {each.place for each in chronicle.overrides}
    for each in chronicle.events:
        entry, is_first = history.done[each.place.entry], each.place.position == 0
        by_hand = is_first and each.round and isinstance(each.event, events.SheetEdited | events.FateSet)
        kept = is_first and entry.decision and entry.decision.is_override
        if is_first and entry.corrected:
            amended = first_log_line(entry)._replace(title=correction_title(CorrectionKind.AMEND, entry))
            yield [*fight_and_round(chronicle, each), _in_brief(amended)]
        elif (by_hand or kept or each.place in overridden) and (worded := worth_telling(each)):
            yield [*fight_and_round(chronicle, each), _in_brief(worded)]


def gm_section(chronicle: Chronicle, history: History) -> Iterator[Block]:
    state = chronicle.state
    usual = state.game.house_rules_type()
    changed = [
        [note.label, rule_value(getattr(state.rules, note.key)), rule_value(getattr(usual, note.key))]
        for note in state.game.labels.rule_notes()
        if getattr(state.rules, note.key) != getattr(usual, note.key)
    ]
    if changed:
        yield Heading(_("Changed house rules"))
        yield Table([_("House rule"), _("Value"), _("Default")], changed)
    answered = (each for each in chronicle.events if isinstance(each.event, events.CueAnswered))
    if cues := [
        [*fight_and_round(chronicle, each), word_event(state.game, each.event, each.moment).title] for each in answered
    ]:
        yield Heading(_("Cues"))
        yield Table([_("Fight"), _("Round"), _("What the GM did")], cues, [1])
    if overrides := list(_overrides(chronicle, history)):
        yield Heading(_("Overrides"))
        yield Table([_("Fight"), _("Round"), _("What the GM did")], overrides, [1])
