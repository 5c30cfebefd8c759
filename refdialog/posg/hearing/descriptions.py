"""A bare description: an answer, a correction, or a thing to pick out."""

from dataclasses import replace

from refdialog.posg.answers import Answer, as_options
from refdialog.posg.conversation import DOES_NOT_FIT, Conversation
from refdialog.posg.hearing.stance import Stance
from refdialog.posg.request import Request
from refdialog.world.acts import AT_PLACES, HANDLING, Act, ActKind, Mention


def identify(talk: Conversation, act: Act, mention: Mention, stance: Stance) -> None:
    last, current = talk.agenda.last, talk.agenda.current
    given_up, is_about_plan = talk.given_up, talk.body.acting and not stance.has_requested
    if current and current.act.mention and (act.joined or act.additional):
        if not act.joined:
            go_along_with(talk, stance)
        talk.add(replace(current.act, mention=mention, joined=act.joined))
    elif stance.objecting and is_about_plan and last and last.referents:
        _during_or_after(talk, act, mention, last, objecting=True)
    elif talk.agenda.belief:
        say_which(talk, mention, stance)
    elif act.place and talk.search.missing:  # "it's in the cupboard"
        talk.seek_again(act.place)
    elif act.place and given_up and given_up.act.lacks_place:
        talk.add(replace(given_up.act, place=act.place))
    elif stance.objecting and given_up and given_up.act.kind in HANDLING:
        talk.add(replace(given_up.act, mention=mention, joined=False))  # "no, the knife"
    elif stance.objecting and act.place and last and last.act.kind in AT_PLACES:
        talk.add(replace(last.act, place=act.place))
    elif last and last.referents and (stance.objecting or talk.body.acting):
        _during_or_after(talk, act, mention, last, stance.objecting)
    elif (
        _goes_on_alike(act, mention)
        and last
        and last is talk.agenda.latest
        and last.act.kind in HANDLING
    ):
        talk.add(replace(last.act, mention=mention, joined=False))  # "now the other one"
    else:
        talk.add(act)


def say_which(talk: Conversation, mention: Mention, stance: Stance) -> None:
    """Words about the current request's object."""
    agenda, belief, options = talk.agenda, talk.agenda.belief, stance.options
    talk.question = None
    if mention.option is not None:
        if mention.option < len(options):
            agenda.take_answer(Answer(as_options(options), mention.option))
        return
    refused = stance.guess if mention.contrasts else []
    agenda.rule_out(refused)
    if belief and not mention.is_of_one and agenda.could_mean(mention):
        offered = [name for option in options for name in option]
        in_doubt = offered if len(options) > 1 else belief.contenders()
        agenda.widen(mention, [name for name in in_doubt if name not in refused])
    else:
        agenda.describe_further(mention, afresh=stance.objecting)


def go_along_with(talk: Conversation, stance: Stance) -> None:
    """Carrying on confirms a guess, but picks nothing from a choice."""
    if talk.question and stance.guess:
        talk.answer(yes=True)
    talk.withdraw_question()


def _during_or_after(
    talk: Conversation, act: Act, mention: Mention, last: Request, objecting: bool
) -> None:
    """With no objection, words that fit the running plan's object only say more about it."""
    if act.place and last.act.kind is ActKind.PUTDOWN:  # "no, in the cupboard"
        if objecting:
            talk.agenda.correct_destination(act.place)
    elif act.additional and not objecting:
        talk.add(replace(last.act, mention=mention, joined=False))
    elif (
        objecting
        or mention.contrasts
        or all(talk.fit(mention, n) < DOES_NOT_FIT for n in last.referents)
    ):
        talk.correct(last, None if mention.anaphoric else mention)


def _goes_on_alike(act: Act, mention: Mention) -> bool:
    return mention.contrasts or act.additional or "same" in mention.words.split()
