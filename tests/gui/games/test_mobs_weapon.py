"""What a mob's turn starts on."""

from tests.gui.games.test_weapon_row import FRIEND, RIFLE, STAFF, chosen


def test_a_mob_starts_on_what_any_of_its_members_used_last(at_table):
    goblin = {"name": "Goblin", "side": "enemies", "hp": 9, "attacks": [STAFF, RIFLE], "counters": {"Bullets": 9}}
    gm = at_table(FRIEND, initiative=(1, 9), prepare=lambda table: table.add(goblin, 3))
    gm.click_button("Rifle")
    gm.click_card("Friend")
    gm.press("Return")
    assert (gm.view.actor, chosen(gm)) == (gm.combatant("Goblin 2").id, ["Rifle"])
