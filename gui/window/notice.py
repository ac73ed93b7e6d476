"""A strip across the window for trouble with files."""

from core.i18n import _
from gui.widgets.boxes import Box, row
from gui.widgets.chips import Button, Chip, Look
from gui.widgets.text import Label


class Notice(Box):
    def __init__(self) -> None:
        super().__init__("notice")
        self.text = Label(wrap=True)
        self._remedy, self._dismiss = Button(Chip("")), Button(Chip(_("Close"), self.hide, Look.OFFERED))
        self.setLayout(row(self.text, self._remedy, self._dismiss, margin=10, grows=self.text))
        self.hide()

    def tell(self, text: str, remedy: Chip | None = None, *, lasting: bool = False) -> None:
        """A lasting one cannot be closed: it goes when its cause does."""
        self.text.say(text)
        self._remedy.present(remedy or Chip(""))
        self._remedy.setVisible(remedy is not None)
        self._dismiss.setVisible(not lasting)
        self.show()
