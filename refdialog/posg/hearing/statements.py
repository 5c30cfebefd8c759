"""Taking in what the partner says about things: what they are, and where."""

from dataclasses import replace

from refdialog.posg import anaphora
from refdialog.posg.conversation import DOES_NOT_FIT, Conversation
from refdialog.posg.hearing.descriptions import identify, say_which
from refdialog.posg.hearing.stance import Stance
from refdialog.posg.request import Evidence, Request, weigh
from refdialog.semantics.kinds import kind_fit
from refdialog.world.acts import HANDLING, Act, ActKind, Mention
from refdialog.world.exchange import Cue


def take_in(talk: Conversation, act: Act, subject: Mention, stance: Stance) -> None:
    said, meant = act.predicate, _plainly_meant(talk, act, subject, stance)
    if said and said.noun and meant:
        _rename(talk, meant, act, said, stance)
    elif said and said.noun and not (subject.anaphoric and stance.asked):
        if not said.any_will_do:  # worth asking which is meant
            talk.withdraw_question()
            talk.agenda.interrupt(Request(act))
    elif stance.asked and talk.agenda.could_mean(subject):  # "the mug is on the shelf"
        for mention in filter(None, [subject, said]):
            say_which(talk, replace(mention, count=1, any_will_do=False), stance)
    elif said and said.place:
        _locate(talk, meant, subject, said.place)
    elif said and said.looks and meant:  # "that's teal"
        talk.name(meant, act)
        talk.notice = Cue.NOTED
    elif said and subject.anaphoric:
        identify(talk, Act(ActKind.IDENTIFY, said), said, stance)


def _plainly_meant(talk: Conversation, act: Act, subject: Mention, stance: Stance) -> str | None:
    """The object that the words pick out with no need of a question."""
    things = talk.world.scene.by_id
    if subject.anaphoric:
        known = anaphora.antecedents(act, talk.agenda.focus, talk.agenda.last, talk.world)
        meant = stance.guess if stance.asked else known
        return meant[0] if len(meant) == 1 and meant[0] in things else None
    one = replace(subject, count=1, any_will_do=False)
    belief = weigh(Act(act.kind, one), Evidence(things, (one,)), talk.partner, talk.body).belief
    return belief.best if belief.doubt(belief.best) <= talk.budget.most_doubt else None


def _rename(talk: Conversation, meant: str, act: Act, name: Mention, stance: Stance) -> None:
    """The open request, or the last one, may look different in the light of it."""
    last, before = talk.agenda.correctable, talk.world.scene.by_id[meant].kind
    talk.name(meant, act)
    if last and last.referents == [meant]:
        wanted = last.act.mention if last.act.mention and last.act.mention.noun else None
        kind = talk.world.scene.by_id[meant].kind
        is_wrong = wanted and kind != before and kind_fit(wanted.noun, kind) < DOES_NOT_FIT
        if stance.objecting or (is_wrong and last.act.kind in HANDLING):
            talk.correct(last, wanted)
    if talk.search.is_for(name):
        talk.seek_again()
    if (current := talk.agenda.current) and current.evidence:
        talk.withdraw_question()
        current.evidence = current.evidence.forgetting_fit(meant)
    else:
        talk.notice = Cue.NOTED


def _locate(talk: Conversation, meant: str | None, subject: Mention, place: str) -> None:
    """The partner is believed, except against what is in plain view."""
    scene, talk.notice = talk.world.scene, Cue.NOTED
    if meant is None:
        talk.search.note(subject.noun, place)
    elif (thing := scene.by_id[meant]).place != place:
        in_view = thing.visible and thing.place and not scene.place(thing.place).closed
        if in_view or (meant == talk.world.held_id and not talk.body.may_have_lost_hold):
            talk.notice = Cue.SEEN_ELSEWHERE
        else:
            talk.world.put(thing, place)
            talk.observe()
    if talk.search.is_for(subject) and talk.seek_again(place):
        talk.notice = Cue.NONE
