"""This module shows the line at the top of the middle panel, which says who does what to whom."""

from PySide6.QtWidgets import QSizePolicy, QWidget

from core.base.i18n import _, listed, ngettext, pgettext
from core.base.numbers import show
from core.corrections.consequences import corrected_title
from core.draft.model import Amending, Attacking, Correcting
from core.draft.view import View
from core.model.actions import Check
from core.model.events import DiceRolled
from core.narration.log import correction_verb
from core.session.decisions import Command
from core.session.history import HistoryEntry
from core.wording.phrases import names_by_mob
from gui.games.registry import GAME_UIS
from gui.style import theme
from gui.widgets.boxes import row
from gui.widgets.screen_reader import announce
from gui.widgets.text import Label


def _amending_mark(view: View) -> str:
    number = view.now.fight.round
    return "✎ " + (_("Amending round {number}:").format(number=number) if number else _("Amending:"))


class Heading(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.correcting = Label("", "accent", 13, bold=True)
        self.attacker = Label("", "accent", 21, bold=True)
        self.verb = Label("", "quiet", 15)
        self.target = Label("", "harm", 21, bold=True)
        # A list of targets that does not fit is replaced by a count, so that the attacker's name is never cut.
        self.target.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.setLayout(row(self.correcting, self.attacker, self.verb, self.target, grows=self.target))

    @property
    def subject_name(self) -> str:
        """Return the heading's text for the target or, if there is no target, its text for the actor.

        A reader takes that name for the owner of the body diagram below.
        """
        return self.target.text() or self.attacker.text()

    def _say(self, attacker: str, verb: str = "", *, lit: bool = True) -> None:
        self.attacker.say(attacker, "accent" if lit else "text")
        self.verb.say(verb)
        self.target.say("")

    def present(self, view: View) -> None:
        """Show the current correction, check, roll or action in the heading, or else whose turn it is."""
        composer = GAME_UIS[view.game.id].composer
        if isinstance(view.mode, Correcting) and view.corrected:
            self._present_correction(view.mode, view.corrected)
        elif isinstance(view.action, Check):
            self._say(listed(view.now[who].name for who in view.action.who), composer.heading(view))
        elif isinstance(view.result, DiceRolled):
            self._say(f"{view.result.formula} = {show(view.result.formula.total(view.result.faces))}")
        elif view.actions and view.by is not None:
            verb = pgettext("between a mob and its targets", "attack") if view.mob_attacks else composer.heading(view)
            self._present_action(view, [each.by for each in view.mob_attacks] or [view.by], verb)
        else:
            self._present_turn(view)
        self.correcting.say(_amending_mark(view) if isinstance(view.mode, Amending) else "")
        self.correcting.setVisible(bool(self.correcting.text()))
        self.target.setMinimumWidth(self.target.least_width_in_brief)
        words = " ".join(
            filter(None, (each.text() for each in (self.correcting, self.attacker, self.verb, self.target)))
        )
        if words != self.accessibleName():
            self.setAccessibleName(words)
            announce(self, words)

    def _present_correction(self, mode: Correcting[Command], entry: HistoryEntry) -> None:
        self._say(correction_verb(mode.kind))
        self.target.say(corrected_title(entry, mode.member), "text")

    def _present_action(self, view: View, actors: list[int], verb: str) -> None:
        scene = view.now
        targets = [scene[who] for who in dict.fromkeys(who for each in view.actions for who in each.targets)]
        on_oneself = [each.id for each in targets] == actors
        self.attacker.say(names_by_mob(map(scene.__getitem__, actors)), "accent")
        self.verb.say(verb)
        if targets and not on_oneself:
            count = ngettext("{count} target", "{count} targets", len(targets)).format(count=len(targets))
            self.target.say(
                names_by_mob(targets), theme.ink_of_side(targets[-1].side), in_brief=count * (len(targets) > 1)
            )
        else:
            self.target.say("")

    def _present_turn(self, view: View) -> None:
        scene, shown = view.now, view.shown
        actors = names_by_mob(map(scene.__getitem__, view.actors))
        if shown is None or not actors:
            self._say(scene.fight.name if shown is None else scene[shown].name, lit=False)
        elif shown != view.actor or (view.mob and view.draft.selected):
            self._say(scene[shown].name, "· " + _("{name}’s turn").format(name=actors), lit=False)
        elif view.mob:
            self._say(actors, _("are acting"))
        else:
            out_of_turn = isinstance(view.mode, Attacking) and view.mode.out_of_turn
            self._say(actors, _("acts out of turn") if out_of_turn else _("is acting"))
