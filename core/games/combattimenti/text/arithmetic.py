"""This module lays a Combattimenti blow out for a post as the game's worked examples do: a line for each declaration.

Each line starts with the name of whoever declares it, first the attacker and then the defender.
"""

from collections.abc import Iterator

from core.base.i18n import _, pgettext
from core.base.numbers import show
from core.games.combattimenti.events import Attacked, Fled, Grappled, Result
from core.games.combattimenti.text import breakdown
from core.games.combattimenti.text.labels import damage_text
from core.model.events import Event
from core.model.moment import Moment
from core.wording.view_models import BreakdownLine


def _rolled(purpose: str, text: object) -> str:
    return f"{purpose} d20 → {text}"


def _attackers_lines(event: Attacked, moment: Moment) -> Iterator[str]:
    by, terms, faces = event.action.by, event.terms, event.faces
    precision, force = str(faces.precision), str(faces.force)
    if moment.shows_totals_of(by, event.action.target):
        if terms.running:
            yield _("running at {speed} m/s").format(speed=show(terms.running))
        yield _("attack speed {speed} m/s").format(speed=show(terms.speed))
        if moment.shows_numbers_of(by):
            precision, force = breakdown.precision_sum(event), breakdown.force_sum(event)
        else:
            template = _("{face}, for a total of {total}")
            precision = template.format(face=precision, total=show(event.precision or 0))
            force = template.format(face=force, total=show(event.force))
    if faces.precision is not None:
        yield _rolled(pgettext("a die", "precision"), precision)
    yield _rolled(pgettext("a die", "force"), force)


def _damage(event: Attacked) -> str:
    template = _("damage {force} ÷ {resistance} = {ratio}")
    if event.under_floor is not None:
        template = _("damage {force} ÷ {resistance} = {ratio}: under {floor}, so none")
    return template.format(
        force=show(event.force),
        resistance=show(event.resistance),
        # With no decimals, a harmless 19.6% would read as "20%: under 20%".
        ratio=f"{show(event.ratio)}%",
        floor=damage_text(event.under_floor or 0),
    )


def _defenders_lines(event: Attacked, moment: Moment) -> Iterator[str]:
    action, faces = event.action, event.faces
    reflexes, toughness = pgettext("a die", "reflexes"), pgettext("a die", "toughness")
    if not moment.shows_numbers_of(action.target):
        dice = (reflexes, faces.reflex), (toughness, faces.toughness)
        yield from (_rolled(purpose, face) for purpose, face in dice if face is not None)
        return
    reflex = breakdown.reflex_sum(event)
    yield f"{reflexes} {reflex}" if faces.reflex is None else _rolled(reflexes, reflex)
    dodge = breakdown.dodge_text(event)
    yield dodge if event.failed_outright else _("dodge {test}").format(test=dodge)
    if event.result is not Result.DODGED:
        yield _("resistance ({location}) {amount}").format(
            location=moment.location(action.target, action.location), amount=breakdown.resistance_sum(event.terms)
        )
        if faces.toughness is not None:
            yield _rolled(toughness, breakdown.parry_text(event))
        yield _damage(event)
    if action.overruled_damage is not None:
        yield _("damage overruled: {damage}").format(damage=damage_text(event.damage))


def _blow_lines(event: Attacked, moment: Moment) -> Iterator[BreakdownLine]:
    by, target = event.involved
    yield from (BreakdownLine(moment.name(by), text) for text in _attackers_lines(event, moment))
    yield from (BreakdownLine(moment.name(target), text) for text in _defenders_lines(event, moment))
    # The recoil is a difference in constitution, so it takes both sheets.
    if event.recoil and moment.shows_numbers_of(by) and moment.shows_numbers_of(target):
        yield BreakdownLine(moment.name(by), breakdown.recoil_text(event.recoil, by, moment))


def arithmetic(event: Event, moment: Moment) -> list[BreakdownLine]:
    if isinstance(event, Attacked):
        return list(_blow_lines(event, moment)) if moment.sees(event.actor) else []
    if not isinstance(event, Fled | Grappled):
        return []
    one, other = event.involved
    if not (moment.shows_totals_of(one, other) and moment.shows_totals_of(other, one)):
        return []
    heading = BreakdownLine(_("{name} against {other}").format(name=moment.name(one), other=moment.name(other)))
    if isinstance(event, Fled):
        return [heading, *breakdown.flight_lines(event)]
    return [heading, breakdown.contest_line("agility" if event.action.breaking_free else "grab", event.contest)]
