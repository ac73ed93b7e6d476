"""This module words Fanatic Blood's events as verdicts to read aloud."""

from collections.abc import Iterable, Iterator

from core.base.i18n import _, ngettext, pgettext
from core.base.numbers import show
from core.games.fanatic_blood.actions import Cause
from core.games.fanatic_blood.events import (
    Attacked,
    Healed,
    HpChanged,
    Inflicted,
    InitiativeRolled,
    LongActionSet,
    Resisting,
    SkillUsed,
)
from core.games.fanatic_blood.scene import Moment
from core.games.fanatic_blood.text import attack_verdicts
from core.games.fanatic_blood.text.attack_verdicts import healing_sentence, hit_points_sentence, status_sentences
from core.model.events import Event
from core.model.sheets import ENEMIES, PARTY, side_label
from core.wording.harm import condition_sentences
from core.wording.nouns import about, all_named, named, number_word, quoted, skills_named, status_named
from core.wording.sentences import say
from core.wording.verdicts import Verdict
from core.wording.view_models import Tone


def _consequence_sentences(event: SkillUsed, moment: Moment) -> Iterator[str]:
    """Yield sentences on what a skill did. Of a status that has the skill's own name, only a resist roll is told."""
    own = [each for each in event.consequences if isinstance(each, Inflicted) and each.status.name == event.skill_name]
    others = [each for each in event.consequences if each not in own]
    # What befalls the user comes first, where it can join the sentence that names the skill.
    yield from attack_verdicts.consequence_sentences([each for each in others if each.who == event.by], moment)
    yield from attack_verdicts.consequence_sentences([each for each in others if each.who != event.by], moment)
    if failed := [each.who for each in own if each.roll and each.took_hold]:
        yield about(
            moment, failed, lambda count: ngettext("{names} fails to resist.", "{names} fail to resist.", count)
        )
    if passed := [each.who for each in own if not each.took_hold]:
        yield about(moment, passed, lambda count: ngettext("{names} resists.", "{names} resist.", count))


def _skill_verdict(event: SkillUsed, moment: Moment) -> Verdict:
    if not (others := [who for who in event.targets if who != event.by]):
        template = _("{name} uses {skill}.")
    elif event.by in event.targets:
        template = _("{name} uses {skill} on themselves and on {names}.")
    else:
        template = _("{name} uses {skill} on {names}.")
    name, skill = named(moment, event.by), event.skill_name or _("Skill")
    sentences: list[str] = [
        say(template, name=name, skill=skills_named([event.skill_name]), names=all_named(moment, others))
    ]
    sentences += _consequence_sentences(event, moment)
    healed = {each.who for each in event.consequences if isinstance(each, Healed)}
    gains = {attack_verdicts.hit_points_gained(moment, who) for who in healed if moment.shows_numbers_of(who)}
    given = [each for each in event.consequences if isinstance(each, Inflicted)]
    headline, tone = skill, Tone.GOOD
    if len(gains) == 1 and (gain := gains.pop()):
        headline = say(pgettext("headline", "{skill}: heals {amount}"), skill=skill, amount=gain)
    elif given and not any(each.took_hold for each in given):
        headline, tone = say(pgettext("headline", "{skill}: resisted"), skill=skill), Tone.QUIET
    elif any(each.took_hold and each.status.harmful for each in given):
        tone = Tone.HARM
    return Verdict(headline, sentences, tone, footnotes=list(attack_verdicts.uses_left(moment, event.by, event.skill)))


def _loss_sentences(event: HpChanged, moment: Moment, who: int) -> Iterator[str]:
    words = attack_verdicts.damage_words(moment)
    damage = words.damage(event.amount) if moment.shows_numbers_of(who) else _("some damage")
    template = _("{name} takes {damage} from {status}.") if event.status else _("{name} takes {damage}.")
    yield say(template, name=named(moment, who), damage=damage, status=status_named(moment, [who], event.status or ""))
    yield from condition_sentences(moment, who, (), words)


def _is_wasted_on(moment: Moment, who: int) -> bool:
    return moment.shows_numbers_of(who) and not attack_verdicts.hit_points_gained(moment, who)


def _are_fallen_enemies(moment: Moment, who: Iterable[int]) -> bool:
    return not any(moment.after[each].in_party or moment.before.fighting(each) for each in who)


def _healing_sentences(event: HpChanged, moment: Moment, who: int) -> Iterator[str]:
    if event.status and not _is_wasted_on(moment, who):
        status = status_named(moment, [who], event.status)
        yield say(_("{name} benefits from {status}."), name=named(moment, who), status=status)
    yield healing_sentence(moment, who)


def _hit_points_verdict(event: HpChanged, moment: Moment) -> Verdict | None:
    seen = [who for who in event.involved if who in moment.before and who in moment.after]
    if not seen:
        return None
    if event.cause is Cause.SET:
        return Verdict(pgettext("headline", "Hit points set"), [hit_points_sentence(moment, who) for who in seen])
    if event.cause is Cause.HEALING or event.amount < 0:
        sentences = [each for who in seen for each in _healing_sentences(event, moment, who)]
        is_idle = all(_is_wasted_on(moment, who) for who in seen)
        return Verdict(event.status or pgettext("headline", "Healing"), sentences, Tone.GOOD, is_idle=is_idle)
    headline = event.status or pgettext("headline", "Damage")
    if all(map(moment.shows_numbers_of, seen)):
        headline = f"{headline} −{show(event.amount)}"
    sentences = [each for who in seen for each in _loss_sentences(event, moment, who)]
    return Verdict(headline, sentences, Tone.HARM, is_idle=bool(event.status) and _are_fallen_enemies(moment, seen))


def _resisting_verdict(event: Resisting, moment: Moment) -> Verdict | None:
    if not (rolls := event.rolls):
        return None
    sentences = list(
        status_sentences(moment, ((each.who, each.status, event.given, not each.resisted) for each in rolls))
    )
    resisted = sum(each.resisted for each in rolls)
    if len(rolls) > 1:
        headline = _("{resisted} of {rolls} resisted")
    elif resisted:
        headline = pgettext("headline", "{status} is resisted")
    else:
        headline = _("{status} takes hold") if event.given else _("{status} persists")
    headline = say(headline, resisted=resisted, rolls=len(rolls), status=rolls[0].status)
    return Verdict(headline, sentences, Tone.GOOD if resisted == len(rolls) else Tone.HARM)


def _initiative_verdict(event: InitiativeRolled) -> Verdict:
    first = event.order[0]
    sentences = {PARTY: _("The party goes first."), ENEMIES: _("The enemies go first.")}
    sentence = sentences.get(first) or say(_("The side {side} goes first."), side=quoted(first))
    headline = say(pgettext("headline", "First to act: {first}"), first=side_label(first))
    deferred = event.winner != first
    return Verdict(headline, [_("The winners of the roll choose to wait."), sentence] if deferred else [sentence])


def _long_action_verdict(event: LongActionSet, moment: Moment) -> Verdict:
    if not event.rounds:
        template = _("{name} breaks off the action {action}.")
    elif moment.shows_numbers_of(event.who):
        template = ngettext(
            "{name} begins an action that takes a round: {action}.",
            "{name} begins an action that takes {count} rounds: {action}.",
            event.rounds,
        )
    else:
        template = _("{name} begins a long action: {action}.")
    sentence = say(template, name=named(moment, event.who), action=quoted(event.name), count=number_word(event.rounds))
    return Verdict(event.name, [sentence])


def verdict(event: Event, moment: Moment) -> Verdict | None:
    match event:
        case Attacked():
            return attack_verdicts.attack_verdict(event, moment)
        case SkillUsed():
            return _skill_verdict(event, moment)
        case HpChanged():
            return _hit_points_verdict(event, moment)
        case Resisting():
            return _resisting_verdict(event, moment)
        case InitiativeRolled():
            return _initiative_verdict(event)
        case LongActionSet():
            return _long_action_verdict(event, moment)
    return None


def unseen_verdict(event: Event, moment: Moment) -> Verdict | None:
    """Return a verdict that names the skills which combatants in view used against an unseen attacker, or None."""
    sentences = list(attack_verdicts.reaction_sentences(event, moment)) if isinstance(event, Attacked) else []
    return Verdict(pgettext("headline", "Out of nowhere"), sentences, Tone.NOTABLE) if sentences else None
