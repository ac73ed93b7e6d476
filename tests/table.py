"""A session in memory, played by name and with scripted dice."""

from datetime import date
from itertools import chain, islice

from msgspec.structs import asdict

from core.base.codec import convert
from core.base.values import replace
from core.corrections.correction import Correction, action_of
from core.corrections.rerun import Rerun
from core.dice.random_dice import seeded_roll
from core.dice.steps import Die, advance, scripted
from core.draft import correcting
from core.draft.session import Session
from core.games.built_in_bodies import bodies_for
from core.games.registry import GAMES
from core.model.actions import Move
from core.narration.log import as_text, log_entry
from core.session.commands.combatants import AddCombatants
from core.session.commands.fights import StartFight
from core.session.commands.maps import PaintWalls, Place, SizeMap
from core.session.commands.sheets import EditSheet
from core.session.commands.turns import Act, EndTurn, GiveStatus, RollForRound
from core.session.history import CorrectionKind, History
from core.session.state import new_session
from core.simulation import samples

FANATIC_BLOOD, COMBATTIMENTI = SYSTEMS = ("fanatic-blood", "combattimenti")
TODAY = date(2026, 3, 14)


def empty_session(system):
    return new_session(GAMES[system], bodies_for(GAMES[system]), TODAY)


def play_on(session, actions, roll):
    """Starts the open fight, rolls for it, and plays so many actions more."""
    for command in chain([StartFight()], islice(samples.endless_play(session.history, roll), 1 + actions)):
        session.do(command, roll=roll)


def played_sample(system, actions, seed=1):
    session = Session(History(samples.sample_session(GAMES[system], TODAY)))
    play_on(session, actions, seeded_roll(seed))
    return session.history


def example_with_phrases(system, of, **changes):
    """The fields of the example creature that is called `of`."""
    return asdict(next(each for each in samples.example_sheets(GAMES[system]) if each.name == of)) | changes


def example(system, of, **changes):
    """The same without the creature's phrase and plural, so that sentences have its name."""
    return example_with_phrases(system, of, **{"phrase": None, "plural": None} | changes)


def finished(rerun):
    while rerun.is_working:
        rerun.take_a_step()
    return rerun


def finished_with_dice_rolled(rerun, roll):
    while finished(rerun).awaited:
        rerun.roll_the_rest(lambda die: roll(die.faces))
    return rerun


class Table:
    def __init__(self, system, *sheets, file=None):
        """With a session `file`, every change goes through it."""
        self.session = file or Session(History(empty_session(system)))
        self.history = self.session.history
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
        return tuple(self[name].id for name in names)

    def statuses(self, name):
        return {status.name: status for status in self[name].statuses}

    def fate(self, name):
        return self.scene.fate(self[name].id)

    def fighting(self, name):
        return self.scene.fighting(self[name].id)

    def do(self, command, *faces, choice=0):
        """The command must use exactly these faces."""
        scripted(command.run(self.state), faces, choice)
        left = iter(faces)
        progress = advance(command.run(self.state), lambda ask: next(left) if isinstance(ask, Die) else choice)
        return self.session.do(command, progress.answers)

    def act(self, action, *faces, choice=0):
        return self.do(Act(action), *faces, choice=choice)

    def add(self, fields, count=1, *, hidden=False):
        return self.do(AddCombatants([(convert(fields, self.state.game.sheet_type), count)], hidden=hidden))

    def edit(self, whose, **changes):
        """As the sheet's editor does."""
        opened = self[whose].sheet
        return self.do(EditSheet(self[whose].id, opened, replace(opened.as_entered(), **changes)))

    def start(self, *initiative, choice=0):
        self.do(StartFight())
        if initiative:
            self.roll(*initiative, choice=choice)
        return self

    def roll(self, *faces, choice=0):
        return self.do(RollForRound(), *faces, choice=choice)

    def lay_out(self, width, height, places, walls=()):
        """`places` are by name."""
        self.do(SizeMap(width, height))
        if walls:
            self.do(PaintWalls(walls))
        self.do(Place({self[name].id: square for name, square in places.items()}))
        return self

    def at(self, name):
        return self.state.fight.places.get(self[name].id)

    def move(self, name, to):
        return self.act(Move(to={self[name].id: to}))

    def end_turns(self, count=1):
        for _ in range(count):
            self.do(EndTurn())

    def action(self, by, weapon, target, **fields):
        """An attack, described as the command line's requests describe it."""
        request = {"type": "attack", "by": by, "with": weapon, "target": target, **fields}
        return self.state.game.read_request(self.scene, request)[0]

    def attack(self, by, weapon, target, *faces, **fields):
        return self.act(self.action(by, weapon, target, **fields), *faces)

    def inflict(self, name, *faces, status, **fields):
        return self.do(
            GiveStatus(self.ids(name), convert({"name": status, **fields}, self.state.game.status_type)), *faces
        )

    def amend(self, entry, *faces, member=None, command=None, choice=0, **changes):
        """Amend an entry to another command or to its action with `changes`. Any `faces` are all its own dice."""
        from_log = self.history.entries[entry.number]
        command = Act(replace(action_of(from_log, member), **changes)) if changes else command
        self.session.change_draft(correcting.begin_amending, entry.number, member)
        mode, view = self.session.draft.mode, self.session.view
        left, command = iter(faces), command or view.proposed or view.command
        typed = advance(command.run(view.state), lambda ask: next(left, None) if isinstance(ask, Die) else choice)
        dice = typed.answers if faces else mode.dice.answers
        return self.correct(Correction(CorrectionKind.AMEND, entry.number, member, command, dice))

    def strike_out(self, entry, member=None, **fields):
        return self.correct(Correction(CorrectionKind.STRIKE_OUT, entry.number, member, **fields))

    def restore(self, entry, member=None):
        return self.correct(Correction(CorrectionKind.RESTORE, entry.number, member))

    def correct(self, correction):
        """Carry a correction out with the default for each conflict, and return its rerun. It may need no new die."""
        rerun = finished(Rerun(self.history, correction))
        assert rerun.is_finished
        if rerun.revision:
            self.session._correct(rerun.revision, ())
        return rerun

    def type(self, digits, roll=None):
        """Without `roll`, no die may be rolled."""
        self.session.type_dice(digits, roll)

    def last_entry(self):
        return as_text([log_entry(self.history.done[-1])])
