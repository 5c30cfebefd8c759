"""A request or a question, which may also answer the robot's own or correct it."""

from dataclasses import replace

from refdialog.posg import anaphora
from refdialog.posg.conversation import DOES_NOT_FIT, Conversation
from refdialog.posg.hearing.descriptions import go_along_with, say_which
from refdialog.posg.hearing.stance import Stance
from refdialog.posg.request import Evidence, Request
from refdialog.world.acts import HANDLING, LETTING_GO, QUESTIONS, Act, ActKind
from refdialog.world.exchange import Cue
from refdialog.world.scene import PARTNER


def take_up(talk: Conversation, act: Act, stance: Stance) -> None:
    current, belief, last = talk.agenda.current, talk.agenda.belief, talk.agenda.last
    if act.kind is ActKind.LOOK and act.place and talk.search.missing:
        talk.seek_again(act.place)
    elif stance.objecting:
        talk.drop_requests()
        if last and _is_for_another_object(talk, act, last):
            talk.correct(last, act.mention)
            talk.agenda.restate(act)
        else:
            if act.kind is ActKind.PUT_BACK:  # "no, put it back"
                talk.partner.objects()
            talk.add(act)
    elif (
        stance.asked
        and current
        and belief
        and (talk.question or belief.doubt(belief.best) > talk.budget.most_doubt)
    ):
        _in_place_of_an_answer(talk, act, current, stance)
    else:
        talk.add(act)


def try_again(talk: Conversation) -> None:
    if talk.agenda.current or talk.seek_again():
        talk.withdraw_question()
    elif talk.body.resume():
        talk.agenda.latest, talk.notice = talk.agenda.last, Cue.ACKNOWLEDGE
        if talk.body.for_partner:
            talk.notice = Cue.NEEDS_HELP
    elif talk.body.halted:
        talk.body.resumes_once_halted = True
    elif not talk.body.acting:
        talk.notice = Cue.NOT_UNDERSTOOD


def _is_for_another_object(talk: Conversation, act: Act, last: Request) -> bool:
    """As in "no, get the red one", and not in "no, put it on the shelf"."""
    mention = act.mention
    if mention is None or mention.anaphoric or not last.referents:
        return False
    is_other = mention.contrasts or all(talk.fit(mention, n) < DOES_NOT_FIT for n in last.referents)
    return is_other and {act.kind, last.act.kind} <= HANDLING


def _in_place_of_an_answer(talk: Conversation, act: Act, current: Request, stance: Stance) -> None:
    agenda, mention = talk.agenda, act.mention
    guess = stance.guess if talk.question else []
    is_about_held = mention and mention.anaphoric and act.kind in LETTING_GO and talk.world.held
    if mention is None or act.kind in QUESTIONS or is_about_held:
        aside = Request(act, _evidence_for_aside(talk, act, guess))
        talk.withdraw_question()
        agenda.interrupt(aside)
    elif act.additional and not mention.anaphoric:  # "and the whisk too"
        go_along_with(talk, stance)
        talk.add(act)
    elif mention.anaphoric:  # "put it on the counter"
        go_along_with(talk, stance)
        agenda.restate(replace(act, mention=current.act.mention))
    elif agenda.could_mean(mention) or mention.contrasts:  # "get the navy one"
        agenda.restate(replace(act, mention=current.act.mention))
        say_which(talk, mention, stance)
    else:
        talk.drop_requests()
        talk.add(act)


def _evidence_for_aside(talk: Conversation, act: Act, guess: list[str]) -> Evidence | None:
    """With no noun, an aside is about those in doubt; "it" may be the guess or what is held."""
    mention, belief, held = act.mention, talk.agenda.belief, talk.world.held_id
    if mention is None or mention.noun or belief is None:
        return None
    names = guess if guess and mention.anaphoric else belief.contenders()
    if act.kind in LETTING_GO and held:
        names = [held, *(guess if act.place not in (None, PARTNER) else ())]
    return anaphora.among(names, mention, talk.world.scene)
