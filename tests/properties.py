"""What must hold after anything that a GM does. The state machine and the random clicks both check these."""

from core.base.codec import encode
from core.model import events
from core.model.scene import Fate

ABOUT_FIGHTS = (events.FightPrepared, events.FightOpened, events.FightRenamed, events.FightRemoved)
ABOUT_THE_TURN = (events.TurnEnded, events.TurnGiven, events.FightStarted, events.FightResumed, events.RoundBegan)


def everyone(state):
    return {**state.fight.combatants, **state.away}


def a_command_changes_only_what_it_names(entry):
    before, after = entry.before, entry.after

    def names(*kinds):
        return any(isinstance(event, kinds) for event in entry.events)

    for key in before.fights.keys() & after.fights.keys():
        one, other = before.fights[key].combatants, after.fights[key].combatants
        assert [who for who in one if who in other] == [who for who in other if who in one]
    assert before.title == after.title or names(events.SessionRenamed)
    assert before.rules == after.rules or names(events.RulesChanged)
    assert before.bodies == after.bodies or names(events.BodySaved, events.Joined)
    if not names(events.Joined, events.LeftParty, events.SheetEdited):
        assert [each.id for each in before.party] == [each.id for each in after.party]
    if names(events.BodySaved):
        return
    if names(*ABOUT_FIGHTS):
        assert [each.sheet for each in before.party] == [each.sheet for each in after.party]
        return
    assert {**before.fights, before.current: None} == {**after.fights, after.current: None}
    named = {who for event in entry.events for who in event.involved}
    for who in (everyone(before).keys() | everyone(after).keys()) - named:
        one, other = everyone(before).get(who), everyone(after).get(who)
        # Statuses age as a round ends.
        assert one == other or (names(events.RoundBegan) and one.sheet == other.sheet)
    for who in before.fight.places.keys() - named:
        taken_off = names(events.MapRemoved) or (names(events.MapSized) and who not in before.scene)
        assert before.fight.places[who] == after.fight.places.get(who) or taken_off
    if before.fight.acting in after.fight.combatants and not names(*ABOUT_THE_TURN):
        assert (before.fight.round, before.fight.acting) == (after.fight.round, after.fight.acting)


def _past_saving(sheet, state):
    """The rule, said again in the test's own words."""
    if hasattr(sheet, "hp"):
        return sheet.hp_left <= 0 or sheet.injury == "dead"
    vital = [each.id for each in state.bodies[sheet.body].locations if not each.limb]
    return any(sheet.wounds.get(location, 0) >= state.rules.wound_tiers[3] for location in vital)


def whoever_is_down_by_the_rules_and_not_overruled_is_down(history):
    state = history.state
    fates_set = (event for entry in history.done for event in entry.events if isinstance(event, events.FateSet))
    overruled = {who for event in fates_set if event.fate is Fate.FIGHTING for who in event.who}
    for fight in state.fights.values():
        scene = state.scene.with_fight(combatants=fight.combatants)
        for who, combatant in fight.combatants.items():
            assert not scene.fighting(who) or who in overruled or not _past_saving(combatant.sheet, state)


def odds_of_the_logged_attack(history, entry):
    """From the log alone, whatever was shown."""
    return entry.after.game.rules.odds(entry.before.scene, entry.events[0].action)


def in_order(value):
    """Equal mappings may differ in order, which decides tied initiative."""
    return encode(value)
