"""One list of readings from a recogniser's N-best list, each weighed by the sense that it makes."""

from collections.abc import Sequence
from dataclasses import replace

from refdialog.listener.faults import doubted, faults, likeliest, may_replace
from refdialog.semantics.plans import LIFTS
from refdialog.world.acts import PHYSICAL_REQUESTS, Act, ActKind, NBest, Reading

_OBJECTIONS = frozenset({ActKind.CANCEL, ActKind.STOP, ActKind.WAIT, ActKind.DENY})
# Beside a transcript that is a sensible request, the odds on one that is nonsense or small talk.
_NONSENSE, _SMALL_TALK = 0.05, 0.3
# Below these a request is confirmed first, and is probably noise.
_LEAST_TRUSTED, _LEAST_HEARD = 0.6, 0.35
_HEARD_IN_NOISE = 0.3


def weighed(heard: Sequence[tuple[list[Reading], float]]) -> list[Reading]:
    """`heard` has each transcript's readings and weight, the recogniser's favourite first."""
    if len(heard) < 2:
        return [reading for readings, _ in heard for reading in readings]
    favourite = heard[0][0]
    best = min((readings for readings, weight in heard if weight), key=faults)
    is_request = any(act.kind in PHYSICAL_REQUESTS for act in likeliest(best))
    if not (is_request and may_replace(likeliest(best), likeliest(favourite))):
        rivals = list(heard)
    else:
        rivals = [_beside(best, readings, weight) for readings, weight in heard]
        several = {_wants_several(one) for one, _ in heard if faults(one) == faults(best)}
        if best is not favourite or len(several) > 1:  # "the mugs", or "the mug"?
            rivals = [(doubted(readings), weight) for readings, weight in rivals]
    total = sum(weight for _, weight in rivals)
    return [
        replace(reading, weight=reading.weight * weight / total)
        for readings, weight in rivals
        for reading in readings
    ]


def allowing_for_noise(readings: list[Reading], utterance: str | NBest) -> list[Reading]:
    faith = _faith(utterance)
    if faith >= _LEAST_HEARD:
        return readings if faith >= _LEAST_TRUSTED else doubted(readings)
    faint = [replace(reading, weight=reading.weight * _HEARD_IN_NOISE) for reading in readings]
    return [*faint, Reading(1 - _HEARD_IN_NOISE, (Act(ActKind.NOT_FOR_ME),))]


def _faith(utterance: str | NBest) -> float:
    """The recogniser's, in all of its transcripts together. Some give none, and leave it at 0."""
    confidences = [] if isinstance(utterance, str) else [c for _, c in utterance]
    # More than 1 in all, they are no shares of one probability: Whisper's are means over tokens.
    return (sum(confidences) if sum(confidences) <= 1.01 else max(confidences)) or 1.0


def _beside(
    best: list[Reading], readings: list[Reading], weight: float
) -> tuple[list[Reading], float]:
    """A transcript's readings and weight, given that the most sensible one is a request."""
    acts, wanted = likeliest(readings), likeliest(best)
    if any(act.kind in _OBJECTIONS for act in acts):  # it may forbid the request
        return readings, weight
    if all(act.kind is ActKind.NOT_FOR_ME for act in acts):
        return readings, weight * _SMALL_TALK
    if faults(readings) > faults(best):
        weight *= _NONSENSE
        if any(act.lacks_place for act in acts):  # no rival to a place that is there
            return [Reading(1.0, (Act(ActKind.UNKNOWN),))], weight
    if not (_only_lifts(acts) and _only_lifts(wanted)):
        return readings, weight
    # Neither "get" against "pick up" nor a stray "and" is doubt about what to do.
    if len(_lifted(acts)) != len(_lifted(wanted)):
        return doubted(best), weight
    lift = _lifted(wanted)[0].kind
    return [
        replace(r, acts=tuple(replace(a, kind=lift) if a.kind in LIFTS else a for a in r.acts))
        for r in readings
    ], weight


def _lifted(acts: Sequence[Act]) -> list[Act]:
    return [act for act in acts if act.kind in LIFTS]


def _only_lifts(acts: Sequence[Act]) -> bool:
    kinds = {act.kind for act in acts} & PHYSICAL_REQUESTS
    return bool(kinds) and kinds <= LIFTS


def _wants_several(readings: Sequence[Reading]) -> bool:
    return any(act.mention and act.mention.count != 1 for act in likeliest(readings))
