"""Acts that are not to be taken as they stand, because of when they came."""

from collections.abc import Sequence

from refdialog.posg.conversation import Conversation
from refdialog.world.acts import PHYSICAL_REQUESTS, Act, ActKind
from refdialog.world.exchange import Cue

YES_OR_NO = frozenset({ActKind.ACKNOWLEDGE, ActKind.DENY})


def is_being_done(talk: Conversation, acts: Sequence[Act]) -> bool:
    """One who repeats a request while the robot is at work does not want it done twice."""
    return (talk.body.is_at_work or talk.cue() is Cue.REQUEST) and all(
        act.kind in PHYSICAL_REQUESTS and not (act.mention and act.mention.contrasts)
        for act in acts
    )


def needs_its_question(act: Act) -> bool:
    """Whether it means nothing apart from the question that it answers: "yes", "the first one"."""
    return act.kind in YES_OR_NO or (act.mention is not None and act.mention.option is not None)


def is_terse(act: Act) -> bool:
    """Whether it could as well answer someone else: "yes", "right"."""
    if act.kind is ActKind.IDENTIFY and act.mention:
        return " " not in act.mention.words and not act.mention.noun
    return act.kind in YES_OR_NO or act.kind is ActKind.NOT_FOR_ME
