"""A campaign's totals are the sums of its evenings' own, whatever is played and corrected, and keep their secrets."""

from collections import Counter, defaultdict
from contextlib import closing, suppress
from fractions import Fraction

import pytest

from core.base.errors import InputError
from core.campaign.keeping import next_campaign
from core.campaign.page import CampaignPage
from core.model.evenings import Campaign, Source
from core.narration.carrying_over import carried_over
from core.narration.told_history import ToldHistory
from core.report.build import Summary
from core.session.history import History
from core.storage.saved_evening import SavedEvening
from core.storage.session_file import SessionFile, read_session
from tests.core.campaign.evenings import page_of, table_under, week_after
from tests.core.corrections.test_any_correction import any_correction, carried_out
from tests.core.narration.secretive_gm import SecretiveGm, words_in
from tests.core.session.random_gm import RandomGm, sample_start
from tests.table import SYSTEMS, TODAY

EVENINGS, STEPS = 3, 50


def correct_at_random(file, seed):
    """Return how many corrections were made."""
    gm, before = RandomGm(file, seed), len(file.history.undo_steps)
    for _try in range(8):
        with suppress(InputError):
            if (rerun := carried_out(gm, any_correction(gm))).revision:
                file._correct(rerun.revision, ())
    return len(file.history.undo_steps) - before


def added_up_from_the_files(paths):
    """Count each character's strikes, hits and damage dealt straight from the events, by id."""
    sums = defaultdict(Counter)
    for history in map(read_session, paths):
        for logged in (each for entry in ToldHistory(history).entries() for each in entry.events):
            for blow in logged.facts.blows:
                sums[blow.by].update(strikes=1, hits=bool(blow.location), dealt=blow.damage)
    return sums


def printed_in_the_summaries(paths, column):
    total = 0
    for history in map(read_session, paths):
        # An evening without a fight has no such table.
        with suppress(ValueError):
            rows = table_under(Summary(history, players=False, with_log=False).report("en"), "How each character fared")
            total += sum(int(row[column]) for row in rows.values())
    return total


@pytest.mark.parametrize("seed", range(6))
@pytest.mark.parametrize("system", SYSTEMS)
def test_the_totals_are_the_sums_of_the_evenings_own_before_and_after_corrections(tmp_path, system, seed):
    file, paths = SessionFile.create(tmp_path / "night 1.kyusho", History(sample_start(system))), []
    for number in range(EVENINGS):
        file = week_after(file, rested=bool(seed % 2)) if number else file
        RandomGm(file, 10 * seed + number).play(STEPS)
        paths.append(file.path)
    file.close()

    def check():
        page, expected = page_of(paths[-1]), added_up_from_the_files(paths)
        assert sum(each.totals.counts.strikes for each in page.careers) > 0
        for career in page.careers:
            ids, totals = {each.id for each in career.evenings.values()}, career.totals
            own = sum((expected[who] for who in ids), Counter())
            assert (totals.counts.strikes, totals.counts.hits) == (own["strikes"], own["hits"])
            assert abs((totals.figures.dealt if totals.figures else 0) - own["dealt"]) <= Fraction(EVENINGS, 2000)
        for column, field in (("Felled", "felled"), ("Times down", "falls")):
            assert sum(getattr(each.totals.counts, field) for each in page.careers) == printed_in_the_summaries(
                paths, column
            )

    check()
    corrections = 0
    for path in paths:
        with closing(SessionFile.open(path)) as file:
            corrections += correct_at_random(file, seed)
    assert corrections
    check()


@pytest.mark.parametrize("system", SYSTEMS)
def test_no_word_that_the_table_has_not_seen_is_in_the_players_campaign(system):
    leaked, shown = {}, set()
    for seed in range(12):
        gm = SecretiveGm(system, seed)
        for _ in range(120):
            gm.play()
        first = SavedEvening(gm.table.history, Campaign("first"), Source("", 0, 0, ()))
        second = SavedEvening(
            History(carried_over(first.history, TODAY, rested=False)), next_campaign(first), first.source
        )
        reports = [CampaignPage(each, "en", players=True, reveal=True).report("en") for each in (first, second)]
        reports.append(Summary(first.history, players=True, with_log=False, reveal=True).report("en"))
        words = words_in(reports, second.campaign.earlier[0].for_players, second.campaign.earlier[0].once_finished)
        shown |= words
        leaked |= {seed: words - gm.seen} if words - gm.seen else {}
    assert leaked == {}
    assert len(shown) > 20
