"""This module gathers what the window needs for Combattimenti, including a summary of the rules."""

from core.base.i18n import _
from core.games.combattimenti.rules.attack import ATTACKERS_SCORES, DEFENDERS_SCORES
from gui.games.combattimenti import composer, questions
from gui.games.combattimenti.speed_chart import SpeedChart
from gui.games.game_ui import Editors, GameUiOf


def _editors() -> Editors:
    from gui.games.combattimenti import sheet

    return sheet


def _blurb() -> str:
    return _("d20 and no hit points: a blow’s force against a body’s resistance makes a wound.")


def _rules_at_a_glance() -> dict[str, str]:
    return {
        _("To hit"): _(
            "Declare the location and the speed. A shot or a running attack first needs its precision to reach the "
            "defender’s d20 + reflexes. A blow faster than the defender can dodge is a hit."
        ),
        _("To defend"): _(
            "Against a slower blow the defender dodges, or parries and raises the location’s resistance, "
            "to twice at most."
        ),
        _("Damage"): _(
            "Force is (d20 + skill) × coefficient × speed². Force ÷ resistance is the damage, and under 20% it is "
            "nothing. A bare fist on a much tougher body takes recoil."
        ),
        _("After the blow"): _(
            "A defender who dodged, parried or took no damage may counter at once. One who flees must break free "
            "if held, and may be noticed and chased."
        ),
        _("Our rulings, not the game’s rules"): _(
            "Dodge speed is 1.25 × the reflex total × metres. A parry gives × (1 + (d20 + toughness) ÷ 20). Wounds "
            "add up by location: light from 20%, medium from 50%, serious from 80%, a fracture from 100%, which "
            "drops a combatant unless it is on a limb. Initiative is d20 + reflexes, once a fight."
        ),
        _("Holds and gaps: our ruling"): _(
            "A grab is a contest of d20 + agility that the grabber must win. A hold ends when it is broken or the "
            "holder falls. A fugitive stays at their gap until they are caught or come back. A melee attack across "
            "it, or with a fractured limb, is a warning."
        ),
        _("Checks: our ruling"): _("d20 + a score or skill has to reach a number, or to beat another’s roll."),
        _("Mobs: our ruling"): _("A mob rolls one die for initiative. Each of its attacks can be countered."),
    }


COMBATTIMENTI_UI = GameUiOf[questions.View](
    composer=composer,
    odds_chart=SpeedChart,
    attackers_scores=ATTACKERS_SCORES,
    defenders_scores=DEFENDERS_SCORES,
    usable_in_cues=lambda lists: lists["attacks"],
    editors=_editors,
    protection_text=lambda resistance: _("resistance {resistance}").format(resistance=resistance),
    cover_figure="woman",
    blurb=_blurb,
    rules_at_a_glance=_rules_at_a_glance,
)
