"""What becomes of the draft as the session changes under it."""

import pytest

from core.base.errors import InputError
from core.dice.random_dice import seeded_roll
from core.draft import correcting, transitions
from core.draft.model import Idle
from core.draft.view import NextStep
from core.games.fanatic_blood.actions import Aim, AttackAction, ChangeHitPoints, UseSkill, skill_modifier
from core.session.commands.combatants import RemoveCombatants
from core.session.commands.fights import OpenFight, PauseFight, PrepareFight, StartFight
from core.session.commands.notes import WriteNote
from core.session.commands.turns import GiveStatus, GiveTurn
from tests.table import FANATIC_BLOOD, Table, example


def in_hand(table):
    view = table.session.view
    if not view.takes_dice:
        return None
    names = [view.scene[who].name for who in (view.by, *view.action.targets)] if view.action else []
    return *names, [face for _ask, face in view.progress.answered]


@pytest.fixture
def table():
    """The knight has a 45 in hand against the bandit."""
    table = Table(FANATIC_BLOOD, *(example(FANATIC_BLOOD, name) for name in ("Knight", "Mage", "Bandit"))).start(9, 1)
    table.attack("Bandit", "Spear", "Mage", 90)
    table.session.change_draft(transitions.pick, table["Bandit"].id)
    table.type("45")
    return table


def give_the_turn_and_have_it_back(table):
    table.session.change_draft(transitions.pick, table["Mage"].id)
    table.do(GiveTurn(table["Mage"].id))
    assert in_hand(table) is None
    table.end_turns()


def look_at_another_fight(table):
    here = table.state.current
    for command in (PrepareFight(), OpenFight(here), StartFight()):
        assert isinstance(command, PrepareFight) or in_hand(table) is None
        table.do(command)


def pause(table):
    table.do(PauseFight())
    table.do(StartFight())


def amend(table):
    table.session.change_draft(correcting.begin_amending, table.history.done[-1].number)
    assert in_hand(table) == ("Bandit", "Mage", [90])
    table.type("95")
    for _step in ("amend", "go on"):
        table.session.confirm(seeded_roll(0))


def poison(table):
    table.session.change_draft(transitions.pick, table["Mage"].id)
    table.session.do_or_roll(GiveStatus(table.ids("Mage"), table.state.game.status_type(name="Poison", strength=2)))
    assert in_hand(table) == ([],)
    for _step in ("roll", "go on"):
        table.session.confirm(seeded_roll(0))


def heal_an_ally(table):
    table.session.change_draft(transitions.pick, table["Mage"].id)
    table.act(ChangeHitPoints.as_typed(table.ids("Mage"), "+3"))


def undo_into_the_last_round_and_redo(table):
    steps = len(table.history.done) - 3
    for travel in [table.session.undo] * steps + [table.session.redo] * steps:
        travel()


def think_better_of_acting_out_of_turn(table):
    table.session.change_draft(transitions.act_out_of_turn, table["Mage"].id)
    table.session.change_draft(transitions.abandon)


def note_and_undo(table):
    table.do(WriteNote("A note"))
    table.session.undo()


@pytest.mark.parametrize(
    "interruption",
    [
        give_the_turn_and_have_it_back,
        look_at_another_fight,
        pause,
        amend,
        poison,
        heal_an_ally,
        undo_into_the_last_round_and_redo,
        think_better_of_acting_out_of_turn,
        note_and_undo,
    ],
)
def test_the_attack_in_hand_outlasts(table, interruption):
    interruption(table)
    assert in_hand(table) == ("Knight", "Bandit", [45])


def test_the_end_of_its_turn_drops_it_for_good(table):
    table.end_turns()
    table.do(GiveTurn(table["Knight"].id))
    assert table.session.draft.mode == Idle()


def test_a_status_that_awaits_its_die_outlasts_the_round(table):
    poison = GiveStatus(table.ids("Mage"), table.state.game.status_type(name="Poison", strength=2))
    table.session.do_or_roll(poison)
    table.end_turns(3)
    assert (table.state.fight.round, table.session.view.command) == (2, poison)


def test_it_waits_for_a_new_target_when_its_own_is_removed(table):
    table.do(RemoveCombatants(table.ids("Bandit")))
    assert table.session.view.next_step is NextStep.PICK_TARGET
    table.session.change_draft(transitions.pick, table["Mage"].id)
    assert in_hand(table) == ("Knight", "Mage", [45])


def test_a_choice_after_picking_another_target_takes_the_dice_along(table):
    table.add(example(FANATIC_BLOOD, "Goblin"))
    table.session.change_draft(transitions.pick, table["Goblin"].id)
    table.session.change_draft(transitions.choose, table.session.view.setup.choices)
    table.act(ChangeHitPoints.as_typed(table.ids("Goblin"), "-1"))
    assert in_hand(table) == ("Knight", "Goblin", [45])


def test_choices_outlast_a_skill_that_does_not_take_the_turn():
    table = Table(FANATIC_BLOOD, example(FANATIC_BLOOD, "Priest"), example(FANATIC_BLOOD, "Bandit")).start(9, 1)
    priest = table["Priest"]
    table.session.change_draft(transitions.pick, table["Bandit"].id)
    table.session.change_draft(transitions.choose, table.state.game.choices_type(location="head"))
    table.act(UseSkill(by=priest.id, skill=priest.sheet.skill("Ward").id, on=(priest.id,)))
    assert (in_hand(table), table.session.view.action.location) == (("Priest", "Bandit", []), "head")


def test_strikes_on_someone_whose_arrival_is_undone_do_not_pass_to_the_next_arrival(table):
    table.do(GiveTurn(table["Mage"].id))
    table.add(example(FANATIC_BLOOD, "Goblin"))
    missiles = table["Mage"].sheet.skill("Six missiles")
    table.session.change_draft(transitions.choose, table.state.game.choices_type(skill=missiles.id))
    table.session.change_draft(transitions.place, table["Goblin"].id, 1)
    table.session.undo()
    table.add(example(FANATIC_BLOOD, "Priest"))
    assert table.session.view.placed == {}


def test_undoing_an_amendment_closes_one_that_was_opened_on_it(table):
    attack = table.history.done[-1]
    table.amend(attack, 95)
    table.session.change_draft(correcting.begin_amending, attack.number)
    table.session.undo()
    assert in_hand(table) == ("Knight", "Bandit", [45])


def test_a_volleys_dice_stay_with_their_targets_as_strikes_are_taken_off(table):
    table.do(GiveTurn(table["Mage"].id))
    session, missiles = table.session, table["Mage"].sheet.skill("Six missiles")
    session.change_draft(transitions.choose, table.state.game.choices_type(skill=missiles.id))
    for name in ("Knight", "Bandit"):
        session.change_draft(transitions.place, table[name].id, 1)
    table.type("9180")
    session.change_draft(transitions.place, table["Knight"].id, -1)
    assert in_hand(table) == ("Mage", "Bandit", [80])


def test_the_rules_and_not_only_the_window_limit_a_volley(table):
    mage = table["Mage"]
    skill = mage.sheet.skill("Six missiles")
    aims, modifiers = (Aim(table["Bandit"].id, 7),), (skill_modifier(mage.id, skill),)
    with pytest.raises(InputError, match="only 6 strikes"):
        table.act(AttackAction(by=mage.id, weapon=skill.weapon.id, aims=aims, volley=True, modifiers=modifiers))
