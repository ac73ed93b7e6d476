"""This module lists every type of command, so that the commands in a session's file can be decoded."""

from functools import cache, reduce
from operator import or_
from typing import Any

from core.base.codec import parametrised
from core.games.registry import GAMES
from core.model.actions import Attack
from core.session.commands import adjusting, combatants, cues, fights, maps, mobs, notes, resting, setup, sheets, turns
from core.session.commands.mob_attack import MobAttack

_ALIKE_IN_BOTH_GAMES = (
    *(combatants.DuplicateCombatants, combatants.SetPortrait, combatants.SetAlias, combatants.RemoveCombatants),
    *(combatants.BringBack, combatants.LeaveParty, combatants.SetFate, combatants.SetHidden, combatants.ChangeCounter),
    *(fights.PrepareFight, fights.DuplicateFight, fights.OpenFight, fights.StartFight, fights.PauseFight),
    *(fights.EndFight, fights.RenameFight, fights.RemoveFight, fights.PrepareDuel, resting.RestParty),
    *(resting.PassDays, adjusting.AdjustOpponents),
    *(maps.SizeMap, maps.RemoveMap, maps.PaintWalls, maps.Place, maps.TakeOffMap, maps.PlaceEveryone),
    *(mobs.Group, mobs.Separate, notes.WriteNote, cues.RemoveCue, cues.AnswerCue, cues.KeepWaiting),
    *(setup.RenameSession, setup.CallDice, setup.CallSidesDice, setup.SaveBody, setup.RemoveBody),
    *(turns.RollForRound, turns.RollDice, turns.LiftStatus, turns.EndTurn, turns.GiveTurn),
)


@cache
def command_type(system: str) -> Any:
    """Return the union type of all the `Command` classes that a game's session can hold, for decoding its file."""
    game = GAMES[system]
    attack_type = next(each for each in game.action_types if issubclass(each, Attack))
    with_the_games_types = (
        parametrised(turns.Act, reduce(or_, game.action_types)),
        parametrised(MobAttack, attack_type),
        parametrised(turns.GiveStatus, game.status_type),
        parametrised(combatants.AddCombatants, game.sheet_type),
        parametrised(sheets.EditSheet, game.sheet_type),
        parametrised(cues.SetCue, game.status_type),
        parametrised(setup.SetHouseRules, game.house_rules_type),
    )
    return reduce(or_, (*_ALIKE_IN_BOTH_GAMES, *with_the_games_types))
