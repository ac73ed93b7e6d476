"""This module words Fanatic Blood's events as verdicts to read aloud."""

from core.base.i18n import _, ngettext, pgettext
from core.base.numbers import show
from core.games.fanatic_blood.actions import Cause
from core.games.fanatic_blood.events import (
    Attacked,
    Consequence,
    Healed,
    HpChanged,
    Inflicted,
    InitiativeRolled,
    LongActionSet,
    Resisting,
    SkillUsed,
)
from core.games.fanatic_blood.scene import Moment
from core.games.fanatic_blood.text import attack_verdicts, labels
from core.games.fanatic_blood.text.attack_verdicts import healing_sentence, hit_points_sentence, status_sentences
from core.model.events import Event
from core.model.sheets import ENEMIES, PARTY, side_label
from core.wording.verdicts import Verdict, enemy_condition_sentence, spoken_names
from core.wording.view_models import Tone


def _goes_without_saying(consequence: Consequence, event: SkillUsed) -> bool:
    """Return whether a consequence is too obvious to tell: the skill gave a status of its own name, with no roll."""
    return isinstance(consequence, Inflicted) and consequence.status.name == event.skill_name and not consequence.roll


def _skill_verdict(event: SkillUsed, moment: Moment) -> Verdict:
    on_others = any(who != event.by for who in event.targets)
    if event.skill_name:
        template = _("{name} uses {skill} on {names}.") if on_others else _("{name} uses {skill}.")
    else:
        template = _("{name} uses a skill on {names}.") if on_others else _("{name} uses a skill.")
    on, skill = spoken_names(moment, event.targets), event.skill_name or _("Skill")
    sentences = [template.format(name=moment.name(event.by), skill=skill, names=on)]
    sentences += attack_verdicts.consequence_sentences(
        [each for each in event.consequences if not _goes_without_saying(each, event)], moment
    )
    healed = {each.who for each in event.consequences if isinstance(each, Healed)}
    gains = {attack_verdicts.hit_points_gained(moment, who) for who in healed if moment.shows_numbers_of(who)}
    given = [each for each in event.consequences if isinstance(each, Inflicted)]
    headline, tone = skill, Tone.GOOD
    if len(gains) == 1 and (gain := gains.pop()):
        headline = pgettext("headline", "{skill}: heals {amount}").format(skill=skill, amount=gain)
    elif given and not any(each.took_hold for each in given):
        headline, tone = pgettext("headline", "{skill}: resisted").format(skill=skill), Tone.QUIET
    elif any(each.took_hold and each.status.harmful for each in given):
        tone = Tone.HARM
    return Verdict(headline, sentences, tone, footnotes=list(attack_verdicts.uses_left(moment, event.by, event.skill)))


def _loss_sentences(event: HpChanged, moment: Moment, who: int) -> list[str]:
    known = moment.shows_numbers_of(who)
    if event.status:
        template = _("{status} does {damage} damage to {name}.") if known else _("{status} wears {name} down.")
    else:
        template = _("{name} takes {damage} damage.") if known else _("{name} takes damage.")
    loss = template.format(status=event.status, name=moment.name(who), damage=show(event.amount))
    if moment.fell(who):
        return [loss]
    band = labels.health(moment.after, who).band
    return [loss, hit_points_sentence(moment, who) if known else enemy_condition_sentence(moment, who, band)]


def _hit_points_verdict(event: HpChanged, moment: Moment) -> Verdict | None:
    seen = [who for who in event.involved if who in moment.before and who in moment.after]
    if not seen:
        return None
    if event.cause is Cause.SET:
        return Verdict(pgettext("headline", "Hit points set"), [hit_points_sentence(moment, who) for who in seen])
    if event.cause is Cause.HEALING or event.amount < 0:
        sentences = [_("{status} is at work.").format(status=event.status)] if event.status else []
        sentences += (healing_sentence(moment, who) for who in seen)
        return Verdict(event.status or pgettext("headline", "Healing"), sentences, Tone.GOOD)
    headline = event.status or pgettext("headline", "Damage")
    if all(map(moment.shows_numbers_of, seen)):
        headline = f"{headline} −{show(event.amount)}"
    return Verdict(headline, [each for who in seen for each in _loss_sentences(event, moment, who)], Tone.HARM)


def _resisting_verdict(event: Resisting, moment: Moment) -> Verdict | None:
    if not (rolls := event.rolls):
        return None
    sentences = status_sentences(
        moment, ((each.who, each.status, not each.resisted) for each in rolls), retry=not event.given
    )
    resisted = sum(each.resisted for each in rolls)
    if len(rolls) > 1:
        headline = _("{resisted} of {rolls} resisted")
    elif resisted:
        headline = pgettext("headline", "{status} is resisted")
    else:
        headline = _("{status} takes hold") if event.given else _("{status} persists")
    headline = headline.format(resisted=resisted, rolls=len(rolls), status=rolls[0].status)
    return Verdict(headline, sentences, Tone.GOOD if resisted == len(rolls) else Tone.HARM)


def _initiative_verdict(event: InitiativeRolled) -> Verdict:
    first = event.order[0]
    sentences = {PARTY: _("The party goes first."), ENEMIES: _("The enemies go first.")}
    sentence = sentences.get(first) or _("The first turns go to {side}.").format(side=first)
    headline = pgettext("headline", "First to act: {first}").format(first=side_label(first))
    deferred = event.winner != first
    return Verdict(headline, [_("The winners of the roll choose to wait."), sentence] if deferred else [sentence])


def _long_action_verdict(event: LongActionSet, moment: Moment) -> Verdict:
    if not event.rounds:
        template = _("{name} breaks off {action}.")
    elif moment.shows_numbers_of(event.who):
        template = ngettext(
            "{name} begins {action}, which takes {count} round.",
            "{name} begins {action}, which takes {count} rounds.",
            event.rounds,
        )
    else:
        template = _("{name} begins {action}.")
    return Verdict(event.name, [template.format(name=moment.name(event.who), action=event.name, count=event.rounds)])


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
    sentences = list(attack_verdicts.skill_sentences(event, moment)) if isinstance(event, Attacked) else []
    return Verdict(pgettext("headline", "Out of nowhere"), sentences, Tone.NOTABLE) if sentences else None
