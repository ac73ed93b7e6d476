"""This module brings the records of earlier evenings up to date with their files, without holding up the window."""

from core.base.i18n import _, listed_briefly
from core.campaign.keeping import changed_evenings, with_evenings
from gui.controller import Controller
from gui.jobs import Work, in_a_thread


def refreshing(controller: Controller) -> Work[None]:
    tonight = controller.file.snapshot()
    if changed := (yield from in_a_thread(lambda: changed_evenings(tonight()))):
        controller.set_earlier_evenings(with_evenings(controller.file.campaign.earlier, changed))
        told = _("The campaign has taken in a change to {names}. The party’s present sheets are as they were.")
        controller.tell(told.format(names=listed_briefly([each.for_gm.title for each in changed], 3)), "accent")
