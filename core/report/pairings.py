"""This module builds the tables of a prepared fight's odds: the party on each creature, and each creature on them."""

from collections.abc import Iterator, Mapping
from math import ceil

from core.base.errors import InputError
from core.base.i18n import _
from core.base.numbers import show_chance
from core.model.sheets import PARTY
from core.report.character_card import unhurt
from core.report.model import Block, Heading, Paragraph, Table
from core.session.state import SessionState

# A larger party is spread over several tables.
_MOST_COLUMNS = 4


def pairings_section(state: SessionState, creatures: Mapping[int, str]) -> Iterator[Block]:
    """Yield the odds of each pairing in the open fight. `creatures` has the id and name of one copy of each."""
    game = state.game
    party = {each.id: each.name for each in state.fight.members(PARTY)}
    scene = game.tactics.simplified(unhurt(state.scene, state.scene.combatants))
    player = game.tactics.player(scene)

    def cell(by: int, target: int) -> str:
        if scene[by].side == scene[target].side:
            return ""
        try:
            if (attack := player.usual_attack(scene, by, target)) is None:
                return _("cannot hurt")
            odds = game.rules.odds(scene, attack)[target]
        except InputError as error:
            return str(error)
        figures = show_chance(odds.lands), game.labels.mean_text(odds.mean), show_chance(odds.downs)
        return f"{game.labels.attack_in_brief(scene, attack)}\n{' · '.join(figures)}"

    def tables(columns: Mapping[int, str], corner: str, *, columns_attack: bool) -> Iterator[Table]:
        ids = list(columns)
        abreast = ceil(len(ids) / ceil(len(ids) / _MOST_COLUMNS))
        for shown in (ids[at : at + abreast] for at in range(0, len(ids), abreast)):
            rows = [
                [name, *(cell(who, creature) if columns_attack else cell(creature, who) for who in shown)]
                for creature, name in creatures.items()
            ]
            yield Table([corner, *(columns[who] for who in shown)], rows)

    if not (creatures and (party or len(state.fight.sides()) > 1)):
        return
    yield Heading(_("The odds of each pairing"))
    yield Paragraph(
        _(
            "Each cell has the attacker’s best usual attack on an unhurt target, and then: "
            "the chance to land · the mean damage · the chance to drop the target at once."
        )
    )
    if party:
        yield from tables(party, _("Target"), columns_attack=True)
    # With nobody on the party's side, as in a duel, the others are paired with each other.
    yield from tables(party or creatures, _("Attacker"), columns_attack=False)
