"""The partner's tasks, what they can see, how they talk, and what they have agreed to."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from refdialog.posg.partner import lessons, recency, sight
from refdialog.posg.partner.pacts import Pacts
from refdialog.posg.partner.task_stack import NextRequest, TaskBelief
from refdialog.posg.referents import ReferentBelief
from refdialog.world.acts import Mention
from refdialog.world.exchange import Audience
from refdialog.world.lexicon import load_lexicon
from refdialog.world.profile import Lesson, Profile
from refdialog.world.scene import Scene, SceneObject
from refdialog.world.tasks import Task

# The chance that the partner knows which object the robot has settled on.
NOTICES_WHEN_NAMED, NOTICES_WHEN_HANDLED = 0.6, 0.95
_AGREED = 0.99
_TERMS_RECALLED = 50


@dataclass(frozen=True, eq=False)
class Mind:
    tasks: TaskBelief
    pacts: Pacts
    lessons: tuple[Lesson, ...]
    recent: recency.Recent = ()


@dataclass(frozen=True)
class Settlement:
    """An object that the robot has taken a request to be about."""

    thing: SceneObject
    belief: ReferentBelief
    descriptions: Sequence[Mention]  # the partner's, in order
    clarified: bool


class Partner:
    def __init__(self, tasks: Sequence[Task] = (), profile: Profile | None = None) -> None:
        profile = profile or Profile()
        self.mind = Mind(TaskBelief(tasks), Pacts(profile.pacts), profile.lessons)
        self.unseen: frozenset[str] = frozenset()
        self.scene = Scene()
        self._next: NextRequest | None = None
        self._before_settling = self.mind
        self._unconfirmed: Settlement | None = None

    @property
    def profile(self) -> Profile:
        return Profile(self.mind.pacts.all, self.mind.lessons)

    @property
    def audience(self) -> Audience:
        said = (lesson.words for lesson in self.mind.lessons[-_TERMS_RECALLED:])
        return Audience(
            self.mind.pacts.names,
            tuple(sorted(self.unseen)),
            tuple(past.thing.id for past in self.mind.recent),
            tuple(words for words in said if words in load_lexicon().index),
        )

    def observe(self, scene: Scene) -> None:
        self.scene, self.unseen = scene, sight.unseen_by_partner(scene)
        recent = recency.in_scene(self.mind.recent, scene)
        self.mind = replace(self.mind, pacts=self.mind.pacts.in_scene(scene), recent=recent)

    def forget_ids(self) -> None:
        self.mind = replace(self.mind, pacts=Pacts(self.mind.pacts.all), recent=())
        self._before_settling, self._unconfirmed = self.mind, None

    def next_request(self, scene: Scene) -> NextRequest:
        kinds = {thing.id: thing.kind for thing in scene.objects}
        if not (self._next and self._next.belief is self.mind.tasks and self._next.kinds == kinds):
            self._next = NextRequest(self.mind.tasks, kinds)
        return self._next

    def next_need(self) -> str | None:
        return self.next_request(self.scene).next_need()

    def understand(self, mention: Mention, scene: Scene) -> Mention:
        """What these words mean from this partner."""
        return self.mind.pacts.understand(
            lessons.understand(self.mind.lessons, mention, scene), scene
        )

    def expect(self, prior: Mapping[str, float], mention: Mention) -> dict[str, float]:
        """The odds of each object, given that the partner thought these words enough."""
        fit = {name: p * mention.likelihoods.get(name, 0) for name, p in prior.items()}
        again = recency.odds_of_meaning(self.mind.recent, mention, fit)
        odds = sight.odds_of_meaning(mention.likelihoods, self.unseen) | again
        return {name: p * odds.get(name, 1.0) for name, p in prior.items()}

    def announces(self, words: str, begins: bool) -> None:
        tasks = self.mind.tasks
        self._learn_for_good(tasks=tasks.after_push(words) if begins else tasks.after_pop(words))

    def names(self, thing: SceneObject, mention: Mention, bestowed: bool) -> None:
        pacts = self.mind.pacts.after_naming(mention, thing, self.scene, bestowed)
        taught = lessons.after_lesson(self.mind.lessons, mention, thing)
        self._learn_for_good(pacts=pacts, lessons=taught)

    def means(self, settled: Settlement, needed: ReferentBelief | None) -> None:
        """`needed` is the evidence of which object it was, if asking for it bears on the task."""
        self._before_settling, self._unconfirmed = self.mind, settled
        if needed and self.mind.tasks.tasks:
            tasks = self.next_request(self.scene).after(needed.probabilities)
            self.mind = replace(self.mind, tasks=tasks)
        self._recall(settled)
        if settled.clarified:
            self._agree(settled)

    def carries_on(self, notices: float) -> ReferentBelief | None:
        """Had they noticed a wrong object they would have objected. Gives the new belief."""
        if (settled := self._unconfirmed) is None:
            return None
        chosen = settled.thing.id
        silence = [1 if name == chosen else 1 - notices for name in settled.belief.probabilities]
        settled = replace(settled, belief=settled.belief.observing([*silence, 1 - notices]))
        self._unconfirmed = None
        self._recall(settled)
        if not settled.clarified and 1 - settled.belief.doubt(chosen) >= _AGREED:
            self._agree(settled)
        return settled.belief

    def objects(self) -> None:
        """The last object was the wrong one, so what it seemed to teach is taken back."""
        self.mind, self._unconfirmed = self._before_settling, None
        self.observe(self.scene)

    def _recall(self, settled: Settlement) -> None:
        thing, certainty = settled.thing, 1 - settled.belief.doubt(settled.thing.id)
        recent = recency.after_mention(self.mind.recent, thing, settled.descriptions, certainty)
        self.mind = replace(self.mind, recent=recent)

    def _agree(self, settled: Settlement) -> None:
        for mention in settled.descriptions[:1]:
            pacts = self.mind.pacts
            if settled.clarified and mention.is_of_one and not mention.contrasts:
                pacts = pacts.after_agreeing(mention, settled.thing, self.scene)
            taught = lessons.after_lesson(self.mind.lessons, mention, settled.thing)
            self.mind = replace(self.mind, pacts=pacts, lessons=taught)

    def _learn_for_good(self, **changes: Any) -> None:
        """What the partner says outright stands, even if the last object proves wrong."""
        self.mind = replace(self.mind, **changes)
        self._before_settling = replace(self._before_settling, **changes)
