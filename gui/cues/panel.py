"""This module shows the open fight's cues: a due cue with its three answers, and a chip for each cue to come."""

from functools import partial

from PySide6.QtGui import QResizeEvent

from core.base.errors import InputError
from core.base.i18n import _, ngettext, pgettext
from core.model.cues import Answer
from core.model.fight import Stage
from core.model.fight_cues import CueState, FightCue, standing_cues
from core.session.commands.cues import AnswerCue
from core.wording.cue_sentences import cue_sentence, trigger_text
from gui.controller import Controller
from gui.style.sizes import SMALL, font, px
from gui.widgets.boxes import Box, column
from gui.widgets.button import Chip, Look
from gui.widgets.chips import ChipBar
from gui.widgets.screen_reader import announce
from gui.widgets.text import Label, text_width

# This much of the panel is taken by its margins, a chip's padding and the “…” button.
_BESIDE_A_CHIP = 76
KEYS = {Answer.TAKEN: "Y", Answer.PUT_OFF: "Shift+Y", Answer.DISMISSED: "Ctrl+Shift+Y"}


def open_cue(controller: Controller, found: FightCue) -> None:
    from gui.cues.editor import ask_about_cue

    ask_about_cue(controller, found.cue.id, found.owners)


class CuePanel(Box):
    """A `CuePanel` is out of sight in a fight without cues. It lies under the turns, so End turn never moves."""

    def __init__(self, controller: Controller) -> None:
        super().__init__("panel")
        self._controller = controller
        self.due: FightCue | None = None
        self.sentence = Label("", "accent", 14, bold=True, wrap=True)
        self.answers, self.ahead = ChipBar(26, 1), ChipBar(22)
        self.setLayout(column(self.sentence, self.answers, self.ahead, spacing=6, margin=10))
        for bar in (self.answers, self.ahead):
            bar.chosen.connect(controller.attempt)
        controller.changed.connect(self.refresh)

    def answer(self, answer: Answer) -> None:
        if self.due is None:
            raise InputError(_("No cue is due."))
        self._controller.do_or_roll(AnswerCue.to(self.due, answer))

    def _answer_chips(self, found: FightCue, more: int) -> list[Chip]:
        def chip(text: str, answer: Answer, look: Look, tip: str = "") -> Chip:
            return Chip(text, partial(self.answer, answer), look, tip, KEYS[answer], shows_key=answer is Answer.TAKEN)

        take = pgettext("a cue", "Take") if found.cue.then else pgettext("a cue", "Noted")
        then = ngettext("{count} more cue is due", "{count} more cues are due", more).format(count=more)
        return [
            chip(take, Answer.TAKEN, Look.CHOSEN, then if more else ""),
            chip(pgettext("a cue", "Later"), Answer.PUT_OFF, Look.OFFERED, _("Offer it again next round")),
            chip(pgettext("a cue", "Dismiss"), Answer.DISMISSED, Look.OFFERED, _("Do not offer it again")),
            Chip("…", partial(open_cue, self._controller, found), Look.OFFERED, _("Change it…")),
        ]

    def _chip(self, found: FightCue, state: CueState) -> Chip:
        scene, run = self._controller.state.scene, partial(open_cue, self._controller, found)
        sentence = cue_sentence(scene, found)
        is_too_long = (
            text_width(sentence, font(SMALL)) > self.width() - px(_BESIDE_A_CHIP) and not found.cue.reminder_round
        )
        text = f"{trigger_text(scene, found)}…" if is_too_long else sentence
        if state is CueState.BROKEN:
            why = _("That cue names someone or something that is no longer here.")
            return Chip(f"⚠ {text}", run, Look.WARNING, f"{sentence}\n{why}")
        text = _("Next round: {cue}").format(cue=text) if state is CueState.PUT_OFF else text
        return Chip(text, run, Look.ACTIVE if state is CueState.DUE else Look.OFFERED, sentence)

    def resizeEvent(self, event: QResizeEvent) -> None:
        if event.size().width() != event.oldSize().width():
            self.refresh()

    def refresh(self) -> None:
        scene = self._controller.state.scene
        standing = [] if scene.fight.stage is Stage.ENDED else standing_cues(scene)
        due = [found for found, state in standing if state is CueState.DUE and scene.fight.stage is Stage.RUNNING]
        self.due = next(iter(due), None)
        sentence = cue_sentence(scene, self.due) if self.due else ""
        if sentence and sentence != self.sentence.text():
            announce(self, sentence)
        self.sentence.say(sentence)
        self.answers.present(self._answer_chips(self.due, len(due) - 1) if self.due else [])
        # A cue that is broken or due comes first, since the bar may have no room for all.
        others = sorted(standing, key=lambda each: each[1] not in (CueState.BROKEN, CueState.DUE))
        self.ahead.present([self._chip(found, state) for found, state in others if found is not self.due])
        if bool(due) != bool(self.property("due")):
            self.setProperty("due", bool(due))
            self.style().polish(self)
        self.sentence.setVisible(bool(due))
        self.answers.setVisible(bool(due))
        self.ahead.setVisible(bool(self.ahead.chips))
        self.setVisible(bool(standing))
