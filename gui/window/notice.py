"""This module holds the notice, a strip across the window for trouble with files, or for news if no session is open."""

from itertools import zip_longest

from core.base.i18n import _
from gui.widgets.boxes import Box, row
from gui.widgets.button import Button, Chip, Look
from gui.widgets.screen_reader import announce
from gui.widgets.text import Label


class Notice(Box):
    def __init__(self) -> None:
        super().__init__("notice")
        self.text = Label(wrap=True)
        self._remedies = [Button(Chip("")) for _place in range(2)]
        self._dismiss = Button(Chip(_("Close"), self.hide, Look.OFFERED))
        self.setLayout(row(self.text, *self._remedies, self._dismiss, margin=10, grows=self.text))
        self.hide()

    def tell(self, text: str, *remedies: Chip, lasting: bool = False, is_trouble: bool = True) -> None:
        """Show a message in the notice strip, with a button for each of up to two remedies.

        A `lasting` message has no Close button, and stays until its cause is gone.
        """
        if self.isHidden() or text != self.text.text():
            announce(self, text)
        self.text.say(text)
        if self.property("trouble") != is_trouble:
            self.setProperty("trouble", is_trouble)
            self.style().polish(self)
        for button, remedy in zip_longest(self._remedies, remedies):
            button.present(remedy or Chip(""))
            button.setVisible(remedy is not None)
        self._dismiss.setVisible(not lasting)
        self.show()
