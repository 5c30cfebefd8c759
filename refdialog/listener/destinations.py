"""Where a thing is to be put."""

from collections.abc import Sequence

from refdialog.listener.grounder import Grounder
from refdialog.listener.places import end_of_noun, one_place
from refdialog.posg.referents import ReferentBelief
from refdialog.semantics.phrase import Role, Word
from refdialog.world.acts import Act, ActKind
from refdialog.world.scene import PARTNER

_BESIDE = frozenset({"next", "beside", "by", "near", "close"})
_SURE_OF_LANDMARK = 0.9


def putting(goal: Sequence[Word], grounder: Grounder, it: ReferentBelief) -> Act:
    """With no goal, "put it down" is near the partner. One that names no place is left None."""
    if not goal:
        return Act(ActKind.PUTDOWN, place=PARTNER)
    scene, place, rest = grounder.scene, None, goal
    if goal[0].role is not Role.SPACE:
        end = end_of_noun(goal, 0)
        place, rest = one_place(goal[:end], scene), goal[end:]
        if place is None or not rest:
            return Act(ActKind.PUTDOWN, place=place)
    start = next((i for i, word in enumerate(rest) if word.role is not Role.SPACE), 0)
    if _BESIDE.isdisjoint(word.text for word in rest[:start]):
        return Act(ActKind.PUTDOWN, place=place)
    belief = it
    if [word.text for word in rest[start:]] != ["it"]:
        there = [thing.id for thing in scene.objects if place in (None, thing.place)]
        in_doubt = grounder.meaning.members(there) if place else None
        belief = ReferentBelief.uniform(there).after(grounder.ground(rest[start:], in_doubt))
    if belief.best is None or belief.probabilities[belief.best] < _SURE_OF_LANDMARK:
        return Act(ActKind.PUTDOWN, place=place)
    mark = scene.by_id[belief.best]
    position = mark.position if place in (None, mark.place) else None
    beside = None if place else mark.id
    return Act(ActKind.PUTDOWN, place=place or mark.place, position=position, beside=beside)
