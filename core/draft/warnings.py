"""This module words the warnings about the action in the draft, which the GM may commit all the same."""

from core.base.i18n import _
from core.draft.view import View
from core.model.actions import Check
from core.wording.phrases import names_by_mob, why_unable

_MOST_WARNINGS = 3


def warnings_for(view: View) -> list[str]:
    if view.action is None or view.by is None or not view.takes_dice:
        return []
    scene, drafting, odds = view.scene, view.game.drafting, view.odds
    each_actions = (drafting.warnings(scene, action) for action in view.actions)
    found = list(dict.fromkeys(warning for warnings in each_actions for warning in warnings))[:_MOST_WARNINGS]
    if view.area and view.area.warning and not found:
        found.append(view.area.warning)
    if (unable := why_unable(scene, view.by)) and not isinstance(view.action, Check):
        found.insert(0, unable)
    targets = dict.fromkeys(who for action in view.actions for who in action.targets)
    found += [why_unable(scene, who) for who in targets if scene[who].is_waiting][:1]
    at_risk = (scene[who] for who, each in odds.items() if each.hurts)
    if allies := [each for each in at_risk if each.side == scene[view.by].side]:
        found.append(_("This can hurt the attacker’s own side: {names}.").format(names=names_by_mob(allies)))
    if len(odds) == 1 and (reason := drafting.why_hopeless(scene, view.action)):
        found.append(reason)
    elif odds and not any(each.lands for each in odds.values()):
        found.append(_("This attack cannot hit."))
    elif odds and not any(each.hurts or any(each.inflicts.values()) for each in odds.values()):
        found.append(_("This attack cannot do any damage."))
    return found
