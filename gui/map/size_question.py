"""This module asks the GM for the map's size, and then adds, resizes or removes the fight's map."""

from core.base.i18n import _, ngettext
from core.model import board
from core.session.commands.maps import RemoveMap, SizeMap
from gui.controller import Controller
from gui.forms.form import Field, Values
from gui.forms.number_editors import NumberEditor
from gui.forms.popover import Question, Reply

_FIRST_SIZE = {"width": 20, "height": 11}


def ask_map_size(controller: Controller) -> None:
    size = controller.state.fight.map

    def reply(values: Values) -> None:
        before = board.off_the_map(controller.state.scene)
        controller.do(SizeMap(**values))
        if size and (count := len(board.off_the_map(controller.state.scene)) - len(before)):
            told = ngettext(
                "{count} no longer fits on the map, and stays in the fight.",
                "{count} no longer fit on the map, and stay in the fight.",
                count,
            )
            controller.tell(told.format(count=count), "accent")

    fields = [Field("width", _("Squares across"), NumberEditor()), Field("height", _("Squares down"), NumberEditor())]
    given = {"width": size.width, "height": size.height} if size else _FIRST_SIZE
    others: dict[str, Reply] = {_("Remove the map"): lambda _values: controller.do(RemoveMap())} if size else {}
    controller.ask(Question(_("Map"), fields, reply, given, 2, other_replies=others))
