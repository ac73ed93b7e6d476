"""`kyusho roster`."""

import sys
from argparse import Namespace
from datetime import date

from core.built_in_bodies import bodies_for
from core.codec import encode_for_people
from core.errors import InputError
from core.games.registry import find_game
from core.ids import without_ids
from core.roster.reading import read_file
from core.session.commands.combatants import AddCombatants
from core.session.state import new_session


def print_roster(arguments: Namespace) -> None:
    game = find_game(arguments.system)
    state = new_session(game, bodies_for(game), date.today())
    try:
        entries, warnings, _pictures = read_file(arguments.file, game, state.bodies)
        state = AddCombatants(entries).change(state).state
    except InputError as error:
        raise InputError(str(error), str(arguments.file)) from error
    for warning in warnings:
        print("kyusho:", *warning.split(), file=sys.stderr)
    sys.stdout.buffer.write(
        encode_for_people([without_ids(each.sheet.by_name()) for each in state.scene.combatants]) + b"\n"
    )
