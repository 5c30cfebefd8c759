"""Choosing what to say of an object, for this partner at this point in the talk."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace
from functools import cached_property, partial
from itertools import islice

from refdialog.semantics.description import Description, Landmark
from refdialog.semantics.kinds import is_special_sort
from refdialog.semantics.meaning import SceneMeaning
from refdialog.semantics.memo import remembered
from refdialog.semantics.scales import Floats
from refdialog.speaker import english, vocabulary
from refdialog.speaker.drafts import UNDERSTOOD, Drafter, Goal, Part, has_color
from refdialog.speaker.landmarks import CLEAR_ENOUGH, Landmarks
from refdialog.speaker.looks import Looks, look_alike
from refdialog.speaker.models import SpeakerModels
from refdialog.world.exchange import Audience
from refdialog.world.scene import Scene, SceneObject

_HARD = 0.9  # the chance of success below which it tries more elaborate words
_TOSS_UP = 0.7  # how likely a rival is, against the target, when words do not tell them apart
_ALIKE = 0.4  # the same, for a rival to be counted among the look-alikes
_STILL_IN_MIND = 4  # objects
_CASUAL = 4.0  # the rationality of words that cannot succeed anyway
_LANDMARKS_TRIED = 4


@dataclass(frozen=True)
class Utterance:
    """`success` is the chance, by the speaker's model of a listener, of being understood."""

    text: str
    success: float
    lookalikes: tuple[str, ...] = ()  # objects that no words tell from the one meant


class Describer:
    """Of an `earlier` one's work, it keeps what depends only on how things look."""

    def __init__(
        self,
        meaning: SceneMeaning,
        models: SpeakerModels,
        strategy: str,
        audience: Audience,
        earlier: "Describer | None" = None,
    ) -> None:
        self.meaning = meaning
        self.audience = audience
        self.scene: Scene = meaning.scene
        self._models = models
        if earlier and look_alike(earlier.scene, self.scene):
            self._looks: Looks = earlier._looks
            self._by_looks: Landmarks = earlier._by_looks
        else:
            self._looks = Looks(meaning, models, strategy)
            self._by_looks = Landmarks(meaning, self._looks, models)

    def preparation(self) -> Iterator[object]:
        self.meaning.prepare()
        yield from map(self._by_looks.of, self._by_looks.unprepared())

    def describe(
        self, object_id: str, among: Collection[str] | None = None, with_color: bool = False
    ) -> Utterance:
        """Against the whole scene, or only against the objects `among` which there is doubt."""
        thing = self.scene.object(object_id)
        if (name := self.agreed_name(thing)) and not with_color:
            return Utterance(name, UNDERSTOOD)
        if among:
            return self.say(self._contrast(thing, {*among, thing.id}, with_color))
        goal = self.goal(thing.id)
        if with_color:
            return self.say(replace(goal, allows=has_color))
        return self._shortened(goal) or self.say(goal)

    def goal(self, object_id: str) -> Goal:
        """A first mention, which says where the thing is if the partner may not know."""
        goal = Goal.plain(thing := self.scene.object(object_id), self.meaning)
        # They may or may not count what they cannot see. Where they look, they see all.
        unsure = self._hidden_members
        if object_id in self.hidden:
            goal = replace(goal, start=Description(thing.kind, place=thing.place))
            unsure = unsure * ~self.meaning.is_at(thing.place)
        return replace(goal, countable=1 - unsure / 2)

    def drafter(self, goal: Goal) -> Drafter:
        looks = partial(self._looks.of, history=tuple(self.audience.color_terms))
        landmarks = partial(self._landmarks, goal)
        return Drafter(goal, self.meaning, looks, self._models.attribute_costs, landmarks)

    def say(self, goal: Goal) -> Utterance:
        drafter = self.drafter(goal)
        drafts = drafter.search()
        best = drafter.best(drafts)
        if best.success < _HARD and not goal.elaborate:
            return self.say(replace(goal, elaborate=True))
        if (best.weight >= _TOSS_UP * best.weight[drafter.target]).sum() > 1:
            plain = drafter.best((d for d in drafts if not _is_comparison(d.description)), _CASUAL)
            alike = self.meaning.ids(plain.weight >= _ALIKE * plain.weight[drafter.target])
            if lookalikes := tuple(name for name in alike if name != goal.target):
                kind = self.scene.object(goal.target).kind
                if all(is_special_sort(self.scene.by_id[name].kind, kind) for name in lookalikes):
                    said = plain.description._replace(kind=f"ordinary {kind}")
                    return Utterance(english.noun_phrase(said, self.scene), _HARD)
                said = plain.description._replace(kind=kind)
                text = english.one_of(len(lookalikes) + 1, said, self.scene)
                return Utterance(text, plain.success, lookalikes)
        return Utterance(best.text, best.success)

    def agreed_name(self, thing: SceneObject) -> str | None:
        """Unless it is impolite, or another object here has the same one."""
        names = self.audience.names
        name = names.get(thing.id)
        if not name or not vocabulary.is_polite(name, thing.kind):
            return None
        bearers = [other for other in names if names[other] == name and other in self.scene.by_id]
        return name if len(bearers) == 1 else None

    @cached_property
    def hidden(self) -> frozenset[str]:
        closed = self.scene.closed_places
        shut_in = (thing.id for thing in self.scene.objects if thing.place in closed)
        return frozenset([*shut_in, *self.audience.unseen]).intersection(self.scene.by_id)

    @cached_property
    def _hidden_members(self) -> Floats:
        return self.meaning.members(self.hidden)

    def _contrast(self, thing: SceneObject, among: set[str], with_color: bool) -> Goal:
        """A kind that all the options share goes without saying: "the navy one"."""
        kinds = {self.scene.object(name).kind for name in among}
        is_shared = len(kinds) == 1 and len(among) > 1
        return replace(
            self.goal(thing.id),
            prior=self.meaning.members(among),
            start=Description(None if is_shared else thing.kind),
            is_brief=True,
            placeholder="ones" if english.is_plural(thing.kind) else "one",
            allows=has_color if with_color or not (thing.kind or is_shared) else Goal.allows,
        )

    def _shortened(self, goal: Goal) -> Utterance | None:
        """A thing just talked about needs no place or position, unless another such is like it."""
        recent = self.audience.mentioned[-_STILL_IN_MIND:]
        if goal.target not in recent:
            return None
        brief = self.drafter(goal.by_looks())
        looks = brief.best(brief.search())
        weight = looks.weight * self.meaning.members(recent)
        success = float(weight[brief.target] / weight.sum())
        return Utterance(looks.text, min(success, UNDERSTOOD)) if success >= UNDERSTOOD else None

    def _landmarks(self, goal: Goal) -> list[Landmark]:
        """The nearest things that the partner can see, and that few words name."""
        thing = self.scene.object(goal.target)
        if thing.position is None:
            return []
        unusable = self.hidden.union(self.meaning.ids(goal.countable < 1))
        nearby = self.meaning.nearest(thing.position, thing.place, unusable | {thing.id})
        names = [name for _, name in islice(nearby, _LANDMARKS_TRIED * (1 + goal.elaborate))]
        marks = list(map(self._landmark, names))
        if goal.elaborate:
            marks += map(self._wordy_landmark, names)
        return list(dict.fromkeys(mark for mark in marks if mark and unusable.isdisjoint(mark.ids)))

    def _landmark(self, object_id: str) -> Landmark | None:
        name = self.agreed_name(self.scene.by_id[object_id])
        return Landmark((object_id,), name) if name else self._by_looks.of(object_id)

    @remembered
    def _wordy_landmark(self, object_id: str) -> Landmark | None:
        goal = replace(self.goal(object_id), is_brief=True, last_part=Part.COMPARISON)
        drafter = self.drafter(replace(goal, may_name_place=False))
        best = drafter.best(d for d in drafter.search() if d.description.rank == 1)
        is_clear = best.success >= CLEAR_ENOUGH
        is_wordy = _is_comparison(best.description)
        return Landmark((object_id,), best.text, is_wordy=is_wordy) if is_clear else None


def _is_comparison(description: Description) -> bool:
    return bool(description.extremes or description.relation)
