"""The row of all that someone can attack with: what it starts on, what it leaves out, and that its chips hold still."""

import pytest

from core.session.commands.fights import EndFight, StartFight, opening_the_next_fight
from gui.games.registry import GAME_UIS
from tests.table import COMBATTIMENTI

STAFF = {"name": "Staff", "accuracy": 50, "power": 5}
RIFLE = {"name": "Rifle", "kind": "ranged", "accuracy": 70, "power": 9, "range": [1, 9], "spend": {"Bullets": 1}}
BOLT = {"name": "Bolt", "kind": "magic", "accuracy": 60, "power": 8, "range": [1, 9]}
SKILLS = [
    {"name": "Zap", "uses": 2, "attack": "Bolt"},
    {"name": "Darts", "uses": 2, "volley": 3, "weapon": {"kind": "magic", "accuracy": 60, "range": [1, 9]}},
    {"name": "Focus", "timing": "support", "uses": 2, "modifiers": {"accuracy": 10}},
    {"name": "Mend", "heals": 5},
]
MIREI = {"name": "Mirei", "side": "party", "hp": 900, "counters": {"Bullets": 1}}
MIREI |= {"attacks": [STAFF, RIFLE, BOLT], "skills": SKILLS}
OGRE = {"name": "Ogre", "side": "enemies", "hp": 900}
FRIEND = {"name": "Friend", "side": "party", "hp": 900}


@pytest.fixture
def gm(at_table):
    return at_table(MIREI, FRIEND, OGRE)


def chips(gm, kind="weapon_chips"):
    return getattr(GAME_UIS[gm.view.game.id].composer, kind)(gm.view, gm.table.controller)


def texts(gm, kind="weapon_chips"):
    return [chip.text for chip in chips(gm, kind)]


def chosen(gm):
    return [chip.text for chip in chips(gm) if chip.checked]


def details(gm):
    return GAME_UIS[gm.view.game.id].composer.weapon_details(gm.view)


def next_turn_of(gm, name):
    gm.press("N")
    while gm.state.fight.acting is None or gm.acting != name:
        gm.press("Return" if gm.state.fight.acting is None else "N")


def use(gm, attack, clicks=1):
    if attack:
        gm.click_button(attack)
    for _click in range(clicks):
        gm.click_card("Ogre")
    gm.press("Return")


def test_no_chip_changes_its_text_when_it_is_chosen(gm):
    row, skills = ["Staff", "Rifle", "Zap 2/2", "Darts 2/2", "+"], ["Focus 2/2", "Mend"]
    for name in ("Rifle", "Focus", "Darts"):
        gm.click_button(name)
        gm.click_card("Ogre")
        assert (texts(gm), texts(gm, "skill_chips")) == (row, skills)
    assert details(gm) == "Darts: 1 of 3 placed · hit 60 · power 0 · Focus: +10 accuracy"


@pytest.mark.parametrize(("attack", "clicks"), [("Zap", 1), ("Darts", 3)])
def test_the_next_turn_starts_on_the_spell_or_volley_that_was_used_last(gm, attack, clicks):
    use(gm, attack, clicks)
    gm.press("Esc")
    assert gm.button == "End turn"
    next_turn_of(gm, "Mirei")
    assert chosen(gm) == [f"{attack} 1/2"]
    use(gm, None, clicks)
    assert gm.combatant("Mirei").sheet.skill(attack).left == 0


@pytest.mark.parametrize("button", ["Darts", "Staff"])
def test_one_click_leaves_the_volley_that_was_used_last(gm, button):
    use(gm, "Darts", 3)
    next_turn_of(gm, "Mirei")
    use(gm, button)
    assert (gm.weapon, gm.combatant("Mirei").sheet.skill("Darts").left) == ("Staff", 1)


def test_the_volley_that_was_used_last_places_no_strike_on_a_friend_who_is_picked_for_a_heal(gm):
    use(gm, "Darts", 3)
    next_turn_of(gm, "Mirei")
    gm.click_card("Friend")
    assert (gm.view.action, gm.view.placed) == (None, None)
    gm.click_card("Ogre")
    assert chosen(gm) == ["Darts 1/2"]


def test_what_was_used_last_is_remembered_in_the_next_fight(gm):
    use(gm, "Zap")
    controller = gm.table.controller
    controller.do(EndFight())
    controller.do(opening_the_next_fight(gm.state))
    controller.do(StartFight())
    next_turn_of(gm, "Mirei")
    assert chosen(gm) == ["Zap 1/2"]


def test_an_empty_rifle_stays_chosen_says_so_and_fires_only_if_the_gm_overrules(gm):
    use(gm, "Rifle")
    next_turn_of(gm, "Mirei")
    assert (chosen(gm), gm.message) == (["Rifle"], "Rifle is empty. Pick another attack.")
    entries = len(gm.log)
    use(gm, None)
    assert (len(gm.log), gm.message) == (entries, "Mirei has too little of “Bullets”: 0, and this takes 1.")
    gm.click_button("Overrule cost")
    gm.press("Return")
    assert (len(gm.log), gm.weapon, gm.combatant("Mirei").sheet.counters) == (entries + 1, "Rifle", {"Bullets": 0})


@pytest.mark.parametrize(("attack", "clicks", "then"), [("Zap", 1, "Zap 0/2"), ("Darts", 3, "Staff")])
def test_a_spent_spell_stays_chosen_and_a_spent_volley_gives_way_but_both_say_so(gm, attack, clicks, then):
    for _use in range(2):
        use(gm, None if _use else attack, clicks)
        next_turn_of(gm, "Mirei")
    assert chosen(gm) == [then]
    assert details(gm).startswith(f"{attack} is empty")


@pytest.mark.parametrize("by_key", [False, True])
def test_unarmed_at_0_is_left_out_until_it_is_asked_for(gm, by_key):
    if by_key:
        gm.press("Alt+5")
    else:
        gm.click_button("+", gm.table.attack.weapons)
    assert (texts(gm), chosen(gm)) == (["Staff", "Rifle", "Zap 2/2", "Darts 2/2", "Unarmed"], ["Unarmed"])


def test_a_weapon_that_can_do_nothing_is_shown_if_it_is_the_only_one(at_table):
    assert texts(at_table(FRIEND, OGRE)) == ["Unarmed"]


def test_combattimenti_starts_on_a_weapon_that_can_do_something_and_keeps_its_switches(at_table):
    attacks = [{"name": "Feather"}, {"name": "Club", "coefficient": "0.1", "speed": 6}]
    sheets = ({"name": name, "side": name, "speed": 4, "attacks": attacks} for name in ("party", "enemies"))
    gm = at_table(*sheets, system=COMBATTIMENTI, initiative=(15, 3))
    assert (texts(gm), chosen(gm)) == (["Club", "+"], ["Club"])
    switches = texts(gm, "skill_chips")
    for name in ("Running", "Back turned", "would parry"):
        gm.click_button(name)
    gm.click_card("enemies")
    action = gm.view.action
    assert (action.running, action.back_turned, action.defence, texts(gm, "skill_chips")) == (
        4,
        True,
        "parry",
        switches,
    )


def test_the_chip_for_a_whole_side_names_that_side(at_table):
    gm = at_table(FRIEND, MIREI | {"side": "enemies"}, OGRE, initiative=(1, 9))
    gm.click_button("Darts")
    gm.click_button("All of: Party")
    assert gm.view.placed == {gm.combatant("Friend").id: 1}
