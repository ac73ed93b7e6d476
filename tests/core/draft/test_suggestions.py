"""A suggestion fills in the draft with what the tactics would do, and says why."""

import subprocess
import sys

import pytest

from core.base.errors import InputError
from core.base.values import replace
from core.dice.random_dice import seeded_roll
from core.draft import correcting, on_map, transitions
from core.draft.session import Session
from core.games.api.player import Memory
from core.games.combattimenti.sheet import Defence
from core.games.fanatic_blood.actions import BeginLongAction, ChangeHitPoints
from core.games.registry import GAMES
from core.model.temperaments import Temperament
from core.session import rounds
from core.session.commands.combatants import SetHidden
from core.session.commands.fights import OpenFight, StartFight
from core.session.commands.mobs import Group
from core.session.commands.turns import Act, EndTurn, GiveTurn
from core.session.history import History
from core.simulation import samples
from tests.table import COMBATTIMENTI, FANATIC_BLOOD, SYSTEMS, TODAY, Table, example

KNIFE = {"name": "Knife", "accuracy": 90, "power": 10}
MAUL = {"name": "Maul", "accuracy": 60, "power": 40}
BOW = {"name": "Bow", "kind": "ranged", "accuracy": 80, "power": 12, "range": [2, 12]}
TANK = {"name": "Tank", "hp": 90, "attacks": [KNIFE]}
MAGE = {"name": "Mage", "hp": 20, "attacks": [KNIFE]}
ORC = {"name": "Orc", "side": "enemies", "hp": 30, "attacks": [KNIFE, MAUL]}
FIRE = {"name": "Fire", "kind": "magic", "accuracy": 90, "power": 30, "range": [1, 3]}
BLAST = {"name": "Blast", "weapon": FIRE, "area": {"shape": "burst", "size": 1}}
MEND = {"name": "Mend", "effects": [{"do": "heal", "amount": 20}]}


def orcs_turn(count=1, places=None, **orc):
    table = Table(FANATIC_BLOOD, TANK, MAGE)
    table.add(ORC | orc, count)
    if places:
        table.lay_out(20, 8, places)
    return table.start(1, 9)


def suggested(table):
    table.session.suggest()
    return table.session.view.suggestion.text


def targets(table):
    scene = table.scene
    return {scene[one.actor].name: [scene[who].name for who in one.targets] for one in table.session.view.actions}


def close_in(session):
    assert on_map.can_close_in(session.view)
    session.do(Act(on_map.closing_in(session.view)))


def test_it_fills_in_the_target_and_the_best_weapon_and_commits_nothing():
    table = orcs_turn(temperament="ruthless")
    before = table.state
    assert suggested(table) == (
        "Orc goes for Mage, who can be dropped soonest. Maul does most: about 2 attacks drop them."
    )
    view = table.session.view
    assert (targets(table), view.action.weapon) == ({"Orc": ["Mage"]}, table["Orc"].sheet.weapon("Maul").id)
    assert table.state is before
    assert not view.dice.touched


def test_a_vengeful_creature_remembers_who_hurt_it_in_this_fight():
    table = Table(FANATIC_BLOOD, TANK, MAGE, ORC | {"temperament": "vengeful"}).start(9, 1)
    table.attack("Tank", "Knife", "Orc", 45, 90)
    table.do(GiveTurn(table["Orc"].id))
    assert suggested(table).startswith("Orc goes for Tank, who last hurt them.")


def test_asking_again_gives_the_same_random_target_even_in_a_new_session():
    table = orcs_turn(8, temperament="random")
    first = suggested(table), targets(table)
    assert {names[0] for names in first[1].values()} == {"Tank", "Mage"}
    assert (suggested(table), targets(table)) == first
    table.session = Session(table.history, table.session.draft)
    assert (suggested(table), targets(table)) == first


def test_the_reason_goes_when_the_action_changes_and_a_picked_target_is_replaced():
    table = orcs_turn(temperament="ruthless")
    suggested(table)
    table.session.change_draft(transitions.pick, table["Tank"].id)
    assert table.session.view.suggestion is None
    suggested(table)
    assert targets(table) == {"Orc": ["Mage"]}


def type_a_die(table):
    table.session.change_draft(transitions.pick, table["Tank"].id)
    table.type("4")


def give_a_distance(table):
    suggested(table)
    table.session.change_draft(transitions.choose, replace(table.session.draft.mode.choices, distances={1: 1}))


def begin_to_amend(table):
    table.session.change_draft(correcting.begin_amending, table.attack("Tank", "Knife", "Orc", 45, 90).number)


@pytest.mark.parametrize(
    ("prepare", "refusal"),
    [
        (type_a_die, "These dice have not been applied"),
        (give_a_distance, "would replace what you have chosen"),
        (begin_to_amend, "Finish the correction"),
        (lambda table: table.attack("Orc", "Knife", "Tank", 45, 90), "Orc has already acted"),
        (lambda table: table.inflict("Orc", status="Stun", cannot=["act"]), "Orc cannot act: Stun"),
        (lambda table: table.act(BeginLongAction(by=table["Orc"].id, name="Rite", rounds=2)), "Orc (is busy|has al)"),
        (lambda table: table.end_turns(3), "Finish this roll"),
    ],
)
def test_a_refusal_leaves_the_draft_as_it_was(prepare, refusal):
    prepare(table := orcs_turn())
    draft = table.session.draft
    with pytest.raises(InputError, match=refusal):
        table.session.suggest()
    assert table.session.draft is draft


def test_a_creature_that_can_hurt_nobody_says_so():
    with pytest.raises(InputError, match="Nothing that Orc can do now would do any good"):
        orcs_turn(attacks=[]).session.suggest()


def test_a_skill_is_filled_in_and_not_used():
    table = orcs_turn(2, attacks=[], skills=[MEND])
    table.act(ChangeHitPoints.as_typed(table.ids("Orc 2"), "=3"))
    assert suggested(table) == "Orc 1 uses Mend to heal Orc 2."
    assert table["Orc 2"].sheet.hp_left == 3
    table.session.confirm(None)
    assert table["Orc 2"].sheet.hp_left == 23


def test_a_later_member_of_a_mob_uses_its_skill_before_the_rest_attack():
    table = orcs_turn(3)
    table.edit("Orc 3", attacks=(), skills=orcs_turn(skills=[MEND])["Orc"].sheet.skills)
    table.act(ChangeHitPoints.as_typed(table.ids("Orc 2"), "=3"))
    assert suggested(table) == "Orc 3 uses Mend to heal Orc 2."
    table.session.confirm(None)
    suggested(table)
    assert list(targets(table)) == ["Orc 1", "Orc 2"]


@pytest.mark.parametrize("out_of_turn", [False, True])
def test_closing_in_makes_the_walk_after_which_an_area_catches_what_was_said(out_of_turn):
    table = orcs_turn(places={"Tank": (6, 3), "Mage": (6, 4), "Orc": (0, 3)}, attacks=[FIRE], skills=[BLAST])
    if out_of_turn:
        table.do(GiveTurn(table["Tank"].id))
        table.session.change_draft(transitions.act_out_of_turn, table["Orc"].id)
    reason = "Orc uses Blast on Tank, Mage. No other attack does as much."
    assert suggested(table) == "First close in, with I. " + reason
    close_in(table.session)
    view = table.session.view
    assert (view.suggestion.text, view.fault, view.area.warning) == (reason, "", "")
    assert targets(table) == {"Orc": ["Tank", "Mage"]}


def test_someone_too_far_away_only_walks():
    table = orcs_turn(places={"Tank": (19, 3), "Mage": (19, 7), "Orc": (0, 3)})
    assert suggested(table) == "First close in, with I. Too far to attack this turn: Orc."
    close_in(table.session)
    assert table.at("Orc")[0] > 0
    assert (suggested(table), targets(table)) == ("Too far to attack this turn: Orc.", {})


def test_a_mob_walks_to_squares_of_its_own_and_attacks_together():
    places = {"Tank": (4, 0), "Mage": (4, 7), "Orc 1": (1, 0), "Orc 2": (0, 0), "Orc 3": (1, 7), "Orc 4": (19, 4)}
    table = orcs_turn(4, places)
    assert suggested(table) == (
        "First close in, with I. Orc × 3 attack with Maul: 2 on Tank, 1 on Mage. Each goes for whoever is nearest. "
        "Too far to attack this turn: Orc 4."
    )
    close_in(table.session)
    assert len(set(table.state.fight.places.values())) == len(places)
    assert (targets(table), table.session.view.fault) == ({"Orc 1": ["Tank"], "Orc 2": ["Tank"], "Orc 3": ["Mage"]}, "")


def test_members_with_another_weapon_get_the_next_suggestion_and_hidden_ones_the_last():
    places = {"Tank": (4, 0), "Mage": (19, 7), "Orc 1": (3, 0), "Orc 2": (12, 0), "Orc 3": (5, 0)}
    table = orcs_turn(3, places, attacks=[MAUL, BOW], move=0)
    table.do(SetHidden(table.ids("Orc 3"), hidden=True))
    assert "1 more would use another weapon" in suggested(table)
    for name, weapon in (("Orc 1", "Maul"), ("Orc 2", "Bow"), ("Orc 3", "Maul")):
        assert weapon in suggested(table)
        assert list(targets(table)) == [name]
        table.session.confirm(lambda faces: faces[-5])


def test_a_combattimenti_mob_gets_its_aims_and_the_defence_stays_the_targets_usual_one():
    thugs = [example(COMBATTIMENTI, "Thug", name=name) for name in ("Al", "Bo")]
    table = Table(COMBATTIMENTI, example(COMBATTIMENTI, "Tizio", defence="parry"), *thugs)
    table.do(Group(table.ids("Al", "Bo"), "Gang"))
    table.start(1, 19)
    suggested(table)
    best = table.state.game.tactics.player(table.scene).intent(table.scene, table["Al"].id, Memory(), None).action
    attacks = [(each.weapon, each.location, each.defence) for each in table.session.view.actions]
    assert attacks == [(best.weapon, best.location, Defence.PARRY)] * 2


def essentials(action):
    fields = ("by", "weapon", "skill", "location", "aimed_at", "skills_used")
    return [sorted(action.targets), *(getattr(action, each, None) for each in fields)]


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("system", SYSTEMS)
def test_the_samples_can_be_played_by_following_suggestions_alone(system, seed):
    start, roll, followed = samples.sample_session(GAMES[system], TODAY), seeded_roll(seed), 0
    session = Session(History(start))
    if seed:
        session.do(OpenFight(max(start.fights)))
    session.do(StartFight())
    while (scene := session.history.state.scene).is_contested and scene.fight.round < 6:
        if scene.fight.acting is None:
            session.confirm(roll)
            continue
        try:
            session.suggest()
        except InputError:
            session.do(EndTurn())
            continue
        view = session.view
        is_alone = len(rounds.yet_to_act(view.game, scene)) == 1
        if view.action and is_alone and scene[view.by].temperament is Temperament.RUTHLESS:
            memory = Memory(event for entry in session.history.done for event in entry.events)
            intent = view.game.tactics.player(scene).intent(scene, view.by, memory, roll)
            assert essentials(view.action) == essentials(intent.action)
        if view.suggestion.walk:
            close_in(session)
        if session.view.command:
            assert session.view.fault == ""
            done = len(session.history.done)
            session.confirm(roll)
            followed += 1
            assert len(session.history.done) == done + 1
        else:
            session.do(EndTurn())
    assert followed >= 2


def test_the_tactics_are_not_loaded_until_they_are_asked():
    check = (
        "import sys, core.draft.session, core.games.registry as registry; list(registry.GAMES.values());"
        "sys.exit(any(name.endswith('tactics.player') for name in sys.modules))"
    )
    assert subprocess.run([sys.executable, "-c", check], check=False).returncode == 0
