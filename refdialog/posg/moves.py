"""What the robot's own moves do to the conversation. Each is checked before it is made."""

from refdialog.posg.conversation import Conversation
from refdialog.posg.query import Outcome
from refdialog.posg.request import Request
from refdialog.world.acts import PHYSICAL_REQUESTS, Act, ActKind
from refdialog.world.exchange import Cue, Move, Proposal, Question


def make(talk: Conversation, proposal: Proposal) -> bool:
    """False if the move is not the robot's to make."""
    cue, request = talk.cue(), talk.agenda.current
    if cue is Cue.NONE:
        return False
    if cue is talk.notice or request is None:
        talk.notice = Cue.NONE
        if cue is Cue.NEXT_STEPS and request is None and (name := talk.partner.next_need()):
            talk.agenda.focus = [name]  # "then get it"
    elif proposal.move in (Move.SAY, Move.DECLINE):
        talk.decline(request)
    elif cue is not Cue.REQUEST:
        return False
    elif proposal.move is Move.ASK:
        talk.question = Question(proposal.text, proposal.options)
        request.asked.append(talk.question)
    elif proposal.move is Move.ANSWER:
        talk.agenda.pass_over([name for option in proposal.options for name in option])
    elif proposal.move is Move.LOOK:
        return _look(talk, request, proposal.place)
    else:
        return _settle(talk, request, proposal.referent)
    return True


def _look(talk: Conversation, request: Request, place: str | None) -> bool:
    if place not in talk.search.places(request) or talk.body.acting:
        return False
    talk.body.start(Act(ActKind.LOOK, place=place), mistake=request.corrects)
    talk.search.opened = place
    return True


def _settle(talk: Conversation, request: Request, referent: str | None) -> bool:
    if belief := talk.agenda.belief:
        if belief.doubt(referent) > talk.budget.most_doubt:
            return False
        talk.budget.spend(belief.doubt(referent))
    talk.agenda.settle(request, referent if belief else None)
    if request is not talk.agenda.latest:
        return True  # it names more objects, which are settled first
    if not all(name in talk.world.scene.by_id for name in request.referents):
        talk.notice = Cue.LOST_TRACK
        if request.is_query:
            talk.end_query(Outcome.NOT_FOUND)
    elif request.is_query:
        talk.answer_query(request)
    elif request.act.kind is ActKind.ASSERT and referent:
        talk.name(referent, request.act)
    elif request.act.kind in PHYSICAL_REQUESTS:
        talk.body.start(request.act, request.referents, request.corrects)
        if talk.body.for_partner:
            talk.notice = Cue.NEEDS_HELP
    return True
