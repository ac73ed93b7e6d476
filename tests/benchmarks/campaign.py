"""The 50th evening of a campaign, beside a first evening of the same play."""

from contextlib import closing
from datetime import timedelta

from core.base.values import replace
from core.campaign.keeping import next_campaign
from core.dice.random_dice import seeded_roll
from core.simulation import samples
from core.storage.saved_evening import read_evening
from core.storage.session_file import SessionFile
from tests.benchmarks.measuring import Row, medians, timed

_EARLIER = 49


def _first_and_fiftieth(evening):
    """Both hold the evening's own history, and the 50th also has that evening's record 49 times."""
    saved = read_evening(evening)
    campaign = next_campaign(saved)
    (record,) = campaign.earlier
    earlier = tuple(
        replace(
            record,
            id=f"{number:032}",
            follows=f"{number - 1:032}",
            date=record.date - timedelta(7 * (_EARLIER - number)),
        )
        for number in range(_EARLIER)
    )
    paths = evening.with_stem(f"{evening.stem} first"), evening.with_stem(f"{evening.stem} fiftieth")
    SessionFile.create(paths[0], saved.history).close()
    SessionFile.create(paths[1], saved.history, campaign._replace(earlier=earlier, follows=earlier[-1].id)).close()
    return paths


def _saver(file):
    roll = seeded_roll(2)
    commands = samples.endless_play(file.history, roll)

    def save():
        command = next(commands)
        return timed(lambda: file.do(command, roll=roll))

    return save


def carrying(evening, actions):
    first, fiftieth = _first_and_fiftieth(evening)
    sizes = f"{actions} actions; {fiftieth.stat().st_size / 1e6:.2f} and {first.stat().st_size / 1e6:.2f} MB"
    opening = (lambda path=path: timed(lambda: SessionFile.open(path).close()) for path in (fiftieth, first))
    yield Row(f"Opening the 50th evening, beside the first ({sizes})", *medians(*opening, times=21), ratio=1.2)
    with closing(SessionFile.open(fiftieth)) as late, closing(SessionFile.open(first)) as early:
        yield Row("Saving one action of it", *medians(_saver(late), _saver(early), times=101), ratio=1.2)
        yield Row("Making its record for the next evening", timed(lambda: next_campaign(late.evening())))
