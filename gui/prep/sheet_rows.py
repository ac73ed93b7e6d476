"""Sheets at a glance, for the library and for an import's preview."""

from collections.abc import Mapping

from core.bodies import BodyPlan
from core.fight import AnyFight, Combatant, Fight
from core.game import Game
from core.i18n import _
from core.scene import Scene
from core.sheets import Sheet, side_label


def sheet_header() -> list[str]:
    return [_("Name"), _("Side"), _("Condition"), _("Defences"), _("Attacks")]


def sheet_row(game: Game, sheet: Sheet, bodies: Mapping[str, BodyPlan], name: str) -> list[str]:
    alone: AnyFight = Fight(
        name=sheet.name, round_state=game.round_type(), combatants={0: Combatant(id=0, sheet=sheet)}
    )
    scene, labels = Scene(alone, game.rules_type(), bodies), game.labels
    defences = " · ".join([bodies[sheet.body].label, *labels.defences(scene, 0)])
    return [name, side_label(sheet.side), labels.health(scene, 0).text, defences, "; ".join(labels.attacks(sheet))]
