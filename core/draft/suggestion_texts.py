"""This module words a suggestion for the GM: what the tactics would do, why, and whether a walk comes first."""

from collections import Counter
from collections.abc import Mapping
from math import isfinite

from core.base.i18n import _, join_sentences, listed, ngettext
from core.games.api.game import Game
from core.games.api.player import Intent, PickedAs, Purpose
from core.model.actions import Action
from core.model.scene import AnyScene
from core.wording.phrases import names_by_mob, temperament_label


def _whom_template(picked_as: PickedAs) -> str:
    return {
        PickedAs.THE_ONLY_ONE: _("{name} goes for {target}, the only one they can attack."),
        PickedAs.AT_RANDOM: _("{name} goes for {target}, picked at random."),
        PickedAs.NEAREST: _("{name} goes for {target}, who is nearest."),
        PickedAs.ALREADY_FIGHTING: _("{name} keeps fighting {target}."),
        PickedAs.LAST_TO_HURT: _("{name} goes for {target}, who last hurt them."),
        PickedAs.MOST_DANGEROUS: _("{name} goes for {target}, who is most dangerous."),
        PickedAs.SOONEST_TO_DROP: _("{name} goes for {target}, who can be dropped soonest."),
    }[picked_as]


def _skill_template(purpose: Purpose) -> str:
    return {
        Purpose.ATTACK_SEVERAL: _("{name} uses {skill} on {target}. No other attack does as much."),
        Purpose.HEAL: _("{name} uses {skill} to heal {target}."),
        Purpose.CURE: _("{name} uses {skill} to lift a status from {target}."),
        Purpose.STRENGTHEN: _("{name} uses {skill} to strengthen {target}."),
        Purpose.WEAKEN: _("{name} uses {skill} to weaken {target}."),
        Purpose.RELOAD: _("{name} uses {skill}, to be able to make a better attack."),
    }[purpose]


def _why_this_weapon(weapon: str, tries: float | None) -> str:
    if tries is None or not isfinite(tries):
        return _("{weapon} does most, though it cannot drop them.").format(weapon=weapon)
    count = max(round(tries), 1)
    return ngettext(
        "{weapon} does most: about {count} attack drops them.",
        "{weapon} does most: about {count} attacks drop them.",
        count,
    ).format(weapon=weapon, count=count)


def reason_for(game: Game, scene: AnyScene, by: int, intent: Intent[Action]) -> str:
    """Return what one combatant would do and why, for an action that is in reach."""
    name, used = scene[by].name, game.drafting.name_of_what_is_used(scene, intent.action)
    target = names_by_mob(scene[who] for who in intent.action.targets)
    if intent.purpose is Purpose.STRENGTHEN and list(intent.action.targets) == [by]:
        return _("{name} uses {skill}, to fight better.").format(name=name, skill=used)
    if intent.picked_as is None:
        return _skill_template(intent.purpose).format(name=name, skill=used, target=target)
    whom = _whom_template(intent.picked_as).format(name=name, target=target)
    return join_sentences([whom, _why_this_weapon(used, intent.tries)])


def reason_for_a_mob(scene: AnyScene, targets: Mapping[int, int], weapon: str, others: int) -> str:
    """Return whom a mob attacks and why. `targets` is by member id, and `others` members want another weapon."""
    shares = (
        _("{count} on {target}").format(count=count, target=scene[who].name)
        for who, count in Counter(targets.values()).items()
    )
    first, *rest = {scene[who].temperament for who in targets}
    why = _("Each follows its own temperament.") if rest else _("Each goes for {whom}.")
    later = ngettext(
        "{count} more would use another weapon: ask again afterwards.",
        "{count} more would use other weapons: ask again afterwards.",
        others,
    )
    return join_sentences(
        [
            _("{name} attack with {weapon}: {shares}.").format(
                name=names_by_mob(map(scene.__getitem__, targets)), weapon=weapon, shares=listed(shares)
            ),
            why.format(whom=temperament_label(first)),
            later.format(count=others) if others else "",
        ]
    )


def out_of_reach_text(scene: AnyScene, who: list[int]) -> str:
    names = names_by_mob(map(scene.__getitem__, who))
    return _("Too far to attack this turn: {names}.").format(names=names) if who else ""


def nothing_helps_text(scene: AnyScene, who: list[int]) -> str:
    return _("Nothing that {names} can do now would do any good.").format(
        names=names_by_mob(map(scene.__getitem__, who))
    )
