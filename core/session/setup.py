"""Commands for what holds all evening: the title, the house rules and the body plans."""

from msgspec.structs import replace

from core.bodies import BodyPlan, Name
from core.codec import convert, validated
from core.fight import Bookkeeping, Deed, Fate, Outcome
from core.game import HouseRules
from core.session.play import settle
from core.session.roster import with_bodies
from core.session.state import Change, SessionState


def retitle(state: SessionState, title: str) -> Change:
    return Change((Bookkeeping(Deed.RETITLED, text=title),), replace(state, title=convert(title, Name)))


def set_house_rules(state: SessionState, rules: HouseRules) -> Change:
    """The log stands as it is. Whoever the new rules judge otherwise falls, or gets up, now."""
    validated(rules).check()
    scene = state.scene
    for each in list(scene.combatants):
        was_down, down = (each.sheet.is_down(version, scene.body(each.id)) for version in (state.rules, rules))
        if down != was_down and each.fate in (Fate.FIGHTING, Fate.DOWN):
            scene = scene.with_combatant(each.id, fate=Fate.DOWN if down else Fate.FIGHTING)
    return settle(replace(state, rules=rules), Outcome((Bookkeeping(Deed.RULES_CHANGED),), scene))


def save_body(state: SessionState, body: BodyPlan) -> Change:
    """Adds or replaces a body plan. Sheets that use it lose their figures for locations that it has lost."""
    validated(body).check()
    state = with_bodies(state, {body.id: body})
    for fight_id, fight in state.fights.items():
        refitted = {
            each.id: replace(each, sheet=each.sheet.fitted(body).completed(body))
            for each in fight.combatants.values()
            if each.sheet.body == body.id
        }
        state = state.with_fight(fight_id, replace(fight, combatants={**fight.combatants, **refitted}))
    return Change((Bookkeeping(Deed.BODY_SAVED, text=body.label),), state)
