"""This module builds the summary's first page, on the player characters."""

from collections.abc import Iterator
from fractions import Fraction

from core.base.i18n import _, listed, pgettext
from core.model.fight import AnyCombatant
from core.model.figures import appearance_of
from core.narration.verdicts import damage_by_location
from core.report.chronicle import Chronicle
from core.report.highlights import best_moments
from core.report.model import Block, Character, Characters, Paragraph, Wound
from core.report.story import outcome
from core.session.state import SessionState
from core.wording.phrases import counter_text, fate_label

_FIGHTS_ON_THE_FIRST_PAGE = 5


def condition_facts(state: SessionState, member: AnyCombatant) -> Iterator[tuple[str, str]]:
    """Yield a label and a text for a party member's present condition, and for any skill uses and counters left."""
    # An absent member is in no fight, and is described as though they were in the open fight.
    labels, scene = state.game.labels, state.scene.with_fight(combatants={**state.fight.combatants, member.id: member})
    conditions = [] if scene.fighting(member.id) else [fate_label(scene.fate(member.id))]
    conditions += (labels.condition(scene, member.id), *labels.marks(scene, member.id))
    yield _("As things stand"), " · ".join([*conditions, *(status.name for status in member.statuses)])
    counters = (counter_text(member.sheet, name) for name in member.sheet.counters)
    if left := listed([*labels.uses_left(member.sheet), *counters]):
        yield _("Left to use"), left


def _character(chronicle: Chronicle, member: AnyCombatant, best: tuple[str, str] | None) -> Character:
    state, labels = chronicle.state, chronicle.state.game.labels
    body = state.bodies[member.sheet.body]
    taken = damage_by_location(chronicle.tallies[member.id].hits_taken, member.id)
    in_words = listed(f"{body.label_of(place)} {labels.damage_text(each)}" for place, each in taken.items() if each)
    # If the game tracks wounds, the body shows the present wounds. Otherwise the body shows the session's hits.
    standing = labels.wounds(member.sheet)
    damage, badge = (taken, labels.badge_text) if standing is None else (standing, labels.damage_text)
    worst = max(damage.values(), default=0)
    wounds = {place: Wound(badge(amount), Fraction(amount, worst)) for place, amount in damage.items() if amount}
    absent = chronicle.was_absent(member.id)
    none = pgettext("hits taken", "none that did damage") if taken else pgettext("hits taken", "none")
    facts = [] if absent else [(_("Hits taken, over the whole evening"), in_words or none)]
    facts += condition_facts(state, member)
    facts += [(_("Best moment · {when}").format(when=best[0]), best[1])] if best else []
    name = _("{name} (absent)").format(name=member.name) if absent else member.name
    return Character(name, appearance_of(member.sheet, body), wounds, facts)


def first_page(chronicle: Chronicle) -> Iterator[Block]:
    for played in list(chronicle.fights.values())[:_FIGHTS_ON_THE_FIRST_PAGE]:
        yield Paragraph(_("{fight}. {outcome}").format(fight=played.name, outcome=outcome(played)))
    if not chronicle.fights:
        yield Paragraph(_("No fight has been played yet."))
    if members := chronicle.state.party:
        best = best_moments(chronicle)
        yield Characters([_character(chronicle, each, best.get(each.id)) for each in members])
    else:
        yield Paragraph(_("The party has nobody in it."))
