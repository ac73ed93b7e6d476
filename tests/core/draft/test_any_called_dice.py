"""Whatever the GM does, the players keep their dice, and may call them in any order."""

from contextlib import suppress
from random import Random
from zlib import crc32

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from core.base.errors import InputError
from core.dice.steps import Die, advance, show_face
from core.draft import correcting, entering, targeting, transitions
from core.draft.session import Session
from core.draft.typed_dice import TypedDice
from core.games.combattimenti.choices import Choices as CombattimentiChoices
from core.games.combattimenti.choices import Manoeuvre
from core.model.sheets import PARTY, side_label
from core.session.commands.setup import CallSidesDice
from core.session.commands.turns import GiveStatus, GiveTurn
from core.session.history import History, play
from tests.table import COMBATTIMENTI, FANATIC_BLOOD, SYSTEMS, Table, example

CASTS = {
    FANATIC_BLOOD: {"Knight": 1, "Mage": 1, "Priest": 1, "Cave spider": 5, "Harpy": 1},
    COMBATTIMENTI: {"Tizio": 1, "Caia": 1, "Thug": 5, "Guard dog": 1},
}
seeds = st.integers(0, 10**6)


def table_with_called_party(system):
    table = Table(system)
    for name, count in CASTS[system].items():
        table.add(example(system, name), count)
    table.do(CallSidesDice(PARTY, called=True))
    return table.start()


class CallingGm:
    """A GM who plays at random through the draft. The table's dice are all odd, and Kyusho's are all even."""

    def __init__(self, system, seed):
        self.table, self.random = table_with_called_party(system), Random(seed)
        # The entries before the fight's start are never corrected, since one of them has the party's dice called.
        self.session, self.setting_up = self.table.session, len(self.table.history.entries) - 1

    def kyushos_roll(self, faces):
        return self.random.choice([face for face in faces if face % 2 == 0])

    def odd_face(self, faces):
        return self.random.choice([face for face in faces if face % 2])

    def anyone(self):
        return self.random.choice(list(self.table.scene.fight.combatants))

    def type_a_die(self):
        if (die := self.session.view.next_die) and isinstance(die.ask, Die):
            self.session.type_dice(show_face(die.ask.faces, self.odd_face(die.ask.faces)) + " ", self.kyushos_roll)

    def ask_for_a_roll(self):
        """Only the first die that this rolls counts as the table's."""
        rolls = iter([self.odd_face])
        self.session.change_draft(entering.roll_called_die, lambda faces: next(rolls, self.kyushos_roll)(faces))

    def pick_a_die(self):
        if self.session.view.takes_dice and (slots := self.session.view.dice_list.slots):
            self.session.change_draft(entering.pick_die, self.random.choice(slots).ask)

    def do_something_else(self):
        session, who, game = self.session, self.anyone(), self.table.state.game
        if game.id == FANATIC_BLOOD:
            hex_, web = (
                game.status_type(name="Hex", strength=2),
                game.status_type(name="Web", rounds=1, cannot=("evade",)),
            )
            everyone = tuple(self.table.scene.fight.combatants)
            session.do_or_roll(self.random.choice([GiveStatus((who, self.anyone()), hex_), GiveStatus(everyone, web)]))
        else:
            manoeuvres = [CombattimentiChoices(fleeing=True), CombattimentiChoices(manoeuvre=Manoeuvre.GRAB)]
            session.change_draft(transitions.choose, self.random.choice(manoeuvres))

    def choose_a_weapon(self):
        if setup := self.session.view.setup:
            sheet = setup.scene[setup.by].sheet
            weapon = self.random.choice(getattr(sheet, "weapons", sheet.attacks))
            self.session.change_draft(transitions.choose, type(setup.choices)(weapon=weapon.id))

    def correct(self):
        begin = self.random.choice([correcting.begin_amending] * 3 + [correcting.begin_striking_or_restoring])
        self.session.change_draft(begin, self.random.choice(self.table.history.entries[self.setting_up :][-12:]).number)

    def restart(self):
        self.session = self.table.session = Session(self.table.history, self.session.draft)

    def step(self):
        change = self.session.change_draft
        inputs = {
            lambda: self.session.confirm(self.kyushos_roll): 10,
            self.type_a_die: 12,
            lambda: change(targeting.assign, self.anyone(), 1): 6,
            lambda: change(targeting.spread): 2,
            lambda: change(entering.erase_last_die): 1,
            lambda: self.session.do(GiveTurn(self.anyone())): 0.5,
            self.ask_for_a_roll: 1,
            self.pick_a_die: 1,
            self.choose_a_weapon: 1,
            self.do_something_else: 0.7,
            self.correct: 2,
            self.restart: 0.5,
        }
        with suppress(InputError):
            self.random.choices(list(inputs), list(inputs.values()))[0]()


def partys_faces(history: History):
    """Read from the log's own account of who rolled what, which does not ask a die for its owner."""
    party = {side_label(PARTY), *(each.id for each in history.state.party)}
    events = (event for entry in history.done for event in entry.events)
    dice = (die for event in events for die in history.state.game.narrator.facts(event).dice())
    return [int(die.face) for die in dice if die.owner in party]


@pytest.mark.parametrize("system", SYSTEMS)
@settings(max_examples=25)
@given(seed=seeds)
def test_a_called_die_is_never_rolled_unless_the_gm_asks_for_that_very_die(system, seed):
    gm = CallingGm(system, seed)
    for _ in range(200):
        steps = len(gm.table.history.undo_steps)
        gm.step()
        if len(gm.table.history.undo_steps) != steps:
            assert all(face % 2 for face in partys_faces(gm.table.history))
    assert partys_faces(gm.table.history)


@pytest.mark.parametrize("system", SYSTEMS)
@settings(max_examples=25)
@given(seed=seeds)
def test_the_same_faces_give_the_same_result_in_whatever_order_they_are_entered(system, seed):
    table, random = table_with_called_party(system), Random(seed)
    session = table.session

    def face_of(ask):
        """Each die has its face before anyone enters it, and each choice its default."""
        key = f"{seed} {len(table.history.done)} {ask.key}"
        return ask.faces[crc32(key.encode()) % len(ask.faces)] if isinstance(ask, Die) else 0

    def enter_in_any_order():
        expected, done = advance(play(table.state, session.view.command), face_of).result, len(table.history.done)
        while len(table.history.done) == done:
            if missing := [each.ask for each in session.view.dice_list.slots if each.face is None and each.is_called]:
                session.change_draft(entering.pick_die, die := random.choice(missing))
                table.type(f"{face_of(die) % 10 if len(die.faces) == 10 else face_of(die)} ")
            else:
                session.confirm(None)
        assert (table.history.done[-1].events, table.state) == expected

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(TypedDice, "face_to_roll", lambda _dice, slot, _roll: face_of(slot.ask))
        enter_in_any_order()
        for _turn in range(6):
            if foes := table.scene.foes_of(
                by := random.choice(list(filter(table.scene.able, table.scene.fight.combatants)))
            ):
                table.do(GiveTurn(by))
                session.change_draft(transitions.abandon)
                session.change_draft(*[targeting.spread] if session.view.mob else [transitions.pick, foes[0]])
                if session.view.takes_dice:
                    enter_in_any_order()
