"""What the table could not see makes no difference to the players' screen, their posts or their summary."""

import re
from itertools import count
from typing import NamedTuple

import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.base.codec import Picture
from core.dice.random_dice import seeded_roll
from core.games.fanatic_blood.actions import UseSkill
from core.games.fanatic_blood.status import Status
from core.model.figures import built_in_figures
from core.narration.carrying_over import carried_over
from core.narration.knowledge import names_that_differ
from core.narration.players_history import PlayersHistory
from core.narration.players_screen import player_screen
from core.narration.post import Extent, post
from core.report.build import build_report
from core.report.plain import as_plain_text
from core.session import rounds
from core.session.commands.combatants import RemoveCombatants, SetAlias, SetHidden, SetPortrait
from core.session.commands.fights import (
    EndFight,
    OpenFight,
    PauseFight,
    PrepareFight,
    RenameFight,
    StartFight,
)
from core.session.commands.notes import WriteNote
from core.session.commands.setup import RenameSession
from core.session.commands.turns import Act, EndTurn, GiveStatus, GiveTurn, RollForRound
from core.session.history import History
from core.storage.session_file import read_session
from tests.core.storage.test_kept_files import KEPT
from tests.table import COMBATTIMENTI, FANATIC_BLOOD, SYSTEMS, TODAY, Table, example

PUNCH = {"name": "Punch", "kind": "unarmed", "coefficient": "0.01", "speed": 12}
# Nobody falls or is badly hurt, and a hit always hurts, since the table would see any of these.
SHEETS = {
    FANATIC_BLOOD: lambda hardness: {
        "hp": 900 + 50 * hardness,
        "armour": dict.fromkeys(("head", "torso", "arm", "leg"), hardness),
        "evade": 30,
        "attacks": [{"name": "Punch", "accuracy": 70, "power": 20}],
    },
    COMBATTIMENTI: lambda hardness: {
        "skills": {"unarmed": 30},
        "resistance": {"left_leg": 1000 + 100 * hardness},
        "attacks": [PUNCH | {"skill": "unarmed"}],
    },
}
AIMS = {FANATIC_BLOOD: {}, COMBATTIMENTI: {"location": "left_leg"}}
MISS = {FANATIC_BLOOD: (90,), COMBATTIMENTI: (1, 20)}


class Secrets(NamedTuple):
    hardness: int = 0
    note: str = ""
    # The name and number of those who are hidden from the start.
    lurker: str = "Spy"
    lurkers: int = 0
    # Someone is added in mid-fight, and then hidden and renamed.
    slip: bool = False
    # The real name of the one whom the players know as the ogre.
    disguised: str = "The miller"


class Evening:
    def __init__(self, system, secrets):
        self.system, self.secrets, self.table = system, secrets, Table(system)
        table = self.table
        self.hero = self.add("Hero", 0, side="party")[0]
        self.lurkers = self.add(secrets.lurker, 1, secrets.lurkers, hidden=True) if secrets.lurkers else ()
        self.enemies = [*self.add("Goblin", secrets.hardness), *self.add_the_ogre()]
        if secrets.note:
            table.do(WriteNote(secrets.note))
        table.do(StartFight())
        self.roll_for_the_round()

    def add(self, name, hardness, copies=1, *, hidden=False, **more):
        fields = {"name": name, "side": "enemies", **SHEETS[self.system](hardness), **more}
        return self.table.add(fields, copies, hidden=hidden).events[0].involved

    def add_the_ogre(self):
        who = self.add(self.secrets.disguised, self.secrets.hardness, alias="Ogre", figure="woman")
        self.table.do(SetPortrait(who, Picture(f"{self.secrets.disguised}’s face")))
        return who

    def roll_for_the_round(self):
        # Each combatant has a die in Combattimenti, and each side in Fanatic Blood, where a tie is rolled again.
        faces = count(3, int(self.system == FANATIC_BLOOD))
        if rounds.awaits_dice(self.table.state.game, self.table.scene):
            self.table.session.do(RollForRound(), roll=lambda _faces: next(faces))

    def attack(self, by, target):
        scene = self.table.scene
        return Act(self.table.action(scene[by].name, "Punch", scene[target].name, **AIMS[self.system]))

    def in_secret(self):
        table = self.table
        if self.lurkers:
            table.do(GiveTurn(self.lurkers[0]))
            table.do(self.attack(self.lurkers[0], self.hero), *MISS[self.system])
            table.do(WriteNote("It waits", self.lurkers[:1], private=False))
        if self.secrets.note:
            table.do(WriteNote(self.secrets.note))
        if self.secrets.slip:
            (who,) = self.add("Assassin", 2)
            table.do(SetHidden((who,), hidden=True))
            table.edit(table.scene[who].name, name=f"Shadow {who}")

    def play(self, kind, seed):
        table, enemy = self.table, self.enemies[seed % 2]
        if kind == "secret":
            self.in_secret()
        elif kind == "round":
            number = table.state.fight.round
            while table.state.fight.round == number:
                table.do(EndTurn())
            self.roll_for_the_round()
        else:
            by, target = (self.hero, enemy) if kind == "strike" else (enemy, self.hero)
            table.session.do(self.attack(by, target), roll=seeded_roll(seed))
        if table.state.fight.acting != self.hero:
            table.do(GiveTurn(self.hero))

    def told(self):
        history = self.table.history
        report = build_report(history, "en", players=True, with_log=True)
        whole_fight = post(PlayersHistory(history), len(history.done) - 1, 0, Extent.FIGHT)
        return player_screen(PlayersHistory(history)), whole_fight, report


any_secrets = st.builds(
    Secrets,
    st.integers(0, 5),
    st.sampled_from(["", "The ogre is the mayor"]),
    st.sampled_from(["Spy", "Goblin", "Ogre"]),
    st.integers(0, 3),
    st.booleans(),
    st.sampled_from(["The mayor", "Goblin"]),
)
steps = st.lists(st.tuples(st.sampled_from(["strike", "be struck", "secret", "round"]), st.integers(0, 99)), max_size=8)


@pytest.mark.parametrize("system", SYSTEMS)
@given(any_secrets, steps)
def test_the_players_are_told_the_same_whatever_the_secrets(system, secrets, steps):
    plain, secretive = Evening(system, Secrets()), Evening(system, secrets)
    for step in [("strike", 1), *steps]:
        plain.play(*step)
        secretive.play(*step)
        assert secretive.told() == plain.told()
    for each in (plain, secretive):
        each.table.do(EndFight())
    assert secretive.told() == plain.told()
    assert "Hero" in plain.told()[1]


def test_the_gm_is_told_what_the_players_call_a_copy_whose_fellows_are_hidden():
    table = Table(FANATIC_BLOOD, example(FANATIC_BLOOD, "Knight"))
    table.add(example(FANATIC_BLOOD, "Goblin"), 3, hidden=True)
    table.add(example(FANATIC_BLOOD, "Goblin"))
    table.start(9, 1)
    assert names_that_differ(table.history) == {table["Goblin 4"].id: "Goblin"}
    table.do(SetHidden(table.ids("Goblin 1"), hidden=False))
    assert names_that_differ(table.history) == dict(
        zip(table.ids("Goblin 4", "Goblin 1"), ("Goblin 1", "Goblin 2"), strict=True)
    )


def test_a_hit_from_someone_hidden_is_felt_and_names_nobody():
    table = Table(FANATIC_BLOOD, example(FANATIC_BLOOD, "Mage"), example(FANATIC_BLOOD, "Goblin"))
    table.add(example(FANATIC_BLOOD, "Dire wolf"), hidden=True)
    table.start(9, 1).attack("Dire wolf", "Bite", "Mage", 45, 90)
    verdict, lost = player_screen(PlayersHistory(table.history)).verdict, 32 - table["Mage"].sheet.hp_left
    assert (verdict.headline, verdict.sentences[:2]) == (
        "Out of nowhere",
        ["Something strikes out of nowhere.", f"Mage takes {lost} damage to the torso."],
    )


def test_a_note_is_private_unless_the_gm_shares_it():
    table = Table(FANATIC_BLOOD, example(FANATIC_BLOOD, "Mage"), example(FANATIC_BLOOD, "Goblin")).start(9, 1)
    table.do(WriteNote("The bridge creaks", private=False))
    table.do(WriteNote("It will fall"))
    table.do(EndFight())
    table.do(WriteNote("The mayor paid them"))
    assert [each in all_that_is_told(table) for each in ("creaks", "will fall", "mayor")] == [True, False, False]


@pytest.mark.parametrize("system", SYSTEMS)
def test_the_notes_that_release_1_7_0_shared_are_still_shared_and_no_others(system):
    text = as_plain_text(build_report(read_session(KEPT / f"{system}-6a.kyusho"), "en", players=True))
    notes = re.findall("Written in preparation|Kept from the players|Shared[ ,][a-z ]*[a-z]", text)
    assert notes == ["Shared during the fight", "Shared, about a character", "Shared after the fight"]


def test_the_fall_of_the_last_enemy_in_view_does_not_show_whether_one_is_hidden():
    def told(*, lurking):
        table = Table(FANATIC_BLOOD, example(FANATIC_BLOOD, "Knight"), example(FANATIC_BLOOD, "Goblin"))
        if lurking:
            table.add(example(FANATIC_BLOOD, "Dire wolf"), hidden=True)
        table.start(9, 1).attack("Knight", "Longsword", "Goblin", 55)
        return player_screen(PlayersHistory(table.history)).verdict

    assert told(lurking=True) == told(lurking=False)
    assert told(lurking=True).announcements == ["Goblin goes down."]


def test_a_status_from_someone_hidden_is_felt_too():
    table = Table(FANATIC_BLOOD, example(FANATIC_BLOOD, "Mage"), example(FANATIC_BLOOD, "Goblin"))
    venom = {"do": "status", "status": {"name": "Poison", "rounds": 2}}
    fangs = {"name": "Fangs", "accuracy": 70, "power": 9, "effects": [venom]}
    table.add({"name": "Snake", "hp": 9, "attacks": [fangs]}, hidden=True)
    table.start(9, 1).attack("Snake", "Fangs", "Mage", 55)
    told = player_screen(PlayersHistory(table.history)).verdict.text
    assert ("is now affected by “Poison”." in told, "Snake" in told) == (True, False)
    assert "critical" not in told


def test_an_enemys_status_shows_only_if_it_came_in_view():
    table = Table(FANATIC_BLOOD, example(FANATIC_BLOOD, "Mage"), example(FANATIC_BLOOD, "Goblin"))
    table.do(GiveStatus(table.ids("Goblin"), Status(name="Possessed")))
    table.start(9, 1).do(GiveStatus(table.ids("Goblin"), Status(name="Burning")))
    assert player_screen(PlayersHistory(table.history)).cards[-1].statuses == ["Burning"]


def test_the_hardest_blow_taken_may_have_come_from_someone_hidden():
    table = Table(FANATIC_BLOOD, example(FANATIC_BLOOD, "Mage"), example(FANATIC_BLOOD, "Goblin"))
    table.add(example(FANATIC_BLOOD, "Dire wolf"), hidden=True)
    table.start(9, 1).attack("Goblin", "Knife", "Mage", 45, 90)
    table.attack("Dire wolf", "Bite", "Mage", 45, 90)
    text = as_plain_text(build_report(table.history, "en", players=True))
    assert re.search("The hardest blow taken +22 damage +Something strikes out of nowhere", text)
    assert "wolf" not in text


def told_of_the_fight(table):
    return post(PlayersHistory(table.history), len(table.history.done) - 1, 0, Extent.FIGHT)


def test_an_alias_that_is_given_late_holds_from_the_start_and_unmasking_only_from_then():
    table = Table(FANATIC_BLOOD, example(FANATIC_BLOOD, "Knight"), example(FANATIC_BLOOD, "Ogre", name="Mayor"))
    table.do(SetPortrait(table.ids("Mayor"), Picture("his face")))
    table.start(9, 1).attack("Knight", "Longsword", "Mayor", 99)
    table.do(SetAlias(table.ids("Mayor"), "Hooded figure"))
    card = player_screen(PlayersHistory(table.history)).cards[1]
    assert (card.name, card.appearance.portrait, card.appearance.name) == ("Hooded figure", None, "Hooded figure")
    assert "Mayor" not in told_of_the_fight(table)
    assert names_that_differ(table.history) == {table["Mayor"].id: "Hooded figure"}

    table.do(SetAlias(table.ids("Mayor"), None))
    table.attack("Knight", "Longsword", "Mayor", 98)
    card = player_screen(PlayersHistory(table.history)).cards[1]
    assert (card.name, card.appearance.portrait) == ("Mayor", "his face")
    before, after = told_of_the_fight(table).split("Hooded figure turns out to be Mayor.")
    assert ("Hooded figure" in before, "Mayor" in before, "Hooded figure" in after) == (True, False, False)


@pytest.mark.parametrize("disguised", ["Bandit 1", "Bandit 2"])
def test_a_copys_number_does_not_give_away_the_one_with_an_alias(disguised):
    table = Table(FANATIC_BLOOD, example(FANATIC_BLOOD, "Knight"))
    table.add(example(FANATIC_BLOOD, "Bandit"), 2)
    table.do(SetAlias(table.ids(disguised), "Stray horse"))
    cards = player_screen(PlayersHistory(table.start(9, 1).history)).cards
    assert sorted(each.name for each in cards) == ["Bandit", "Knight", "Stray horse"]


def test_the_first_in_view_seems_to_act_while_someone_hidden_opens_the_round():
    table = Table(COMBATTIMENTI, example(COMBATTIMENTI, "Tizio"))
    table.add(example(COMBATTIMENTI, "Troll"), hidden=True)
    table.add(example(COMBATTIMENTI, "Thug"))
    assert table.start(1, 20, 12).acting == "Troll"
    assert player_screen(PlayersHistory(table.history)).acting == "Thug"


def test_those_who_share_an_alias_are_told_apart_by_numbers():
    enemies = (example(FANATIC_BLOOD, each, alias="Shadow") for each in ("Ogre", "Bandit"))
    table = Table(FANATIC_BLOOD, example(FANATIC_BLOOD, "Knight"), *enemies).start(9, 1)
    assert [each.name for each in player_screen(PlayersHistory(table.history)).cards] == [
        "Knight",
        "Shadow 1",
        "Shadow 2",
    ]


@pytest.mark.parametrize(
    ("creature", "alias", "figure"),
    [
        ("Dragon", "Old beggar", "man"),
        ("Cave spider", "Shadow", "man"),
        ("Goblin", "Shadow", "man"),
        ("Dire wolf", "Stray horse", "horse"),
    ],
)
def test_an_alias_is_not_given_away_by_the_figure(creature, alias, figure):
    table = Table(
        FANATIC_BLOOD, example(FANATIC_BLOOD, "Knight"), example(FANATIC_BLOOD, creature, alias=alias, skills=[])
    )
    table.start(9, 1).attack("Knight", "Longsword", creature, 99)
    screen = player_screen(PlayersHistory(table.history))
    drawn = {each.appearance.figure for each in (screen.cards[1], screen.struck)}
    assert drawn == {built_in_figures().get(figure)}


def all_that_is_told(table):
    """Return the words of the players' screen, of the whole fight's post and of their summary."""
    screen, report = (
        player_screen(PlayersHistory(table.history)),
        build_report(table.history, "en", players=True, with_log=True),
    )
    cards = [(each.name, each.side, each.statuses) for each in screen.cards]
    return "\n".join(
        map(
            str, [screen.title, screen.verdict, cards, told_of_the_fight(table), as_plain_text(report), report.csv_rows]
        )
    )


def knight_against(creature, *, hidden=False, **changes):
    table = Table(FANATIC_BLOOD, example(FANATIC_BLOOD, "Knight"))
    table.add(example(FANATIC_BLOOD, creature, **changes), hidden=hidden)
    return table


def end_the_round(table):
    number = table.state.fight.round
    while table.state.fight.round == number:
        table.end_turns()


def test_a_status_that_was_given_in_preparation_does_its_work_unnamed_and_only_a_fall_is_told():
    table = knight_against("Bandit")
    table.inflict("Bandit", status="Vampire regeneration", damage=-3)
    table.inflict("Bandit", status="Wasting curse", damage=99)
    end_the_round(table.start(9, 1))
    assert not re.search("regeneration|curse|healing", all_that_is_told(table))
    assert player_screen(PlayersHistory(table.history)).verdict.text == "Bandit goes down."


@pytest.mark.parametrize("system", SYSTEMS)
@pytest.mark.parametrize("when", ["prepared", "hidden", "paused"])
def test_the_end_of_a_status_that_the_players_never_saw_given_is_not_told(system, when):
    table = Table(system, {"name": "Hero", **SHEETS[system](0)})
    table.add({"name": "Assassin", "side": "enemies", **SHEETS[system](0)}, hidden=when == "hidden")
    if when != "prepared":
        table.do(StartFight())
    if when == "paused":
        table.do(PauseFight())
    table.inflict("Assassin", status="Secret oath", rounds=1)
    table.do(SetHidden(table.ids("Assassin"), hidden=False) if when == "hidden" else StartFight())
    table.session.do(RollForRound(), roll=seeded_roll(1))
    table.inflict("Assassin", status="Burning", rounds=1)
    end_the_round(table)
    told = all_that_is_told(table)
    assert ("oath" in told, "Assassin is no longer affected by “Burning”." in told) == (False, True)


def test_a_status_that_an_amendment_brings_back_is_known_as_it_was_before():
    purge = {"name": "Purge", "weapon": {"accuracy": 70, "power": 1}, "effects": [{"do": "cure"}]}
    table = Table(FANATIC_BLOOD, {"name": "Knight", "hp": 9, "skills": [purge]}, example(FANATIC_BLOOD, "Bandit"))
    table.inflict("Bandit", 99, status="Secret oath", strength=1)
    table.start(9, 1).inflict("Bandit", 99, status="Burning", strength=1)
    request = {"type": "attack", "by": "Knight", "skills": ["Purge"], "target": "Bandit"}
    attack = table.act(table.state.game.read_request(table.scene, request)[0], 55)
    assert table.statuses("Bandit") == {}
    table.amend(attack, 98)
    assert player_screen(PlayersHistory(table.history)).cards[1].statuses == ["Burning"]
    assert ("Secret oath" in table.statuses("Bandit"), "oath" in all_that_is_told(table)) == (True, False)


def test_the_side_of_someone_with_an_alias_has_a_neutral_name_until_they_are_unmasked():
    table = knight_against("Bandit", side="Mayor’s cult", alias="Hooded figure").start(1, 9)
    told = all_that_is_told(table)
    assert ("cult" in told, "The side “Strangers” goes first." in told) == (False, True)
    table.do(SetAlias(table.ids("Bandit"), None))
    assert "The side “Mayor’s cult” goes first." in all_that_is_told(table)


def test_an_alias_hides_weapons_skills_and_the_places_that_its_figure_lacks():
    roar = {"name": "Dragon’s roar", "modifiers": {"accuracy": -10}, "rounds": 2}
    table = knight_against("Dragon", alias="Old beggar", skills=[roar]).start(9, 1)
    table.attack("Dragon", "Claws", "Knight", 45, 99, strikes=1)
    table.act(UseSkill(by=table["Dragon"].id, skill=table["Dragon"].sheet.skills[0].id, on=table.ids("Knight")))
    table.attack("Knight", "Longsword", "Dragon", 55, location="tail")
    table.attack("Knight", "Longsword", "Dragon", 55, location="head")
    told = all_that_is_told(table)
    assert not re.search("Claws|Dragon|roar|tail", told, re.IGNORECASE)
    for sentence in (
        "Old beggar attacks and",
        "Old beggar uses a skill on Knight, who",
        "to the body",
        "to the head",
    ):
        assert sentence in told
    assert player_screen(PlayersHistory(table.history)).cards[0].statuses == ["Unknown condition"]


@pytest.mark.parametrize("secret", [{"hidden": True}, {"alias": "Old beggar"}])
def test_the_titles_of_a_fight_and_a_session_wait_until_the_players_know_the_name(secret):
    table = Table(FANATIC_BLOOD, example(FANATIC_BLOOD, "Knight"))
    table.do(RenameFight(table.do(PrepareFight()).fight_id, "Lair of the Ash Wyrm"))
    table.do(RenameSession("The wyrm wakes"))
    table.add(
        example(FANATIC_BLOOD, "Dragon", name="Ash Wyrm", skills=[], alias=secret.get("alias")),
        hidden="hidden" in secret,
    )
    table.start(9, 1)
    assert ("yrm" in all_that_is_told(table), told_of_the_fight(table).splitlines()[0]) == (False, "Fight 2")
    table.do(
        SetHidden(table.ids("Ash Wyrm"), hidden=False) if "hidden" in secret else SetAlias(table.ids("Ash Wyrm"), None)
    )
    assert told_of_the_fight(table).splitlines()[0] == "Lair of the Ash Wyrm"
    assert player_screen(PlayersHistory(table.history)).title == "The wyrm wakes"


def test_a_characters_attack_on_someone_hidden_is_told_and_counted_against_something_unseen():
    table = knight_against("Ogre", hidden=True).start(9, 1)
    table.attack("Knight", "Longsword", "Ogre", 45, 90)
    table.attack("Knight", "Longsword", "Ogre", 98)
    table.attack("Knight", "Longsword", "Ogre", 44)
    assert "Ogre" not in all_that_is_told(table)
    table.do(SetHidden(table.ids("Ogre"), hidden=False))
    told = all_that_is_told(table)
    assert re.search(
        r"Knight attacks something unseen with a longsword and scores a hit\.\n\(Knight: attack 45 ≤ \d+\)", told
    )
    assert ("Knight attacks something unseen with a longsword, but hits nothing." in told, "2 of 3" in told) == (
        True,
        True,
    )
    assert "Knight attacks something unseen with a longsword and scores a critical hit." in told


def test_a_parry_of_a_blow_from_someone_hidden_is_told():
    table = knight_against("Ogre", hidden=True).start(9, 1)
    table.attack("Ogre", "Club", "Knight", 45, 40)
    assert "Knight parries, but takes" in told_of_the_fight(table)


def test_a_status_stays_secret_on_someone_with_an_alias_or_where_the_gm_says_so():
    table = knight_against("Bandit", alias="Abbot")
    table.add(example(FANATIC_BLOOD, "Ogre"))
    table.start(9, 1).inflict("Bandit", status="Dragon blood", damage=-3)
    table.inflict("Ogre", 99, status="Slow venom", damage=2, strength=1, secret=True)
    end_the_round(table)
    table.roll(99)
    assert not re.search("blood|venom", all_that_is_told(table))


def test_a_shared_note_is_on_the_players_screen():
    table = knight_against("Ogre").start(9, 1)
    table.do(WriteNote("The bell tolls", private=False))
    table.do(WriteNote("For the ogre"))
    assert player_screen(PlayersHistory(table.history)).verdict.text == "The bell tolls"


def test_someone_who_is_added_while_the_fight_is_paused_is_seen_once_it_goes_on():
    table = knight_against("Goblin").start(9, 1)
    table.do(PauseFight())
    table.add(example(FANATIC_BLOOD, "Ogre"))
    assert "Ogre" not in all_that_is_told(table)
    table.do(StartFight())
    assert [each.name for each in player_screen(PlayersHistory(table.history)).cards] == ["Knight", "Goblin", "Ogre"]


@pytest.mark.parametrize("paused", [False, True])
def test_in_a_fight_that_came_along_from_last_session_the_players_know_what_they_knew(paused):
    table = knight_against("Goblin", hidden=True)
    table.do(RenameFight(1, "Lair of the Ash Wyrm"))
    table.add(example(FANATIC_BLOOD, "Goblin"))
    table.add(example(FANATIC_BLOOD, "Ogre"), hidden=True)
    fear = {"name": "Dragon fear", "effects": [{"do": "status", "status": {"name": "Dragon fear"}}]}
    table.add(example(FANATIC_BLOOD, "Dragon", name="Ash Wyrm", alias="Old beggar", skills=[fear]))
    table.inflict("Goblin 2", status="Possessed")
    table.start(9, 1).inflict("Goblin 2", status="Burning")
    table.do(SetHidden(table.ids("Goblin"), hidden=False))
    table.act(UseSkill(by=table["Ash Wyrm"].id, skill=table["Ash Wyrm"].sheet.skills[0].id, on=table.ids("Knight")))
    table.do(RemoveCombatants(table.ids("Ash Wyrm", "Ogre")))
    if paused:
        table.do(PauseFight())
        table.add(example(FANATIC_BLOOD, "Bandit"))
    before = player_screen(PlayersHistory(table.history))
    told = PlayersHistory(History(carried_over(table.history, TODAY, rested=False)))
    assert [(each.name, each.statuses) for each in before.cards] == [
        ("Knight", ["Unknown condition"]),
        ("Goblin 2", []),
        ("Goblin 1", ["Burning"]),
    ]
    assert (player_screen(told).cards, player_screen(told).acting, told.fight_name(1)) == (
        before.cards,
        before.acting,
        "Fight 1",
    )


def test_a_fights_title_does_not_name_someone_of_a_later_fight():
    table = knight_against("Goblin")
    table.do(RenameFight(1, "Gate of the Ash Wyrm"))
    table.do(PrepareFight())
    table.add(example(FANATIC_BLOOD, "Dragon", name="Ash Wyrm", skills=[]))
    table.do(OpenFight(1))
    assert "Wyrm" not in all_that_is_told(table.start(9, 1))


def test_a_members_change_of_sides_is_secret_until_the_fight_starts():
    table = Table(FANATIC_BLOOD, example(FANATIC_BLOOD, "Knight"), example(FANATIC_BLOOD, "Mage"))
    table.do(PrepareFight())
    before = player_screen(PlayersHistory(table.history))
    table.edit("Mage", side="enemies", name="Lich King", hp=300, alias="Mage")
    table.inflict("Lich King", status="Dominated")
    assert player_screen(PlayersHistory(table.history)) == before
    table.do(StartFight())
    card = player_screen(PlayersHistory(table.history)).cards[1]
    assert (card.name, card.side, card.look, card.statuses) == ("Mage", "enemies", "unhurt", [])
    assert not re.search("Lich|300|Dominated", all_that_is_told(table))
