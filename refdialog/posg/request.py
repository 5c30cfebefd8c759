"""One request, all that has been said about it, and the belief that follows."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace

from refdialog.posg.answers import Answer, answer_likelihoods
from refdialog.posg.body import Body
from refdialog.posg.partner.mind import Partner
from refdialog.posg.quantities import next_of_several
from refdialog.posg.referents import ReferentBelief
from refdialog.world.acts import LETTING_GO, Act, ActKind, Mention
from refdialog.world.exchange import Question
from refdialog.world.scene import Scene, SceneObject

_RULED_OUT = 1e-3
_IN_HAND_ODDS = 100.0  # that the thing to put down is the one held, or one that has been moved
_FITS = 0.25  # of the best fit


@dataclass(frozen=True)
class Evidence:
    """Kept whole, so that the belief can be worked out again when the world or the task changes."""

    things: Mapping[str, SceneObject]  # all that it could mean, even those now out of sight
    descriptions: tuple[Mention, ...] = ()
    answers: tuple[Answer, ...] = ()
    # A prior from the dialogue itself, as for "it", which takes the place of the task's.
    given: Mapping[str, float] | None = None
    absent: float = 1.0
    excluded: Mapping[str, float] = field(default_factory=dict)

    def excluding(self, names: Collection[str], weight: float = _RULED_OUT) -> "Evidence":
        return replace(self, excluded={**self.excluded, **dict.fromkeys(names, weight)})

    def unread(self, scene: Scene) -> tuple[str, ...]:
        """The descriptions that were grounded before some of these objects were known."""
        ids = scene.by_id.keys()
        return tuple(m.words for m in self.descriptions if not ids <= m.likelihoods.keys())

    def regrounded(self, mentions: Sequence[Mention]) -> "Evidence":
        """Old objects keep their fit: the partner spoke of things as they then stood."""
        fresh = {mention.words: mention.likelihoods for mention in mentions}
        merged = (
            replace(m, likelihoods={**fresh.get(m.words, {}), **m.likelihoods})
            for m in self.descriptions
        )
        return replace(self, descriptions=tuple(merged))

    def forgetting_fit(self, name: str) -> "Evidence":
        def others(mention: Mention) -> dict[str, float]:
            return {other: p for other, p in mention.likelihoods.items() if other != name}

        stripped = (replace(m, likelihoods=others(m)) for m in self.descriptions)
        return replace(self, descriptions=tuple(stripped))


@dataclass(frozen=True)
class Weighing:
    fit: ReferentBelief  # by what was said alone
    belief: ReferentBelief  # over the objects in the scene now
    wanted: int  # how many objects are still to be settled, with this one


@dataclass(eq=False)
class Request:
    act: Act
    evidence: Evidence | None = None  # None before its turn, or if it is about no object
    referents: list[str] = field(default_factory=list)
    asked: list[Question] = field(default_factory=list)
    confirmed: bool = False
    corrects: str | None = None  # the object that was settled on by mistake
    misheard: tuple[Mention, ...] = ()  # the words that led to that mistake
    look_in: str | None = None  # where the partner says that it is
    is_query: bool = False  # another program asked, and only wants to know
    settled_belief: ReferentBelief | None = None

    @property
    def descriptions(self) -> tuple[Mention, ...]:
        return self.evidence.descriptions if self.evidence else ()

    @property
    def noun(self) -> str:
        return next((mention.noun for mention in self.descriptions if mention.noun), "")

    @property
    def is_anaphoric(self) -> bool:
        return self.act.mention is not None and self.act.mention.anaphoric


def weigh(act: Act, evidence: Evidence, partner: Partner, body: Body) -> Weighing:
    present = body.world.scene
    scene = present.with_objects([t for n, t in evidence.things.items() if n not in present.by_id])
    names = list(scene.by_id)
    descriptions = [
        partner.understand(body.minding_hand(mention), scene) for mention in evidence.descriptions
    ]
    weights = {name: evidence.excluded.get(name, 1.0) for name in names}
    if evidence.given is not None:
        newcomer = min(evidence.given.values(), default=1.0)
        weights = {name: w * evidence.given.get(name, newcomer) for name, w in weights.items()}
    fit = ReferentBelief.from_prior(weights, evidence.absent)
    for description in descriptions:
        fit = fit.after(description)
    for answer in evidence.answers:
        fit = fit.observing(answer_likelihoods(answer.options, names)[answer.chosen])

    belief, mention = fit, act.mention
    if evidence.given is None and descriptions:
        odds = _odds(act.kind, descriptions[0], partner, body, scene)
        belief = fit.observing([*map(odds.__getitem__, names), _typical(odds, descriptions[0])])
    belief = belief.within(present.by_id)
    if mention is None or mention.is_of_one:
        return Weighing(fit, belief, 1)
    used = {past.thing.id for past in partner.mind.recent} if act.kind is ActKind.FETCH else ()
    return Weighing(fit, *next_of_several(mention, fit.within(present.by_id), belief, used))


def _odds(
    kind: ActKind, mention: Mention, partner: Partner, body: Body, scene: Scene
) -> dict[str, float]:
    """π(a request for each object, described this fully), up to a constant."""
    odds = partner.next_request(scene).prior
    if kind in LETTING_GO and mention.is_of_one:
        fit = mention.likelihoods
        least = _FITS * max(fit.values(), default=0.0)
        moved = body.origins if kind is ActKind.PUT_BACK and not mention.relative else ()
        held = (
            body.world.held_id if not (mention.relative or mention.looks or mention.place) else None
        )
        if at_hand := [name for name in (held, *moved) if name and fit.get(name, -1) >= least]:
            odds = dict.fromkeys(scene.by_id, 1.0) | dict.fromkeys(at_hand, _IN_HAND_ODDS)
    return partner.expect(odds, mention) if mention.is_of_one else odds


def _typical(odds: Mapping[str, float], mention: Mention) -> float:
    """The odds of a thing that is not there. A missing mug is as much needed as those in view."""
    fit = {name: mention.likelihoods.get(name, 0.0) + 1e-12 for name in odds}
    return sum(odds[name] * fit[name] for name in odds) / sum(fit.values()) if odds else 1.0
