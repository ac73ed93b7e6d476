"""This module reads Combattimenti's command-line requests, and builds their JSON answers."""

from decimal import Decimal
from fractions import Fraction

from msgspec import field

from core.base.codec import convert
from core.base.numbers import Score, rounded
from core.base.values import Name, Value
from core.games.combattimenti.actions import Action, AttackAction, Check, Flee
from core.games.combattimenti.events import Attacked, Checked, Fled
from core.games.combattimenti.scene import Scene
from core.games.combattimenti.sheet import ZERO, Defence, usual_aim
from core.model.actions import combatant_id_by_name
from core.model.events import Event
from core.model.scene import Fate


class _Attack(Value, frozen=True, kw_only=True, tag_field="type", tag="attack"):
    by: Name
    weapon: Name = field(name="with")
    target: Name
    location: Name | None = None
    speed: Fraction | None = None
    distance: Fraction = Fraction(1)
    running: Fraction = ZERO
    back_turned: bool = False
    defence: Defence | None = None


class _Flee(Value, frozen=True, kw_only=True, tag_field="type", tag="flee"):
    by: Name
    pursuer: Name = field(name="from")
    held: bool = False
    chase: bool = False


class _Check(Value, frozen=True, kw_only=True, tag_field="type", tag="check"):
    by: Name
    ability: Name
    modifier: Score = 0
    against: Score | None = None
    opponent: Name | None = None


def read_action(scene: Scene, fields: object) -> tuple[Action, int]:
    request: _Attack | _Flee | _Check = convert(fields, _Attack | _Flee | _Check)
    by = combatant_id_by_name(scene, request.by, "by")
    if isinstance(request, _Check):
        opponent = combatant_id_by_name(scene, request.opponent, "opponent") if request.opponent else None
        ability, modifier = request.ability, request.modifier
        return Check(who=(by,), ability=ability, modifier=modifier, against=request.against, opponent=opponent), 0
    if isinstance(request, _Flee):
        pursuer = combatant_id_by_name(scene, request.pursuer, "from")
        return Flee(by=by, pursuer=pursuer, held=request.held), int(request.chase)
    target = combatant_id_by_name(scene, request.target, "target")
    weapon = scene[by].sheet.weapon(request.weapon)
    action = AttackAction(
        by=by,
        weapon=weapon.id,
        target=target,
        location=request.location or usual_aim(scene.body(target)),
        speed=weapon.speed if request.speed is None else request.speed,
        distance=request.distance,
        running=request.running,
        back_turned=request.back_turned,
        defence=request.defence or scene[target].sheet.defence,
    )
    return action, 0


def _rounded_or_none(value: Fraction | None) -> Decimal | None:
    return None if value is None else rounded(value)


def answer(event: Event, scene: Scene) -> dict[str, object]:
    assert isinstance(event, Attacked | Fled | Checked)
    after = {
        each.name: {
            "wounds": {location: rounded(wound) for location, wound in each.sheet.wounds.items()},
            "down": scene.fate(each.id) is Fate.DOWN,
            "statuses": [status.name for status in each.statuses],
            **({"counters": each.sheet.counters} if each.sheet.counters else {}),
        }
        for each in scene.combatants
    }
    if isinstance(event, Checked):
        (roll,) = event.rolls
        total = rounded(roll.face + roll.score + event.action.modifier)
        return {"check": {"total": total, "success": roll.success}, "after": after}
    if isinstance(event, Fled):
        noticed = None if event.notice is None else not event.notice.fugitive_wins
        return {
            "flight": {"result": event.ending, "noticed": noticed, "gap": _rounded_or_none(event.gap)},
            "after": after,
        }
    strike = {
        "target": scene[event.action.target].name,
        "precision": _rounded_or_none(event.precision),
        "force": rounded(event.force),
        "reflex": rounded(event.reflex),
        "dodge_speed": rounded(event.dodge_speed),
        "result": event.result,
        "location": event.action.location,
        "resistance": rounded(event.resistance),
        "damage": rounded(event.damage),
        "wound": event.tier,
        "recoil": rounded(event.recoil.points if event.recoil else 0),
    }
    return {"strikes": [strike], "after": after}
