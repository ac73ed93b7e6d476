"""This module builds the tables of a prepared fight's odds: the party on each creature, and each creature on them."""

from collections.abc import Iterator, Mapping

from core.base.errors import InputError
from core.base.i18n import _, pgettext
from core.base.numbers import show_chance
from core.model.sheets import PARTY
from core.report.character_card import unhurt
from core.report.model import Block, Heading, Paragraph, Table
from core.session.state import SessionState

_NO_FIGURES = ("–",) * 4


def pairings_section(state: SessionState, creatures: Mapping[int, str]) -> Iterator[Block]:
    """Yield the odds of each pairing in the open fight. `creatures` has the id and name of one copy of each."""
    game = state.game
    party = {each.id: each.name for each in state.fight.members(PARTY)}
    scene = game.tactics.simplified(unhurt(state.scene, state.scene.combatants))
    player = game.tactics.player(scene)

    def attack_and_odds(by: int, target: int) -> list[str]:
        try:
            if (attack := player.usual_attack(scene, by, target)) is None:
                return [_("cannot hurt"), *_NO_FIGURES]
            odds = game.rules.odds(scene, attack)[target]
        except InputError as error:
            return [str(error), *_NO_FIGURES]
        return [
            game.labels.attack_in_brief(scene, attack),
            *(show_chance(odds.hits), show_chance(odds.parried)),
            *(game.labels.mean_text(odds.mean), show_chance(odds.downs)),
        ]

    header = [
        *(_("Attacker"), _("Target"), _("Best usual attack")),
        *(pgettext("chance", "To hit"), pgettext("chance", "Parried"), _("Mean damage"), pgettext("chance", "To drop")),
    ]
    for title, attackers, targets in (
        (_("{fight}: the party’s odds"), party, creatures),
        # With nobody on the party's side, as in a duel, the others are paired with each other.
        (_("{fight}: the opponents’ odds"), creatures, party or creatures),
    ):
        pairs = [(by, target) for by in attackers for target in targets if scene[by].side != scene[target].side]
        if rows := [[attackers[by], targets[target], *attack_and_odds(by, target)] for by, target in pairs]:
            yield Heading(title.format(fight=state.fight.name))
            yield Paragraph(_("The odds are for one attack on an unhurt target."))
            yield Table(header, rows, range(3, len(header)))
