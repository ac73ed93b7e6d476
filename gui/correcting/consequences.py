"""This module previews what a correction of a log entry would change in the present state of the fight.

It also lets the GM settle each conflict: a later command that the correction makes impossible or futile.
"""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QSizePolicy, QWidget

from core.base.i18n import _, join_sentences, ngettext
from core.corrections.conflict_texts import ConflictText, conflicts_in_words
from core.corrections.consequences import changes_in_words
from core.draft import correcting
from core.draft.view import View
from gui.controller import Controller
from gui.widgets.boxes import Box, column, row, scrolling
from gui.widgets.button import Button, Chip, option
from gui.widgets.screen_reader import announce
from gui.widgets.text import Label

# Only this many conflicts are listed, since striking out the arrival of a mob can undo hundreds of entries.
_MOST_CONFLICTS = 30
_MARGIN = 9


class _ConflictRow(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.text = Label("", "accent", 13, wrap=True)
        self.buttons = Button(Chip(""), 24), Button(Chip(""), 24)
        self.setLayout(row(self.text, *self.buttons, spacing=4, grows=self.text))

    def present(self, text: str, chips: Sequence[Chip]) -> None:
        self.text.say(text)
        for button, chip in zip(self.buttons, chips, strict=False):
            button.present(chip)
        for button in self.buttons:
            button.setVisible(bool(chips))
        self.show()


def _changes_text(view: View, controller: Controller) -> str:
    if (rerun := view.rerun) is None:
        return view.fault or _("What follows from this shows here, once it is complete.")
    if rerun.awaited:
        return _("A later entry now needs a die that was never rolled.")
    if rerun.is_working:
        count = rerun.entries_left
        progress = ngettext(
            "Working out what follows: {count} entry is left. Esc cancels.",
            "Working out what follows: {count} entries are left. Esc cancels.",
            count,
        )
        return progress.format(count=count)
    if rerun.revision is None:
        return _("It cannot be restored.") if rerun.conflicts else _("Nothing is changed yet.")
    changes = changes_in_words(rerun.revision, controller.state, rerun.state)
    return join_sentences(changes) or ("" if rerun.conflicts or rerun.missed_turns else _("Nothing else changes."))


class ConsequencesView(Box):
    def __init__(self, controller: Controller) -> None:
        super().__init__("card")
        self._controller = controller
        self.changes, self._more = Label("", "text", 15, wrap=True), Label("", "quiet", 13, wrap=True)
        self.rows: list[_ConflictRow] = []
        # `chips` has each conflict's option that is not chosen, for the keyboard's menu.
        self.chips: list[Chip] = []
        self._rows_layout = column(spacing=4)
        caption = Label(_("What this changes, as things stand now"), "quiet", 12, bold=True)
        content = column(caption, self.changes, self._rows_layout, self._more, None, spacing=3)
        area = scrolling(content)
        area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        area.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        if page := area.widget():
            page.setProperty("role", "bare")
        self.setLayout(column(area, margin=_MARGIN))
        self.setAccessibleName(caption.text())
        controller.correction_advanced.connect(self._refresh_changes)
        self.hide()

    def _refresh_changes(self) -> None:
        if self._controller.view.correcting:
            self.changes.say(_changes_text(self._controller.view, self._controller))
            self.changes.setVisible(bool(self.changes.text()))

    def _chips_for(self, conflict: ConflictText, alternatives: Sequence[str]) -> list[Chip]:
        def decide(alternative: bool) -> None:
            self._controller.change_draft(correcting.decide, conflict.key, alternative=alternative)

        def chip(text: str, alternative: bool) -> Chip:
            run = partial(self._controller.attempt, partial(decide, alternative))
            return option(text, run, chosen=alternative == (conflict.key in alternatives), tip=conflict.text)

        chips = [chip(text, bool(index)) for index, text in enumerate(conflict.options)]
        return chips[::-1] if conflict.shows_default_last else chips

    def refresh(self) -> None:
        rerun = self._controller.view.rerun
        conflicts = conflicts_in_words(rerun) if rerun and not rerun.is_working else []
        shown, self.chips = conflicts[:_MOST_CONFLICTS], []
        while len(self.rows) < len(shown):
            self.rows.append(_ConflictRow())
            self._rows_layout.addWidget(self.rows[-1])
        for each, conflict in zip(self.rows, shown, strict=False):
            chips = self._chips_for(conflict, rerun.correction.alternatives if rerun else ())
            each.present(conflict.text, chips)
            self.chips += (chip._replace(text=f"{conflict.text} {chip.text}") for chip in chips if not chip.checked)
        for each in self.rows[len(shown) :]:
            each.hide()
        more = len(conflicts) - len(shown)
        rest = ngettext("{count} more conflict takes its default.", "{count} more conflicts take their defaults.", more)
        self._more.say(rest.format(count=more))
        self._more.setVisible(bool(more))
        self._refresh_changes()
        words = join_sentences([self.changes.text(), *(each.text for each in shown)])
        if words != self.accessibleDescription():
            self.setAccessibleDescription(words)
            announce(self, words)
