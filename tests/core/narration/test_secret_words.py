"""No word that the table has not seen reaches the players, and each of the party's own actions does."""

import os
from contextlib import suppress
from operator import attrgetter

import pytest

from core.base.errors import InputError
from core.corrections.correction import Correction
from core.draft import entering, transitions
from core.draft.players_call import players_call
from core.draft.session import Session
from core.model.events import SharedEvent
from core.model.sheets import PARTY
from core.narration.players_history import PlayersHistory
from core.narration.players_screen import player_screen
from core.narration.post import Extent, post
from core.narration.told_history import ToldHistory
from core.report.build import build_report
from core.report.chronicle import Chronicle
from core.report.export import WITHOUT_PICTURES
from core.session.commands.base import DiceCommand, PlainCommand
from core.session.commands.setup import CallSidesDice
from core.session.history import History
from tests.core.narration.secretive_gm import SecretiveGm, words_in
from tests.table import SYSTEMS

EVENINGS = range(int(os.environ.get("KYUSHO_EVENINGS", "20")))
totals = attrgetter("strikes", "hits", "criticals", "fumbles", "taken", "healing_received")
COMMANDS = 120
COMMANDS_BETWEEN_SUMMARIES = 30


def posts_and_summaries(history):
    told, report = PlayersHistory(history), build_report(history, "en", players=True, with_log=True)
    last_of_each_fight = {entry.fight_id: entry.index for entry in history.done}.values()
    posts = [post(told, index, 0, extent) for index in last_of_each_fight for extent in Extent]
    posts += [post(told, index, 0, Extent.FIGHT, arithmetic=True) for index in last_of_each_fight]
    # A PDF and a web page only lay the report out. The players' history itself is searched too.
    return posts, report, [render(report, "a4") for render in WITHOUT_PICTURES.values()], list(told.entries())


def leaks_of_an_evening(system, seed):
    """Play one, and return the secret words that reached the players at any time."""
    gm, leaked = SecretiveGm(system, seed), set()
    for number in range(1, COMMANDS + 1):
        if gm.play():
            leaked |= words_in(player_screen(PlayersHistory(gm.table.history))) - gm.seen
        if number % COMMANDS_BETWEEN_SUMMARIES == 0:
            leaked |= words_in(posts_and_summaries(gm.table.history)) - gm.seen
    return leaked


def calls_for_dice(gm):
    """Yield what the players are asked as the next step is declared, and as each combatant attacks another."""
    history = History.of(gm.table.history.start, gm.table.history.done)
    history.do(CallSidesDice(PARTY, called=True))
    everyone = list(history.state.fight.combatants)
    for by in [None, *everyone]:
        session = Session(history)
        with suppress(InputError):
            if by:
                session.change_draft(transitions.act_out_of_turn, by)
                session.change_draft(transitions.pick, gm.random.choice(everyone))
            session.change_draft(lambda *both: entering.with_own_dice_rolled(*both, gm.roll)[0])
            while session.view.called_die:
                yield players_call(session.view, PlayersHistory(history))
                session.change_draft(entering.roll_called_die, gm.roll)


@pytest.mark.parametrize("system", SYSTEMS)
def test_no_word_that_the_table_has_not_seen_is_in_a_call_for_dice(system):
    calls = 0
    for seed in EVENINGS:
        gm = SecretiveGm(system, seed)
        for number in range(COMMANDS):
            if gm.play() and number % 10 == 0:
                asked = list(filter(None, calls_for_dice(gm)))
                # To declare an attack in the open is to show the weapon.
                in_the_open = (each for each in gm.table.scene.combatants if not (each.hidden or each.sheet.alias))
                weapons = words_in([(each.sheet.attacks, each.sheet.weapon_and_skill_names()) for each in in_the_open])
                assert (seed, words_in(asked) - gm.seen - weapons) == (seed, set())
                calls += len(asked)
    assert calls > len(EVENINGS)


def after_an_evening(system, seed):
    gm = SecretiveGm(system, seed)
    for _ in range(COMMANDS):
        gm.play()
    return gm


@pytest.mark.parametrize("system", SYSTEMS)
def test_no_word_that_the_table_has_not_seen_reaches_the_players(system):
    assert {seed: leaked for seed in EVENINGS if (leaked := leaks_of_an_evening(system, seed))} == {}


@pytest.mark.parametrize("system", SYSTEMS)
def test_each_of_the_partys_own_actions_reaches_the_players(system):
    actions = 0
    for history in (after_an_evening(system, seed).table.history for seed in EVENINGS):
        players, gms = PlayersHistory(history), ToldHistory(history)
        for logged in (each for entry in gms.entries() for each in entry.events):
            actor = logged.event.actor
            if actor and not isinstance(logged.event, SharedEvent) and logged.moment.combatant(actor).side == "party":
                text = post(players, logged.place.entry, logged.place.position, Extent.ENTRY)
                assert words_in(logged.moment.combatant(actor).sheet.phrase, logged.moment.name(actor)) & words_in(text)
                for blow in logged.game.narrator.facts(logged.event).blows:
                    assert str(blow.faces[0]) in text.splitlines()[-1]
                actions += 1
        told, true = (Chronicle(each).tallies for each in (players, gms))
        for who in (member.id for member in history.state.party):
            assert totals(told[who]) == totals(true[who])
    assert actions > 10 * len(EVENINGS)


def test_the_evenings_have_every_kind_of_command():
    done = {kind for system in SYSTEMS for seed in EVENINGS for kind in after_an_evening(system, seed).kinds_done}
    assert {*PlainCommand.__subclasses__(), *DiceCommand.__subclasses__(), Correction} - done == set()
