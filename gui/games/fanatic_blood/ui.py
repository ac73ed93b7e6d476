"""This module gathers what the window needs for Fanatic Blood, including a summary of the rules."""

from core.base.i18n import _
from core.games.fanatic_blood.keywords import ATTACKERS_SCORES, DEFENDERS_SCORES
from core.games.fanatic_blood.sheet import not_passive
from gui.games.fanatic_blood import composer, questions
from gui.games.fanatic_blood.damage_chart import DamageChart
from gui.games.game_ui import Editors, GameUiOf


def _editors() -> Editors:
    from gui.games.fanatic_blood import sheet

    return sheet


def _blurb() -> str:
    return _("D100, hit points, and a hit location from the attack roll’s last digit.")


def _rules_at_a_glance() -> dict[str, str]:
    return {
        _("To hit"): _(
            "Roll D100 (00 to 99) at or under (accuracy + modifiers − distance) ÷ strikes. A double that hits is a "
            "critical, which cannot be defended. A double that misses is a fumble."
        ),
        _("To defend"): _(
            "One roll: at or under evade ÷ strikes the blow is evaded, and at or under that plus parry it is parried. "
            "A reaction counts after the division, on one roll."
        ),
        _("Where it lands"): _(
            "The attack roll’s ones digit gives the location, shifted by 3 for each step of size at close quarters. "
            "0 is always the vital spot."
        ),
        _("Damage"): _(
            "Power − armour, less parry armour if parried. × 1.5 with the stronger element, × 0.5 with the same one."
        ),
        _("A round"): _(
            "First actions, long actions, then a D10 for each side. The winner chooses to go first or second. "
            "A bad status is shrugged off at or under resist ÷ strength."
        ),
        _("Our rulings, not the game’s rules"): _(
            "Everything rounds down. 99 always fumbles an attack. A combatant is down at 0 hit points. The vital spot "
            "has its own armour. A status does its damage as the round ends. Tied initiative is rolled again."
        ),
        _("Skills and statuses: our rulings"): _(
            "An attack takes one main skill. Statuses are given after all its strikes, with one resist roll each, and "
            "not to the fallen. One who covers takes the strike on their own body, and can only parry. A status that "
            "counts rounds ends with the fight."
        ),
        _("Squares: our rulings"): _(
            "Distance is across plus down, between the nearest squares of two footprints. A move is 5 squares unless "
            "the sheet says otherwise, through allies and round walls and enemies. Walls stop no shot."
        ),
        _("Mobs"): _("Each member makes an attack of their own, so evade is not divided among them."),
    }


FANATIC_BLOOD_UI = GameUiOf[questions.View](
    composer=composer,
    odds_chart=DamageChart,
    attackers_scores=ATTACKERS_SCORES,
    defenders_scores=DEFENDERS_SCORES,
    usable_in_cues=lambda lists: not_passive(lists["skills"]),
    editors=_editors,
    protection_text=lambda armour: _("armour {armour}").format(armour=armour),
    cover_figure="dragon",
    blurb=_blurb,
    rules_at_a_glance=_rules_at_a_glance,
)
