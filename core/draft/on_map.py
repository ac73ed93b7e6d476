"""This module draws the draft on the GM's map, and previews a move, an attack or an area before the GM makes it."""

from collections.abc import Mapping
from functools import reduce
from operator import or_
from typing import NamedTuple

from core.base.errors import InputError
from core.base.i18n import _, listed, pgettext
from core.draft.shown_odds import quick_odds
from core.draft.view import View
from core.grid.footprints import Footprint
from core.grid.maps import Route
from core.grid.sets import Square, SquareSet, covered_from, rectangle, set_of
from core.model import board
from core.model.actions import Attack, Move
from core.model.events import Moved
from core.model.fight import Stage
from core.model.obstacles import Obstacles
from core.model.scene import AnyScene
from core.narration.log import route_text
from core.narration.map_picture import MapPicture, Trail
from core.session.commands.maps import PaintWalls, Place
from core.session.commands.turns import Act
from core.session.decisions import Command
from core.wording.phrases import chance_to_land, names_by_mob, squares_text
from core.wording.view_models import Tone


class Preview(NamedTuple):
    """A `Preview` is what the map shows on top of its picture while the GM points with the mouse or the arrow keys."""

    text: str = ""
    tone: Tone = Tone.PLAIN
    trail: Trail | None = None
    area: SquareSet = 0
    # Unless it is None, each field below replaces the picture's own reach, walls or targeted tokens.
    reach: SquareSet | None = None
    walls: SquareSet | None = None
    caught: frozenset[int] | None = None

    def over(self, picture: MapPicture) -> MapPicture:
        """Return the map's picture with this preview drawn on it.

        An area that the GM has already aimed stays in place, since Enter commits that area.
        """
        tokens, caught = picture.tokens, None if picture.area else self.caught
        pointed_at = self.area & rectangle(0, 0, picture.width, picture.height)
        return picture._replace(
            tokens=tokens if caught is None else [each._replace(targeted=each.who in caught) for each in tokens],
            trails=[self.trail] if self.trail else picture.trails,
            reach=picture.reach if self.reach is None else self.reach,
            area=picture.area or pointed_at,
            next_area=pointed_at,
            walls=picture.walls if self.walls is None else self.walls,
            lines=() if self.trail else picture.lines,
        )


def _reach(view: View) -> SquareSet:
    on_map, setup = view.game.on_map, view.setup
    if on_map is None or setup is None or (reach := on_map.reach(setup)) is None:
        return 0
    return (
        reduce(or_, (board.within_reach(view.now, who, reach) for who in view.actors), 0)
        & board.map_of(view.now).squares
    )


def moved_in_amendment(view: View) -> Mapping[int, Square]:
    """Return the destination squares, by combatant id, of the move or placement being amended, or {} if none is."""
    match view.proposed:
        case Act(action=Move() as move):
            return move.to
        case Place() as placing:
            return placing.at
    return {}


def _trails_of_amendment(view: View) -> list[Trail]:
    outcome = view.progress.result if view.progress else None
    routes = (
        [route for event in outcome.events if isinstance(event, Moved) for route in event.routes] if outcome else []
    )
    paths = {who: (view.now.fight.places.get(who, to), to) for who, to in moved_in_amendment(view).items()}
    walked = {each.who: each.path for each in routes}
    return [
        Trail(walked.get(who, path), view.now[who].sheet.squares_across)
        for who, path in paths.items()
        if who in view.now
    ]


def _suggested_trails(view: View) -> list[Trail]:
    on_map, walk = view.game.on_map, view.suggestion.walk if view.suggestion else None
    routes = [on_map.route(view.now, who, to) for who, to in walk.to.items()] if on_map and walk else []
    return [Trail(each.path, view.now[each.who].sheet.squares_across) for each in routes]


def picture_with_draft(picture: MapPicture, view: View) -> MapPicture:
    """Return the map's picture with the draft drawn on it: actors, targets, reach, area and any planned paths.

    `picture` must show the same state as `view`.
    """
    actions = view.actions
    pairs = [(each.by if isinstance(each, Attack) else view.by, who) for each in actions for who in each.targets]
    targets, actors = {who for _by, who in pairs} | set(view.draft.selected), set(view.actors)
    stands = {each.who: each.footprint for each in picture.tokens}
    return picture._replace(
        tokens=[each._replace(acting=each.who in actors, targeted=each.who in targets) for each in picture.tokens],
        reach=0 if view.result and view.actions else _reach(view),
        area=view.area.squares if view.area else 0,
        trails=_trails_of_amendment(view) or _suggested_trails(view) or picture.trails,
        lines=[] if view.area else [(stands[by], stands[who]) for by, who in pairs if by in stands and who in stands],
    )


def aims_an_area(view: View) -> bool:
    on_map, setup = view.game.on_map, view.setup
    return bool(on_map and setup and not (view.result and view.actions) and on_map.aims_an_area(setup))


def initial_area_square(view: View) -> Square:
    """Return the square where keyboard aiming of an area starts: the nearest visible enemy's, or else the actor's."""
    scene, by = view.now, view.actor
    assert by is not None
    foes = [who for who in scene.foes_of(by) if board.footprint_of(scene, who) and not scene[who].hidden]
    return scene.fight.places[min(foes, key=lambda who: board.distance_between(scene, by, who) or 0, default=by)]


def preview_area(view: View, square: Square) -> Preview:
    on_map, setup = view.game.on_map, view.setup
    if not (on_map and setup and (aimed := on_map.area(setup._replace(choices=on_map.with_area(setup, square))))):
        return Preview()
    names = names_by_mob(view.now[who] for who in aimed.targets) or _("Catches nobody")
    if aimed.spared:
        names += " · " + _("spares {names}").format(names=names_by_mob(view.now[who] for who in aimed.spared))
    text, tone = (aimed.warning, Tone.HARM) if aimed.warning else (names, Tone.PLAIN)
    return Preview(text, tone, area=aimed.squares, caught=frozenset(aimed.targets))


def preview_walls(view: View, painting: PaintWalls) -> Preview:
    return Preview(walls=painting.painted(view.now).wall_squares)


def _chance_to_land(view: View, who: int) -> str:
    """Return the text shown for a possible target on the map: the distance, and the chance to hit or "out of range".

    Return "" if either combatant is off the map.
    """
    assert view.setup is not None
    setup = view.setup._replace(target=who)
    if view.mob:
        setup = view.mob.setup_for(view.mob.best_placed(view.mob.idle or view.mob.waiting, who)[0], who)
    reach = view.game.on_map.reach(setup) if view.game.on_map else None
    if (distance := board.distance_between(view.now, setup.by, who)) is None:
        return ""
    if reach and not reach[0] <= distance <= reach[1]:
        return listed([squares_text(distance), _("out of range")])
    if view.placed is not None:
        setup = setup._replace(choices=view.game.drafting.place_strike(setup, who, 1, adding=True))
    action = view.game.drafting.action(setup)
    odds = quick_odds(view.game, view.now, action).get(who) if isinstance(action, Attack) else None
    chance = [chance_to_land(odds)] if odds else []
    walled = [_("behind a wall")] if board.wall_between(view.now, setup.by, who) else []
    return listed([squares_text(distance), *walled, *chance])


def _distance_after_result(view: View, who: int) -> str:
    """Return the text for the distance from the actor of the result that is shown to another combatant.

    "Out of range" is judged by the weapon of that result, and not by the weapon of the next attack in the draft.
    """
    assert view.setup is not None
    if view.by is None or (distance := board.distance_between(view.now, view.by, who)) is None:
        return ""
    if view.game.on_map and isinstance(view.action, Attack) and who not in view.action.targets:
        choices = view.game.drafting.choices_behind(view.scene, view.action)
        reach = view.game.on_map.reach(view.setup._replace(scene=view.scene, by=view.action.by, choices=choices))
        if reach and not reach[0] <= distance <= reach[1]:
            return listed([squares_text(distance), _("out of range")])
    return squares_text(distance)


def preview_token(view: View, who: int) -> Preview:
    scene = view.now
    facts = [scene[who].name, view.game.labels.health(scene, who).text, *(each.name for each in scene[who].statuses)]
    if view.setup and who not in view.actors:
        try:
            facts.append((_distance_after_result if view.result and view.actions else _chance_to_land)(view, who))
        except InputError:
            distance = board.distance_between(scene, view.setup.by, who)
            facts += [squares_text(distance)] if distance else []
    return Preview(" · ".join(filter(None, facts)))


def _walks(scene: AnyScene, who: int) -> bool:
    """Return whether a token must walk to a new square. Outside a running fight, or from off the map, it is placed."""
    return scene.fight.stage is Stage.RUNNING and board.footprint_of(scene, who) is not None


def _route_warnings(scene: AnyScene, route: Route) -> list[str]:
    """Return warnings that a route ends on another combatant's square or passes through a hidden enemy."""
    side = scene[route.who].sheet.squares_across

    def others_on(squares: SquareSet) -> list[int]:
        return [who for who in board.standing_on(scene, squares) if who != route.who and scene.fighting(who)]

    shared = others_on(Footprint(*route.path[-1], side).squares)
    passed = (who for who in others_on(covered_from(set_of(route.path), side)) if who not in shared)
    unseen = [who for who in passed if scene[who].hidden and scene[who].side != scene[route.who].side]
    templates = ((_("on the same square as {names}"), shared), (_("through {names}, who is hidden"), unseen))
    return [template.format(names=listed(scene[who].name for who in met)) for template, met in templates if met]


def preview_move(view: View, who: int, to: Square) -> Preview:
    scene, on_map = view.now, view.game.on_map if _walks(view.now, who) else None
    side = scene[who].sheet.squares_across
    within = covered_from(Obstacles(scene).paths_of(who).within(on_map.squares_left(scene, who)), side) if on_map else 0
    try:
        board.require_room(scene, who, to)
    except InputError as error:
        return Preview(error.message, Tone.HARM, reach=within)
    if on_map is None:
        return Preview(scene[who].name, reach=within)
    route = on_map.route(scene, who, to)
    meetings = _route_warnings(scene, route)
    spare = pgettext("squares of a move", "{count} left").format(count=route.allowed - route.cost)
    text = f"{scene[who].name}: {listed([route_text(route), *([] if route.breaks_a_rule else [spare]), *meetings])}"
    tone = Tone.NOTABLE if route.breaks_a_rule or meetings else Tone.PLAIN
    return Preview(text, tone, Trail(route.path, side), within)


def move_command(view: View, who: int, to: Square) -> Command:
    board.require_room(view.now, who, to)
    return Act(Move(to={who: to})) if _walks(view.now, who) else Place({who: to})


def next_to_place(view: View, placed: int) -> int | None:
    """Return the id of a member of a just-placed combatant's mob who is still off the map, or None if none is.

    The GM's next click on the map places that member.
    """
    members = view.now.mob_of(placed)
    return next((who for who in board.off_the_map(view.now) if who in members), None)


def _approaches(view: View) -> dict[int, Mapping[int, SquareSet]]:
    """Return, by the id of each acting combatant who can still move, the squares of each combatant they would approach.

    An actor approaches their target if they have one, and otherwise the enemies who are not hidden.
    """
    on_map, setup, scene = view.game.on_map, view.setup, view.now
    if on_map is None or setup is None or view.correcting or scene.fight.stage is not Stage.RUNNING:
        return {}
    movers = [who for who in view.actors if board.footprint_of(scene, who) and on_map.squares_left(scene, who)]
    foes = [who for who in scene.foes_of(setup.by) if not scene[who].hidden] if movers else []
    given = view.mob.targets if view.mob else {}
    picked = [who for who in view.draft.selected if who not in view.actors and (view.any_time or who in foes)]
    wanted = board.squares_by_id(scene, foes if given or view.result or not picked else picked)
    return {who: board.squares_by_id(scene, [given[who]]) if who in given else wanted for who in movers}


def can_close_in(view: View) -> bool:
    """Return whether an actor who has not yet moved or acted has nobody to attack in reach, and so could move nearer.

    No path is searched for, so the way may still be blocked. A suggested walk always counts.
    """
    if view.suggestion and view.suggestion.walk:
        return True
    on_map, setup, scene = view.game.on_map, view.setup, view.now
    if on_map is None or setup is None or not scene.fight.places or (reach := on_map.reach(setup)) is None:
        return False
    return any(
        targets and not board.has_target_in_reach(scene, who, targets, reach)
        for who, targets in _approaches(view).items()
        if who not in scene.fight.acted and who not in scene.fight.moved
    )


def closing_in(view: View) -> Move:
    """Return the move that takes the actors toward their targets, or raise `InputError` if nobody would move.

    If a suggestion begins with a walk, that walk is the move.
    """
    if view.suggestion and view.suggestion.walk:
        return view.suggestion.walk
    on_map, approaches = view.game.on_map, _approaches(view)
    target_ids = {who: list(targets) for who, targets in approaches.items()}
    if on_map and view.setup and (move := on_map.closing_in(view.setup, target_ids)):
        return move
    reach = on_map.reach(view.setup) if on_map and view.setup else None
    if not (reach and any(approaches.values())):
        raise InputError(_("Closing in needs someone on the map with some of their move left, and an opponent on it."))
    if all(board.has_target_in_reach(view.now, who, targets, reach) for who, targets in approaches.items()):
        raise InputError(_("They are in reach already."))
    raise InputError(_("There is no free way to get nearer."))
