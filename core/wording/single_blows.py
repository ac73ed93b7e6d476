"""This module words, for both games, an attack that is a single strike.

Where a sentence has variants, the strike's own dice pick one, so that the event always reads the same.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from core.base.i18n import _, pgettext
from core.model.moment import Moment
from core.model.sight import UNSEEN
from core.wording.event_facts import Blow, landed
from core.wording.harm import DamageWords, condition_sentences, hits_taken_sentence
from core.wording.nouns import BracketedWeapon, named
from core.wording.sentences import Link, Sentence, say
from core.wording.verdicts import Verdict
from core.wording.view_models import HealthBand, Tone


def attack_template(means: str) -> str:
    """Return the template that says who attacks whom. In Italian, a bracket after the target would be the target's."""
    if isinstance(means, BracketedWeapon):
        return pgettext("the weapon is in brackets", "{attacker} attacks {target}{means}.")
    return _("{attacker} attacks {target}{means}.")


class SingleBlow(NamedTuple):
    """A `SingleBlow` words one strike. Each method that tells a result tells the whole attack."""

    blow: Blow
    moment: Moment
    words: DamageWords
    # This is the part of a sentence that names the weapon, from `core.wording.nouns.means`.
    means: str
    # If the game has its own sentences for the attack, such as a shot from afar, they name the weapon.
    opening: Sequence[str] = ()
    # These sentences tell what the defenders did between the attack and its result, such as a skill that they used.
    reactions: Sequence[str] = ()
    # This is true if the blow's target stepped in to take it for someone else.
    is_covered: bool = False

    def say(self, *variants: str) -> Sentence:
        blow, moment, words = self.blow, self.moment, self.words
        is_known = blow.damage and moment.shows_numbers_of(blow.target)
        return say(
            variants[sum(blow.faces) % len(variants)],
            attacker=named(moment, blow.by),
            target=named(moment, blow.target),
            means=self.means,
            where=moment.body(blow.target).where(blow.location) if blow.location else "",
            damage=words.damage(blow.damage),
            wound=words.wound(blow.target, [blow]) if is_known else "",
        )

    def but(self, *variants: str) -> Sentence:
        return self.say(*variants).linked(Link.BUT)

    def _attack(self, *, naming_the_target: bool = False) -> list[str]:
        """Return the sentences that come before the result."""
        if self.opening:
            return [*self.opening, *self.reactions]
        template = attack_template(self.means) if naming_the_target else _("{attacker} attacks{means}.")
        return [self.say(template), *self.reactions]

    def _with_any_damage(self, sentences: list[str]) -> list[str]:
        """Return the sentences on a failed strike, with the damage that the GM may have given it nonetheless."""
        if not landed([self.blow]):
            return sentences
        return [*sentences, self.but(_("{target} still takes {damage}{wound}.")), *self._condition()]

    def avoided(self, *variants: str) -> list[str]:
        """Return the sentences on a strike that the target avoids, in the way that one of the variants says."""
        result = self.say(*variants) if self.reactions else self.but(*variants)
        return self._with_any_damage([*self._attack(), result])

    def dodged(self) -> list[str]:
        return self.avoided(
            _("{target} dodges."), _("{target} gets out of the way."), _("{target} dodges just in time.")
        )

    def failed(self, *variants: str, after_reactions: str) -> list[str]:
        """Return the sentences that tell of a miss or a fumble. The strike's dice pick one of the templates `variants`.

        If others have acted in between, the template `after_reactions` makes the attack its subject.
        """
        result = self.but(after_reactions) if self.reactions else self.but(*variants)
        return self._with_any_damage([*self._attack(naming_the_target=not self.reactions), result])

    def _condition(self) -> Iterator[str]:
        return condition_sentences(self.moment, self.blow.target, [self.blow], self.words)

    def _parried(self) -> list[str]:
        who, known = self.blow.target, self.moment.shows_numbers_of(self.blow.target)
        band = self.words.band(who)
        if (not self.blow.damage) if known else band is HealthBand.UNHURT:
            return [self.say(_("{target} parries the blow {where} without being hurt."))]
        if known:
            taken = _("{target} still takes {damage} {where}{wound}.")
        elif band is HealthBand.HURT and not self.moment.fell(who):
            return [self.say(_("{target} parries the blow {where}.")), self.say(_("{target} is not badly hurt."))]
        else:
            taken = _("{target} still takes a hit {where}.")
        return [self.say(_("{target} parries.")), self.but(taken), *self._condition()]

    def _hit(self) -> list[str]:
        blow = self.blow
        if self.reactions or not (blow.damage and self.moment.shows_numbers_of(blow.target)):
            taken = hits_taken_sentence(self.moment, blow.target, [blow], self.words)
            return [taken.linked(Link.BUT) if self.reactions and not self.is_covered else taken]
        if blow.critical:
            hit = self.say(pgettext("from any of {attacker} {target}", "{attacker} lands a critical hit on {target}."))
        else:
            hit = self.say(
                pgettext("from any of {attacker} {target}", "{attacker} hits {target}."),
                pgettext("from any of {attacker} {target}", "{attacker} scores a hit on {target}."),
                pgettext("from any of {attacker} {target}", "{attacker} lands a hit on {target}."),
            )
        return [hit, self.say(_("{target} takes {damage} {where}{wound}."))]

    def landed(self) -> list[str]:
        return [*self._attack(), *(self._parried() if self.blow.parried else [*self._hit(), *self._condition()])]

    def at_the_unseen(self) -> Verdict:
        """Return the verdict on a target whom the players do not see, which leaves out the location and the damage."""
        assert self.blow.target == UNSEEN
        attack = self.say(_("{attacker} attacks something unseen{means}."))
        if self.blow.location is None:
            headline = pgettext("headline", "Fumble") if self.blow.fumble else _("Nothing lands")
            return Verdict(headline, [attack, self.but(_("{attacker} hits nothing."))], Tone.QUIET)
        hit = self.say(_("{attacker} scores a critical hit.") if self.blow.critical else _("{attacker} scores a hit."))
        return Verdict(pgettext("headline", "Something unseen is hit"), [attack, hit], Tone.HARM)
