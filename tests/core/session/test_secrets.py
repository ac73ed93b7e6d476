"""What the table could not see makes no difference to the players' screen, their posts or their summary."""

import re
from itertools import count
from typing import NamedTuple

import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.codec import Picture
from core.figures import built_in_figures
from core.games.fanatic_blood.status import Status
from core.random_dice import seeded_roll
from core.report.build import build_report
from core.report.plain import as_plain_text
from core.session import rounds
from core.session.audience import Audience, names_that_differ
from core.session.commands.combatants import SetAlias, SetHidden, SetPortrait
from core.session.commands.fights import EndFight, StartFight
from core.session.commands.notes import WriteNote
from core.session.commands.turns import EndTurn, GiveStatus, GiveTurn, RollForRound, act
from core.session.history import EventPlace
from core.session.players import player_screen
from core.session.post import Extent, post
from tests.table import COMBATTIMENTI, FANATIC_BLOOD, SYSTEMS, Table, example

PUNCH = {"name": "Punch", "kind": "unarmed", "coefficient": "0.01", "speed": 12}
# Nobody falls, and a hit always hurts, since the table would see either.
SHEETS = {
    FANATIC_BLOOD: lambda hardness: {
        "hp": 900 + 50 * hardness,
        "armour": dict.fromkeys(("head", "torso", "arm", "leg"), hardness),
        "evade": 30,
        "attacks": [{"name": "Punch", "accuracy": 70, "power": 20}],
    },
    COMBATTIMENTI: lambda hardness: {
        "skills": {"unarmed": 30},
        "resistance": {"left_leg": 100 + 10 * hardness},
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
    disguised: str = ""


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
        if not self.secrets.disguised:
            return self.add("Ogre", self.secrets.hardness)
        who = self.add(self.secrets.disguised, self.secrets.hardness, alias="Ogre", figure="woman")
        self.table.do(SetPortrait(who, Picture("her face")))
        return who

    def roll_for_the_round(self):
        # Each combatant has a die in Combattimenti, and each side in Fanatic Blood, where a tie is rolled again.
        faces = count(3, int(self.system == FANATIC_BLOOD))
        if rounds.awaits_dice(self.table.state.game, self.table.scene):
            self.table.session.do(RollForRound(), roll=lambda _faces: next(faces))

    def attack(self, by, target):
        scene = self.table.scene
        return act(self.table.action(scene[by].name, "Punch", scene[target].name, **AIMS[self.system]))

    def in_secret(self, seed):
        table = self.table
        if self.lurkers:
            table.do(GiveTurn(self.lurkers[0]))
            table.do(self.attack(self.lurkers[0], self.hero), *MISS[self.system])
            table.session.do(self.attack(self.hero, self.lurkers[-1]), roll=seeded_roll(seed))
            table.do(WriteNote("It waits", self.lurkers[:1]))
        if self.secrets.note:
            table.do(WriteNote(self.secrets.note, private=True))
        if self.secrets.slip:
            (who,) = self.add("Assassin", 2)
            table.do(SetHidden((who,), hidden=True))
            table.edit(table.scene[who].name, name=f"Shadow {who}")

    def play(self, kind, seed):
        table, enemy = self.table, self.enemies[seed % 2]
        if kind == "secret":
            self.in_secret(seed)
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
        whole_fight = post(Audience(history, players=True), EventPlace(len(history.done) - 1), Extent.FIGHT)
        return player_screen(history), whole_fight, report


any_secrets = st.builds(
    Secrets,
    st.integers(0, 5),
    st.sampled_from(["", "The ogre is the mayor"]),
    st.sampled_from(["Spy", "Goblin", "Ogre"]),
    st.integers(0, 3),
    st.booleans(),
    st.sampled_from(["", "The mayor", "Goblin"]),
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
    verdict, lost = player_screen(table.history).verdict, 32 - table["Mage"].sheet.hp_left
    assert (verdict.headline, verdict.sentences[:2]) == (
        "Out of nowhere",
        ["Something strikes out of nowhere.", f"Mage takes a hit to the torso, for {lost} damage."],
    )


def test_a_note_written_during_the_fight_is_the_players_too():
    table = Table(FANATIC_BLOOD, example(FANATIC_BLOOD, "Mage"), example(FANATIC_BLOOD, "Goblin")).start(9, 1)
    table.do(WriteNote("The bridge creaks"))
    assert "The bridge creaks" in as_plain_text(build_report(table.history, "en", players=True))


def test_the_fall_of_the_last_enemy_in_view_does_not_show_whether_one_is_hidden():
    def told(*, lurking):
        table = Table(FANATIC_BLOOD, example(FANATIC_BLOOD, "Knight"), example(FANATIC_BLOOD, "Goblin"))
        if lurking:
            table.add(example(FANATIC_BLOOD, "Dire wolf"), hidden=True)
        table.start(9, 1).attack("Knight", "Longsword", "Goblin", 55)
        return player_screen(table.history).verdict

    assert told(lurking=True) == told(lurking=False)
    assert told(lurking=True).announcements == ["Goblin goes down."]


def test_a_status_from_someone_hidden_is_felt_too():
    table = Table(FANATIC_BLOOD, example(FANATIC_BLOOD, "Mage"), example(FANATIC_BLOOD, "Goblin"))
    venom = {"do": "status", "status": {"name": "Poison", "rounds": 2}}
    fangs = {"name": "Fangs", "accuracy": 70, "power": 9, "effects": [venom]}
    table.add({"name": "Snake", "hp": 9, "attacks": [fangs]}, hidden=True)
    table.start(9, 1).attack("Snake", "Fangs", "Mage", 55)
    told = player_screen(table.history).verdict.text
    assert (told.endswith("Poison takes effect on Mage."), "Snake" in told) == (True, False)
    assert "critical" not in told


def test_an_enemys_status_shows_only_if_it_came_in_view():
    table = Table(FANATIC_BLOOD, example(FANATIC_BLOOD, "Mage"), example(FANATIC_BLOOD, "Goblin"))
    table.do(GiveStatus(table.ids("Goblin"), Status(name="Possessed")))
    table.start(9, 1).do(GiveStatus(table.ids("Goblin"), Status(name="Burning")))
    assert player_screen(table.history).cards[-1].statuses == ["Burning"]


def test_the_hardest_blow_taken_may_have_come_from_someone_hidden():
    table = Table(FANATIC_BLOOD, example(FANATIC_BLOOD, "Mage"), example(FANATIC_BLOOD, "Goblin"))
    table.add(example(FANATIC_BLOOD, "Dire wolf"), hidden=True)
    table.start(9, 1).attack("Goblin", "Knife", "Mage", 45, 90)
    table.attack("Dire wolf", "Bite", "Mage", 45, 90)
    text = as_plain_text(build_report(table.history, "en", players=True))
    assert re.search("The hardest blow taken +22 damage +Something strikes out of nowhere", text)
    assert "wolf" not in text


def told_of_the_fight(table):
    return post(Audience(table.history, players=True), EventPlace(len(table.history.done) - 1), Extent.FIGHT)


def test_an_alias_that_is_given_late_holds_from_the_start_and_unmasking_only_from_then():
    table = Table(FANATIC_BLOOD, example(FANATIC_BLOOD, "Knight"), example(FANATIC_BLOOD, "Ogre", name="Mayor"))
    table.do(SetPortrait(table.ids("Mayor"), Picture("his face")))
    table.start(9, 1).attack("Knight", "Longsword", "Mayor", 99)
    table.do(SetAlias(table.ids("Mayor"), "Hooded figure"))
    card = player_screen(table.history).cards[1]
    assert (card.name, card.appearance.portrait, card.appearance.name) == ("Hooded figure", None, "Hooded figure")
    assert "Mayor" not in told_of_the_fight(table)
    assert names_that_differ(table.history) == {table["Mayor"].id: "Hooded figure"}

    table.do(SetAlias(table.ids("Mayor"), None))
    table.attack("Knight", "Longsword", "Mayor", 98)
    card = player_screen(table.history).cards[1]
    assert (card.name, card.appearance.portrait) == ("Mayor", "his face")
    before, after = told_of_the_fight(table).split("Hooded figure turns out to be Mayor.")
    assert ("Hooded figure" in before, "Mayor" in before, "Hooded figure" in after) == (True, False, False)


def test_those_who_share_an_alias_are_told_apart_by_numbers():
    enemies = (example(FANATIC_BLOOD, each, alias="Shadow") for each in ("Ogre", "Bandit"))
    table = Table(FANATIC_BLOOD, example(FANATIC_BLOOD, "Knight"), *enemies).start(9, 1)
    assert [each.name for each in player_screen(table.history).cards] == ["Knight", "Shadow 1", "Shadow 2"]


@pytest.mark.parametrize(
    ("creature", "alias", "figure"),
    [
        ("Dragon", "Old beggar", None),
        ("Cave spider", "Shadow", None),
        ("Goblin", "Shadow", "man"),
        ("Dire wolf", "Stray horse", "horse"),
    ],
)
def test_an_alias_is_not_given_away_by_the_figure(creature, alias, figure):
    table = Table(
        FANATIC_BLOOD, example(FANATIC_BLOOD, "Knight"), example(FANATIC_BLOOD, creature, alias=alias, skills=[])
    )
    table.start(9, 1).attack("Knight", "Longsword", creature, 99)
    screen = player_screen(table.history)
    drawn = {each.appearance.figure for each in (screen.cards[1], screen.struck)}
    assert drawn == {built_in_figures().get(figure)}
