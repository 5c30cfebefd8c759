"""From the listener's weighted readings to the acts that the tracker goes by."""

from collections.abc import Sequence
from dataclasses import replace

from refdialog.world.acts import PHYSICAL_REQUESTS, Act, ActKind, Reading, mix_mentions

_ANSWERS = frozenset({ActKind.ACKNOWLEDGE, ActKind.DENY})
_CONSEQUENTIAL = (
    PHYSICAL_REQUESTS | _ANSWERS | {ActKind.CANCEL, ActKind.STOP, ActKind.AGAIN, ActKind.DONE}
)
# Of the chance that nothing was being asked for: how much counts as doubt about the object, so
# that the robot confirms first, and how much is too much to go on with.
_DOUBT_CARRIED = 0.5
_MOST_DOUBT = 0.35
_MOST_REFUSAL = 0.1
_REFUSALS = frozenset({ActKind.DENY, ActKind.CANCEL, ActKind.STOP})


def agreed_acts(readings: Sequence[Reading], max_error: float, awaits_answer: bool) -> list[Act]:
    """The likeliest acts, with the doubt about which object kept in their mentions.

    Doubt about what to do, such as "open" against "close", cannot be kept that way. If it is above
    `max_error`, the utterance counts as not understood.
    """
    # With no question open, it hardly matters whether a word was "yes".
    matters = _CONSEQUENTIAL if awaits_answer else _CONSEQUENTIAL - {ActKind.ACKNOWLEDGE}

    def consequences(reading: Reading) -> list[tuple[ActKind, str | None]]:
        return [(act.kind, act.place) for act in reading.acts if act.kind in matters]

    groups: dict[tuple[object, ...], list[Reading]] = {}
    for reading in readings:
        if reading.weight > 0:
            shape = tuple((act.kind, act.place) for act in reading.acts)
            groups.setdefault(shape, []).append(reading)
    if not groups:
        return []
    leaders = max(groups.values(), key=lambda group: sum(reading.weight for reading in group))
    meant = consequences(leaders[0])
    dissent = sum(r.weight for r in readings if consequences(r) not in ([], meant))
    doubt = sum(reading.weight for reading in readings if not consequences(reading)) if meant else 0
    if meant and (dissent > max_error or doubt > _MOST_DOUBT):
        return [Act(ActKind.UNKNOWN)]
    # A bare description has no consequences of its own, but as an answer it may start a plan.
    answers = awaits_answer and any(act.kind is ActKind.IDENTIFY for act in leaders[0].acts)
    if answers and not meant and sum(map(_weight_as_refusal, readings)) > _MOST_REFUSAL:
        return [Act(ActKind.UNKNOWN)]
    acts = []
    for index, act in enumerate(leaders[0].acts):
        heard = [(m, r.weight) for r in leaders if (m := r.acts[index].mention)]
        if heard:
            act = replace(act, mention=mix_mentions(heard).doubted(_DOUBT_CARRIED * doubt))
        acts.append(act)
    return acts


def _weight_as_refusal(reading: Reading) -> float:
    refuses = any(act.kind in _REFUSALS for act in reading.acts)
    return reading.weight if refuses and not any(act.mention for act in reading.acts) else 0.0
