"""This module builds a fight and its combatants as the players see them at one point of the history."""

from collections.abc import Callable, Mapping
from functools import cache
from operator import is_
from typing import NamedTuple

from core.base.i18n import _
from core.base.values import replace
from core.games.api.game import Game
from core.model.bodies import BodyPlan
from core.model.fight import AnyCombatant, AnyFight, Combatant, Fight, Stage
from core.model.figures import figure_for_alias, fits
from core.model.moment import Moment, MomentOf
from core.model.scene import AnyScene, Fate, Scene
from core.model.sheets import ENEMIES, Sheet
from core.model.sight import SOMEWHERE, UNSEEN, known_phrase
from core.model.statuses import Status
from core.narration.knowledge import FightKnowledge
from core.narration.known_statuses import KnownStatuses
from core.session.history import HistoryEntry
from core.session.party import on_the_partys_side
from core.wording.view_models import HealthBand


def _still_loyal(traitor: AnyCombatant, earlier: AnyCombatant | None) -> AnyCombatant:
    """Return a party member who is set to change sides, as the players see them until that fight starts.

    `earlier` is the member as they were before the GM changed their side, or None if no entry shows that.
    """
    if earlier is None:
        return traitor if traitor.sheet.alias else on_the_partys_side(traitor)
    # The players see later wounds and rests. Any other change to the sheet may be part of the surprise.
    sheet = on_the_partys_side(traitor).sheet
    sheet = sheet if traitor.loyal_sheet or sheet.fresh() == earlier.sheet.fresh() else earlier.sheet
    statuses = tuple(each for each in earlier.statuses if each in traitor.statuses)
    return replace(earlier, sheet=sheet, statuses=statuses, hidden=traitor.hidden)


class PlayersScenes:
    """A `PlayersScenes` turns the GM's scenes into the players', without hidden combatants or enemies' statistics.

    A combatant who has an alias goes by that alias.
    """

    def __init__(
        self,
        game: Game,
        knowledge_of: Callable[[int], FightKnowledge],
        statuses: KnownStatuses,
        title_of: Callable[[int], str],
    ) -> None:
        self._game, self._knowledge_of, self._statuses, self.title_of = game, knowledge_of, statuses, cache(title_of)
        # Most combatants do not change between entries, so each combatant's last version is cached with its inputs.
        self._last: dict[int, tuple[tuple[object, ...], AnyCombatant]] = {}
        self._last_scene: tuple[int, AnyScene, AnyScene] | None = None

    def _disguise(self, alias: str, scene: AnyScene, true_body: BodyPlan) -> tuple[BodyPlan, str]:
        """Return the body plan and the id of the drawn figure that the players see for a combatant who has an alias.

        The true body plan is used if it comes with the game and suits the figure.
        """
        figure = figure_for_alias(alias)
        bodies = (true_body, scene.bodies[self._game.bodies[0]])
        fitting = (body for body in bodies if self._game.comes_with(body) and fits(figure, body))
        return next(fitting, scene.bodies[figure.body]), figure.id

    def _stand_in_sheet(
        self, scene: AnyScene, combatant: AnyCombatant, knowledge: FightKnowledge, alias: str | None
    ) -> Sheet:
        """Return the players' stand-in sheet for a combatant outside the party.

        The sheet has only the name and phrase that the players know, the looks, the size and the band of health.
        """
        sheet, body = combatant.sheet, scene.body(combatant.id)
        body, figure = self._disguise(alias, scene, body) if alias else (body, sheet.figure)
        name, phrase = knowledge.name(combatant, alias), knowledge.phrase(combatant, alias)
        band = self._game.labels.health(scene, combatant.id).band
        outline = self._game.narrator.players_sheet(scene, name, body, sheet.squares_across, band)
        outline = replace(outline, phrase=phrase, figure=figure)
        if alias:
            return replace(outline, alias=name, alias_phrase=phrase)
        return replace(outline, plural=sheet.plural, portrait=sheet.portrait)

    def _combatant(self, index: int, fight_id: int, scene: AnyScene, combatant: AnyCombatant) -> AnyCombatant | None:
        knowledge, stage = self._knowledge_of(fight_id), scene.fight.stage
        if combatant.in_a_duel and stage is Stage.PREPARED:
            combatant = on_the_partys_side(combatant)
        elif combatant.stays_in_party and stage is Stage.PREPARED:
            earlier = knowledge.before_changing_sides(index, combatant)
            combatant = _still_loyal(combatant, earlier if earlier and earlier.sheet.body in scene.bodies else None)
        if not knowledge.sees(index, stage, combatant):
            return None
        alias = knowledge.alias(index, combatant)
        inputs = combatant, alias, knowledge, stage, scene.rules, scene.bodies
        if (last := self._last.get(combatant.id)) and all(map(is_, last[0], inputs)):
            return last[1]
        named = ((each, self._statuses.name_of_existing_status(index, combatant, each)) for each in combatant.statuses)
        phrases = {name: known_phrase(status, name) for status, name in named if name}
        if combatant.is_open_to_players:
            sheet = replace(combatant.sheet, notes="", alias=None, alias_phrase=None, cues=(), temperament=None)
            is_down = combatant.down_overruled
        else:
            sheet = self._stand_in_sheet(scene, combatant, knowledge, alias)
            is_down = scene.fate(combatant.id) is Fate.DOWN
        seen: AnyCombatant = Combatant(
            id=combatant.id,
            sheet=replace(sheet, side=knowledge.side_name(combatant.side)),
            statuses=tuple(self._game.status_type(name=name, phrase=phrase) for name, phrase in phrases.items()),
            withdrawn=combatant.withdrawn,
            down_overruled=is_down,
            mob=knowledge.mob_name(combatant, alias),
            stays_in_party=combatant.in_a_duel,
            in_a_duel=combatant.in_a_duel,
        )
        self._last[combatant.id] = inputs, seen
        return seen

    def in_view(
        self, index: int, fight_id: int, scene: AnyScene, combatants: Mapping[int, AnyCombatant]
    ) -> dict[int, AnyCombatant]:
        """Return, by id, the players' version of the `combatants` whom they see at the entry with this index."""
        seen = (self._combatant(index, fight_id, scene, each) for each in combatants.values())
        return {each.id: each for each in seen if each}

    def scene(self, index: int, fight_id: int, scene: AnyScene, away: Mapping[int, AnyCombatant]) -> AnyScene:
        """Return the players' version of a scene from the entry with this index."""
        if self._last_scene and self._last_scene[0] == index and self._last_scene[1].fight is scene.fight:
            return self._last_scene[2]
        fight, seen = scene.fight, self.in_view(index, fight_id, scene, scene.fight.combatants)
        # On the map of a fight that is only prepared, the GM may be setting a trap.
        shows_map = fight.stage is not Stage.PREPARED
        seen_fight: AnyFight = Fight(
            name=self.title_of(fight_id),
            round_state=self._game.narrator.players_round_state(scene, seen),
            stage=fight.stage,
            combatants=seen,
            round=fight.round,
            map=fight.map if shows_map else None,
            places={who: corner for who, corner in fight.places.items() if shows_map and who in seen},
        )
        bodies = {*self._game.bodies, *(each.sheet.body for each in (*seen.values(), *away.values()))}
        result: AnyScene = Scene(seen_fight, scene.rules, {each: scene.bodies[each] for each in bodies})
        self._last_scene = index, scene, result
        return result

    def moment(self, entry: HistoryEntry, moment: Moment) -> Moment:
        index, fight_id = entry.index, entry.fight_id
        # If the entry opens a fight, the scene before the entry belongs to another fight and is not used.
        before = moment.before if entry.before.current == fight_id else moment.after
        scenes = [self.scene(index, fight_id, each, entry.after.away) for each in (before, moment.after)]
        body = moment.after.bodies[self._game.bodies[0]]
        outline = self._game.narrator.players_sheet(moment.after, _("something unseen"), body, 1, HealthBand.UNHURT)
        unseen: AnyCombatant = Combatant(id=UNSEEN, sheet=replace(outline, side=ENEMIES, phrase=outline.name))
        away = self.in_view(index, fight_id, moment.after, entry.after.away) | {UNSEEN: unseen}
        return MomentOf(scenes[0], scenes[1], away, for_players=True)


class EventSight(NamedTuple):
    """An `EventSight` says which combatants, statistics, body locations and statuses the players saw in an event.

    It implements `Sight`. `actual` is the true fight before and after the event, and `seen` is the players' version.
    """

    entry: HistoryEntry
    actor: int | None
    actual: Moment
    seen: Moment
    statuses: KnownStatuses

    def sees(self, who: int) -> bool:
        return who in self.seen.after or who in self.seen.away

    def known_id(self, who: int) -> int:
        return who if self.sees(who) else UNSEEN

    def knows_numbers_of(self, who: int) -> bool:
        return self.sees(who) and self.seen.shows_numbers_of(who)

    def hears_totals_of(self, who: int, against: int) -> bool:
        return self.sees(who) and self.seen.shows_totals_of(who, self.known_id(against))

    def recognises(self, who: int) -> bool:
        return self.sees(who) and self.seen.combatant(who).sheet.alias is None

    def location(self, who: int, location: str) -> str:
        is_shown = self.recognises(who) or (self.sees(who) and location in self.seen.body(who).location_labels)
        return location if is_shown else SOMEWHERE

    def name_of_given(self, who: int, status: Status) -> str | None:
        return self.statuses.name_of_given(self.entry, self.actor, who, status) if self.sees(who) else None

    def name_of_existing_status(self, who: int, status: str) -> str | None:
        if not self.sees(who):
            return None
        versions = filter(None, (self.entry.before.find(who), self.entry.after.find(who)))
        for bearer, borne in ((each, borne) for each in versions for borne in each.statuses if borne.name == status):
            return self.statuses.name_of_existing_status(self.entry.index, bearer, borne)
        return None

    def side_name(self, side: str) -> str | None:
        fighting = (who for who in self.seen.after.fight.combatants if self.seen.after.fighting(who))
        return next(
            (self.seen.combatant(who).side for who in fighting if self.actual.combatant(who).side == side), None
        )
