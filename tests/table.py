"""A session in memory, played by name and with scripted dice."""

from datetime import date
from itertools import islice

from msgspec.structs import asdict

from core import samples
from core.built_in_bodies import bodies_for
from core.codec import convert
from core.dice import scripted
from core.fight import Outcome, Status
from core.games.registry import GAMES
from core.random_dice import seeded_roll
from core.session import fights, play, roster
from core.session.history import History
from core.session.log import as_text, step_entry
from core.session.state import Change, new_session

FANATIC_BLOOD, COMBATTIMENTI = SYSTEMS = ("fanatic-blood", "combattimenti")
TODAY = date(2026, 3, 14)


def empty_session(system):
    return new_session(GAMES[system], bodies_for(GAMES[system]), TODAY)


def sample_moves(system, actions, seed=1):
    """The sample as prepared, and the moves that open it and play on."""
    roll, start = seeded_roll(seed), samples.sample_session(GAMES[system], TODAY)
    opening = samples.opening_moves(start, roll)
    return start, [*opening, *islice(samples.endless_moves(opening[-1][0].state, roll), actions)]


def played_sample(system, actions, seed=1):
    start, moves = sample_moves(system, actions, seed)
    history = History(start)
    for move in moves:
        history.apply(*move)
    return history


def example(system, of, **changes):
    """The fields of the example creature that is called `of`."""
    return asdict(next(each for each in samples.example_sheets(GAMES[system]) if each.name == of)) | changes


class Table:
    def __init__(self, system, *sheets, file=None):
        """With a session `file`, every change goes through it."""
        self.history = file.history if file else History(empty_session(system))
        self._apply = (file or self.history).apply
        for sheet in sheets:
            self.add(sheet)

    @property
    def state(self):
        return self.history.state

    @property
    def scene(self):
        return self.state.scene

    @property
    def acting(self):
        who = self.state.fight.acting
        return None if who is None else self.scene[who].name

    @property
    def names(self):
        return [each.name for each in self.scene.combatants]

    def __getitem__(self, name):
        return next(each for each in self.scene.combatants if each.name == name)

    def ids(self, *names):
        return [self[name].id for name in names]

    def statuses(self, name):
        return {status.name: status for status in self[name].statuses}

    def commit(self, proposal, *faces, choice=0):
        """Applies a change, a rule's outcome, or a procedure that must use exactly these faces."""
        if isinstance(proposal, Outcome):
            proposal = play.settle(self.state, proposal)
        elif not isinstance(proposal, Change):
            proposal = scripted(proposal, faces, choice)
        return self._apply(proposal)

    def do(self, command, *arguments, **options):
        return self.commit(command(self.state, *arguments, **options))

    def add(self, fields, count=1, *, hidden=False):
        return self.do(roster.add, [(convert(fields, self.state.game.sheet_type), count)], hidden=hidden)

    def start(self, *initiative, choice=0):
        self.do(fights.start)
        if initiative:
            self.roll(*initiative, choice=choice)
        return self

    def roll(self, *faces, choice=0):
        return self.commit(play.roll_for_round(self.state), *faces, choice=choice)

    def end_turns(self, count=1):
        for _ in range(count):
            self.do(play.end_turn)

    def action(self, by, weapon, target, **fields):
        """An attack, described as the command line's requests describe it."""
        request = {"type": "attack", "by": by, "with": weapon, "target": target, **fields}
        return self.state.game.requests.read_action(self.scene, request)[0]

    def attack(self, by, weapon, target, *faces, **fields):
        return self.commit(play.act(self.state, self.action(by, weapon, target, **fields)), *faces)

    def inflict(self, name, *faces, **status):
        return self.commit(
            play.inflict(self.state, self.ids(name), Status(name=status.pop("status"), **status)), *faces
        )

    def last_entry(self):
        return as_text([step_entry(self.history.done[-1])])
