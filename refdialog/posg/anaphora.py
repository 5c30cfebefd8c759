"""Where belief starts for words that lean on the dialogue: "it", "another", "no, the red one"."""

from collections.abc import Sequence
from dataclasses import replace

from refdialog.posg.request import Evidence, Request
from refdialog.posg.surroundings import Surroundings
from refdialog.semantics.kinds import same_head
from refdialog.world.acts import LETTING_GO, PHYSICAL_REQUESTS, Act, Mention
from refdialog.world.scene import Scene, SceneObject

CONTRADICTION = 0.02  # words that fit the belief less well than this replace the description
_FOCUS_ODDS = 1e4  # that "it" is the object last settled on, against all else together
_OTHER_KIND = 1e-3  # a correction mostly keeps the kind: "the blue mug ... no, the red one"
_OTHER_LOOKS = 0.01  # and "the other one" mostly fits the same words as the first did
_WANTS_NOTHING = 0.25  # the odds that a bare "no" is not about which object


def opening(
    act: Act, mention: Mention, focus: Sequence[str], last: Request | None, world: Surroundings
) -> Evidence:
    things = world.scene.by_id
    if mention.anaphoric and (meant := antecedents(act, focus, last, world)):
        odds = _FOCUS_ODDS * (len(things) + 1)
        # "It" fits everything, so what is left of `absent` is doubt that anything was asked.
        absent = 1 + odds * mention.absent / max(sum(mention.likelihoods.values()), 1)
        gone = {name: SceneObject(name) for name in meant if name not in things}
        given = dict.fromkeys(things, 1.0) | dict.fromkeys(meant, odds)
        return Evidence(things | gone, given=given, absent=absent)
    if mention.contrasts and focus:
        evidence, used = Evidence(things, (mention,)), list(focus)
        if last and last.evidence and last.referents[-1:] == focus[-1:]:
            used += last.evidence.excluded if mention.any_will_do else ()
            if not mention.noun:
                evidence = instead_of(focus[-1], last, mention, world.scene)
        return evidence.excluding(used, 0.0)
    return Evidence(things, (mention,))


def among(names: Sequence[str], mention: Mention, scene: Scene) -> Evidence:
    """For words about one of a few objects that are under discussion."""
    given = dict.fromkeys(scene.by_id, _OTHER_KIND) | dict.fromkeys(names, 1.0)
    return Evidence(scene.by_id, (mention,), given=given)


def antecedents(
    act: Act, focus: Sequence[str], last: Request | None, world: Surroundings
) -> list[str]:
    """What "it" could be. The thing to put down may be the one in hand, whatever came since."""
    held = world.held_id
    only_named = last is None or last.act.kind not in PHYSICAL_REQUESTS
    if held and held not in focus and (not focus or (act.kind in LETTING_GO and only_named)):
        return [*focus, held]
    return list(focus)


def instead_of(wrong: str, last: Request, mention: Mention | None, scene: Scene) -> Evidence:
    """For another object than the one that `last` settled on. With no words, it must be checked."""
    evidence = afresh(wrong, mention, scene)
    weights = dict(evidence.given or {})
    says_more = mention and (mention.noun or mention.looks or mention.relative or mention.place)
    for first in last.descriptions[:1] if wrong == last.referents[-1] and not says_more else ():
        weights = _favouring_rivals(weights, wrong, first)
    if len(weights) == 2 and not (mention and mention.any_will_do):
        weights = dict.fromkeys(weights, 1.0)
    weights[wrong] = 0.0
    absent = 1.0 if mention else _WANTS_NOTHING * sum(weights.values()) or 1.0
    return replace(evidence, given=weights, absent=absent)


def _favouring_rivals(weights: dict[str, float], wrong: str, first: Mention) -> dict[str, float]:
    """Towards the objects that the first words fitted as well as they did the wrong one."""
    if first.relative:
        return weights
    fit, best = first.likelihoods, max(first.likelihoods.get(wrong, 0.0), 1e-9)
    weights = {n: w * max(min(fit.get(n, 0) / best, 1), _OTHER_LOOKS) for n, w in weights.items()}
    # After "a red cup", a blue one will not do. After "the red cup", red only told them apart.
    rest = max((w for name, w in weights.items() if name != wrong), default=0.0)
    scale = 1.0 if first.any_will_do else max(rest, _OTHER_LOOKS)
    return {name: w / scale for name, w in weights.items()}


def afresh(example: str | None, mention: Mention | None, scene: Scene) -> Evidence:
    """A new start that keeps to the example's kind, if the new words allow it."""
    kind = scene.by_id[example].kind if example in scene.by_id else None
    alike = {thing.id for thing in scene.objects if same_head(kind, thing.kind)}
    if mention and not any(mention.likelihoods.get(n, 0) > CONTRADICTION for n in alike):
        alike = set(scene.by_id)
    weights = {name: 1.0 if name in alike else _OTHER_KIND for name in scene.by_id}
    return Evidence(scene.by_id, (mention,) if mention else (), given=weights)
