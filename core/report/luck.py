"""This module builds the section on luck: each character's hits and damage beside what the odds gave them to expect."""

from collections.abc import Iterator, Sequence
from fractions import Fraction

from core.base.i18n import _, join_sentences
from core.base.numbers import show
from core.games.api.game import Game
from core.model.totals import Figures, Luck, NamedTotals
from core.report.model import Block, Heading, Paragraph, Table


def _ranking(characters: Sequence[NamedTotals]) -> list[tuple[str, Figures]]:
    """Return the name and the figures of each character who has struck or been struck at, the luckiest first."""
    known = ((name, totals.figures) for name, totals in characters if totals.figures)
    tested = [(name, each) for name, each in known if each.attacking.strikes or each.defending.strikes]
    return sorted(tested, key=lambda each: -each[1].luck)


def _signed(game: Game, amount: Fraction) -> str:
    size = game.labels.mean_text(abs(amount))
    return size if size == game.labels.mean_text(Fraction(0)) else f"{'+' if amount > 0 else '−'}{size}"


def _luckiest_and_unluckiest(game: Game, ranking: Sequence[tuple[str, Figures]]) -> str:
    (luckiest, best), (unluckiest, worst) = ranking[0], ranking[-1]
    lucky = _("The luckiest is {name}, with {amount} damage in their favour.")
    unlucky = _("The unluckiest is {name}, with {amount} damage against them.")
    return join_sentences(
        [
            lucky.format(name=luckiest, amount=game.labels.mean_text(best.luck))
            if best.luck > 0
            else _("The dice have favoured nobody."),
            unlucky.format(name=unluckiest, amount=game.labels.mean_text(-worst.luck)) if worst.luck < 0 else "",
        ]
    )


def _cells(game: Game, luck: Luck) -> list[str]:
    if not luck.strikes:
        return ["–", "–"]
    damage = f"{game.labels.damage_text(luck.damage)} ({game.labels.mean_text(luck.expected_damage)})"
    return [f"{luck.hits} ({show(luck.expected_hits, 1)})", damage]


def luck_section(game: Game, characters: Sequence[NamedTotals], *, for_players: bool) -> Iterator[Block]:
    if ranking := _ranking(characters):
        explanation = _(
            "In brackets is what the odds gave them to expect. Luck is the damage dealt above that, plus the damage "
            "taken below it. Only strikes count, and not poison or damage set by hand."
        )
        limit = (
            _("Luck and damage dealt leave out any fight that is not over, and any strike by or at someone unseen.")
            if for_players
            else ""
        )
        yield Heading(_("Luck"))
        yield Paragraph(join_sentences([_luckiest_and_unluckiest(game, ranking), explanation, limit]))
        header = [_("Name"), _("Hits"), _("Damage dealt"), _("Hits taken"), _("Damage taken"), _("Luck")]
        rows = [
            [name, *_cells(game, each.attacking), *_cells(game, each.defending), _signed(game, each.luck)]
            for name, each in ranking
        ]
        yield Table(header, rows, range(1, len(header)))
