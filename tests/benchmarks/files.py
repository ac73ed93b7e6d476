"""Saving."""

import shutil
from base64 import b64encode
from contextlib import closing
from itertools import cycle
from pathlib import Path
from random import Random

from core.base.codec import Picture
from core.dice.random_dice import seeded_roll
from core.model.fight import Stage
from core.session.commands.combatants import SetPortrait
from core.session.commands.fights import StartFight
from core.simulation import samples
from core.storage.session_file import SessionFile
from tests.benchmarks.measuring import Row, medians, safe_write, timed

# As long as the largest that is stored.
_PORTRAIT_BYTES = 16_000


def _saves(file, title):
    roll, data = seeded_roll(2), file.path.read_bytes()
    commands = samples.endless_play(file.history, roll)

    def save():
        command = next(commands)
        return timed(lambda: file.do(command, roll=roll))

    both = medians(save, lambda: timed(lambda: safe_write(file.path.with_name("plain"), data)), times=41)
    return Row(f"{title} ({len(data) / 1e6:.1f} MB)", *both, ratio=3)


def saving(long_session):
    with closing(SessionFile.open(long_session)) as file:
        yield _saves(file, "Saving one action after 5,000")


def saving_with_portraits(evening):
    """Everyone in the fight has one. The file keeps those that were replaced too, for undo."""
    with closing(SessionFile.open(Path(shutil.copy(evening, evening.with_stem("portraits"))))) as file:
        if file.history.state.fight.stage is not Stage.RUNNING:
            file.do(StartFight())
        for seed, who in zip(range(50), cycle(file.history.state.fight.combatants)):
            file.do(SetPortrait((who,), Picture(b64encode(Random(seed).randbytes(_PORTRAIT_BYTES)).decode())))
        yield _saves(file, "Saving one action of an evening with 50 portraits")
