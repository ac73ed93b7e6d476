"""The words for what happened, and the posts that are made of them."""

import re
from collections import Counter

import pytest

from core.base.languages import LANGUAGES, set_language
from core.base.numbers import show
from core.games.fanatic_blood.actions import ChangeHitPoints
from core.games.fanatic_blood.status import Status
from core.model.events import MobAttacked
from core.narration.log import word_event
from core.narration.players_history import PlayersHistory
from core.narration.post import Extent, post
from core.narration.timeline import logged_entry
from core.narration.told_history import ToldHistory
from core.narration.verdicts import entry_verdict
from core.report.build import build_report
from core.report.plain import as_plain_text
from core.session.commands.fights import EndFight, StartFight
from core.session.commands.notes import WriteNote
from core.session.commands.turns import Act, EndTurn, GiveStatus, GiveTurn
from core.storage.session_file import read_session
from tests.core.storage.test_kept_files import SESSIONS
from tests.table import COMBATTIMENTI, FANATIC_BLOOD, SYSTEMS, Table, example, played_sample


def verdict_of(table, entry):
    return entry_verdict(logged_entry(table.history.entries[entry.number]))


def numbers_in(verdict, logged):
    """Those in a name are no numbers, and nor is a small count, which some languages write in letters."""
    text = f"{verdict.headline} {verdict.text}"
    everyone = (*logged.events[0].moment.before.combatants, *logged.after.combatants)
    stems = {re.sub(r" \d+$", "", words) for each in everyone for words in (each.name, each.sheet.phrase) if words}
    for stem in sorted(stems, key=len, reverse=True):
        text = re.sub(rf"(?i){re.escape(stem)}([ ×]?\d+([〜、]\d+(?![\d%]))*)?", "", text)
    text = re.sub(r"(?<!\d)([1-9]|1[0-2])(回(?!中|命中)|ラウンド|日間)", "", text)
    return Counter(re.findall(r"\d+(?:\.\d+)?", re.sub(r"(?<=\d),(?=\d)", ".", text)))


def own_numbers(logged):
    """What its attacks recorded, and the sheets of those in them before and after."""
    facts, events = logged.events[0].game.narrator.facts, [each.event for each in logged.events if each.event.is_action]
    blows = [blow for event in events for blow in facts(event).blows]
    found = [*range(len(blows) + 1), *(harm.amount for event in events for harm in facts(event).harms)]
    found += (getattr(event.action, "distance", 0) for event in events)
    for who in {who for event in events for who in event.involved}:
        found.append(sum(each.damage for each in blows if each.target == who))
        for sheet in (logged.events[0].moment.before[who].sheet, logged.after[who].sheet):
            found += sheet.wounds.values() if hasattr(sheet, "wounds") else (sheet.hp, sheet.hp_left)
    return {show(abs(each), places) for each in found for places in (0, 2)}


@pytest.mark.parametrize("source", [*SYSTEMS, *SESSIONS], ids=lambda each: getattr(each, "stem", each))
def test_every_number_in_a_verdict_is_the_events_own_and_the_same_in_every_language(source):
    history = played_sample(source, 250, seed=4) if source in SYSTEMS else read_session(source)
    attacks = 0
    for logged in map(logged_entry, history.done):
        told = []
        for language in reversed(LANGUAGES):
            set_language(language)
            verdict = entry_verdict(logged)
            told.append(verdict and numbers_in(verdict, logged))
        assert told == [told[0]] * len(told), verdict
        first = logged.events[0].event if logged.events else None
        if isinstance(first, MobAttacked) or (first and (blows := logged.events[0].facts.blows)):
            attacks += 1
            assert set(told[0]) <= own_numbers(logged), verdict
            if not isinstance(first, MobAttacked) and len(blows) == 1 and blows[0].damage:
                assert show(blows[0].damage, 0) in told[0]
        elif first and (first.actor is not None):
            assert verdict or first.__struct_config__.tag == "moved"
    assert attacks


@pytest.fixture
def table():
    return Table(FANATIC_BLOOD, *(example(FANATIC_BLOOD, name) for name in ("Knight", "Dire wolf"))).start(9, 1)


@pytest.mark.parametrize(
    ("faces", "headline"),
    [
        ((47, 91), "Hit to the belly: 27 damage"),
        ((47, 35), "Parried hit to the belly: 27 damage"),
        ((47, 10), "Evaded"),
        ((55,), "Critical hit to the belly: 27 damage"),
        ((90,), "Miss"),
        ((88,), "Fumble"),
    ],
)
def test_each_result_has_its_headline_and_names_both_and_the_weapon(table, faces, headline):
    verdict = verdict_of(table, table.attack("Knight", "Longsword", "Dire wolf", *faces))
    assert verdict.headline == headline
    attack = verdict.text.partition(" That leaves")[0]
    assert [attack.count(name) for name in ("Knight", "a longsword", "Dire wolf")] == [1, 1, 1]


def test_a_fall_and_the_end_of_the_fight_are_announced(table):
    first, second = (verdict_of(table, table.attack("Knight", "Longsword", "Dire wolf", 47, 91)) for _blow in range(2))
    assert first.text.endswith("Dire wolf with 18 hit points out of 45, too few to withstand another such attack.")
    assert not first.announcements
    assert second.announcements == ["Dire wolf goes down.", "That decides the fight.", "The party wins."]
    assert verdict_of(table, table.do(EndFight())).text == "The fight is over in a single round. The party wins."


def test_misses_are_told_in_several_ways_and_each_always_in_the_same(table):
    entries = [table.attack("Knight", "Longsword", "Dire wolf", face) for face in (90, 91, 92, 90)]
    first, *others, again = (verdict_of(table, each).text for each in entries)
    assert (len({first, *others}), again) == (3, first)


def test_a_name_is_never_taken_for_a_template(table):
    table.edit("Dire wolf", name="{target} <b>%s")
    assert "{target} <b>%s" in verdict_of(table, table.attack("Knight", "Longsword", "{target} <b>%s", 47, 91)).text


def test_a_later_verdict_follows_an_amendment_of_an_earlier_blow(table):
    first = table.attack("Knight", "Longsword", "Dire wolf", 47, 91)
    later = table.do(Act(ChangeHitPoints.as_typed(table.ids("Dire wolf"), "-5")))
    assert "13 hit points out of 45" in verdict_of(table, later).text
    table.amend(first, 90)
    assert (verdict_of(table, first).headline, "40 hit points out of 45" in verdict_of(table, later).text) == (
        "Miss",
        True,
    )


def test_a_post_has_each_die_with_its_owner_and_no_corrections_or_edits(table):
    first = table.attack("Knight", "Longsword", "Dire wolf", 90)
    table.amend(first, 47, 91)
    table.edit("Knight", notes="Limps")
    table.do(WriteNote("The ford runs red."))
    table.end_turns(2)
    table.roll(2, 7)

    def posted(extent, *, players=False):
        return post((PlayersHistory if players else ToldHistory)(table.history), first.index, 0, extent).split("\n\n")

    in_full = (
        "Knight attacks with a longsword and hits Dire wolf, who takes 27 damage to the belly. "
        "That leaves Dire wolf with 18 hit points out of 45, too few to withstand another such attack.\n"
        "(Knight: attack 47 ≤ 75 · Dire wolf: defence 91 > 40)"
    )
    opening = "The party goes first.\n(Party: initiative 9 · Enemies: initiative 1)"
    assert posted(Extent.ENTRY) == [in_full]
    assert posted(Extent.ENTRY, players=True) == [
        "Knight attacks with a longsword. Dire wolf takes a hit to the belly and is badly hurt.\n"
        "(Knight: attack 47 ≤ 75 · Dire wolf: defence 91)"
    ]
    assert posted(Extent.ROUND) == ["Round 1", opening, in_full, "The ford runs red."]
    assert posted(Extent.FIGHT) == [
        *("Fight 1", "Knight faces Dire wolf."),
        *posted(Extent.ROUND),
        *("Round 2", "The enemies go first.\n(Party: initiative 2 · Enemies: initiative 7)"),
    ]


def test_the_log_has_a_later_change_of_hit_points_as_an_amendment_left_it(table):
    first = table.attack("Knight", "Longsword", "Dire wolf", 47, 91)
    healing = table.do(Act(ChangeHitPoints.as_typed(table.ids("Dire wolf"), "+20")))
    table.amend(first, 90)
    (logged,) = logged_entry(table.history.entries[healing.number]).events
    assert word_event(table.state.game, logged.event, logged.moment).breakdown[0].text == "45 → 45"


def test_several_hits_are_told_with_their_places_and_their_criticals(table):
    verdict = verdict_of(table, table.attack("Knight", "Twin daggers", "Dire wolf", 55, 41, 91))
    lost = 45 - table["Dire wolf"].sheet.hp_left
    assert verdict.sentences[1] == (
        f"Dire wolf takes two hits (one of them critical), to the belly and to the head, for {lost} damage in all."
    )


def test_those_whom_one_status_keeps_from_their_turns_share_a_sentence():
    table = Table(FANATIC_BLOOD, *(example(FANATIC_BLOOD, name) for name in ("Knight", "Dire wolf", "Bandit")))
    table.start(9, 1).do(GiveStatus(table.ids("Dire wolf", "Bandit"), Status(name="Sleep", cannot=("act",))))
    assert verdict_of(table, table.do(EndTurn())).text == "Dire wolf and Bandit miss a turn because of “Sleep”."


def test_a_fight_that_is_taken_up_again_takes_back_its_ending(table):
    table.do(EndFight())
    assert verdict_of(table, table.do(StartFight())).text == "It is not over after all."


def test_the_winners_of_the_initiative_are_said_to_wait_where_they_go_second():
    table = Table(FANATIC_BLOOD, example(FANATIC_BLOOD, "Knight"), example(FANATIC_BLOOD, "Goblin")).start()
    told = verdict_of(table, table.roll(1, 9, choice=1))
    assert told.text == "The winners of the roll choose to wait. The party goes first."


def test_draining_at_full_health_is_not_told_as_a_gain():
    table = Table(FANATIC_BLOOD, example(FANATIC_BLOOD, "Mage"), example(FANATIC_BLOOD, "Slime")).start(9, 1)
    told = verdict_of(table, table.attack("Slime", "Engulf", "Mage", 15, 90))
    assert (told.effects, "Mage" in told.text) == ([], True)


def test_a_latecomer_who_strikes_first_has_appeared_by_then():
    table = Table(FANATIC_BLOOD, example(FANATIC_BLOOD, "Knight"), example(FANATIC_BLOOD, "Goblin")).start(9, 1)
    table.add(example(FANATIC_BLOOD, "Dire wolf"))
    table.attack("Dire wolf", "Bite", "Knight", 98)
    story = " ".join(as_plain_text(build_report(table.history, "en")).split())
    assert "Dire wolf appears in round 1 and opens the fight" in story


def test_a_newcomer_goes_last_and_rolls_nothing_where_the_gm_named_who_starts():
    table = Table(COMBATTIMENTI, {"name": "Tizio", "side": "party"}, {"name": "Caio", "side": "enemies"}).start()
    table.do(GiveTurn(table["Caio"].id))
    table.add({"name": "Livia", "side": "enemies"})
    turns = []
    for _turn in range(6):
        turns.append(table.acting)
        table.end_turns()
    assert turns == ["Caio", "Tizio", "Livia"] * 2
