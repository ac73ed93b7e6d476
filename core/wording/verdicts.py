"""This module defines a verdict, which says what happened in words to read aloud, and words what both games share.

Each sentence is a whole template that assumes nobody's gender. No verb agrees with a weapon or a status, whose phrase
may be a plural.
"""

from collections.abc import Iterable, Sequence
from itertools import chain
from typing import NamedTuple

from core.base.i18n import _, ngettext
from core.model.moment import Moment
from core.wording.event_facts import CheckResult
from core.wording.grammar import Words
from core.wording.nouns import about, all_named
from core.wording.sentences import Sentence, but, paragraph, say
from core.wording.view_models import Tone


class Verdict(NamedTuple):
    """A `Verdict` says what happened in an event, as a headline and sentences for the GM to read aloud."""

    headline: str
    sentences: Sequence[str]
    tone: Tone = Tone.PLAIN
    # These sentences tell side effects, such as a status. A mob's verdict keeps the effects of each member's attack.
    effects: Sequence[str] = ()
    # These sentences announce a fall or the end of the fight.
    announcements: Sequence[str] = ()
    # Footnotes, such as the uses that a skill has left, are shown but not read aloud.
    footnotes: Sequence[str] = ()
    # This is true if the event changes nothing in the story, so that the post of a round or a fight leaves it out.
    is_idle: bool = False

    @property
    def account(self) -> str:
        return paragraph(chain(self.sentences, self.effects))

    @property
    def text(self) -> str:
        """Return the verdict's sentences, effects and announcements as one paragraph, which needs no headline."""
        return paragraph(chain(self.sentences, self.effects, self.announcements))


def status_began_sentence(moment: Moment, who: Iterable[int], status: Words) -> Sentence:
    def template(count: int) -> str:
        return ngettext("{names} is now affected by {status}.", "{names} are now affected by {status}.", count)

    return about(moment, who, template, status=status)


def status_ended_sentence(moment: Moment, who: Iterable[int], status: Words) -> Sentence:
    def template(count: int) -> str:
        return ngettext(
            "{names} is no longer affected by {status}.", "{names} are no longer affected by {status}.", count
        )

    return about(moment, who, template, status=status)


def check_verdict_for(moment: Moment, results: Sequence[CheckResult]) -> Verdict:
    ability, sentences = results[0].ability, []
    passed, failed = ([each.who for each in results if each.passed is wanted] for wanted in (True, False))
    if passed:
        template = ngettext("{names} passes the {ability} check.", "{names} pass the {ability} check.", len(passed))
        sentences.append(say(template, names=all_named(moment, passed), ability=ability))
    if passed and failed:
        sentences.append(
            but(ngettext("{names} fails it.", "{names} fail it.", len(failed)), names=all_named(moment, failed))
        )
        headline, tone = _("{ability}: {passed} of {rolls} succeed"), Tone.PLAIN
    elif failed:
        template = ngettext("{names} fails the {ability} check.", "{names} fail the {ability} check.", len(failed))
        sentences.append(say(template, names=all_named(moment, failed), ability=ability))
        headline, tone = _("{ability}: failure"), Tone.HARM
    else:
        headline, tone = _("{ability}: success"), Tone.GOOD
    return Verdict(say(headline, ability=ability, passed=len(passed), rolls=len(results)), sentences, tone)
