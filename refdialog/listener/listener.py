"""The listener: a function of the words, the scene and the context, with no state of its own."""

from dataclasses import replace
from functools import cache, partial

import torch

from refdialog.listener.act_reader import ActReader
from refdialog.listener.clauses import Clause, as_one_description
from refdialog.listener.mishearing import Mender
from refdialog.listener.models import Models
from refdialog.listener.scene_listener import SceneListener
from refdialog.listener.transcripts import allowing_for_noise, weighed
from refdialog.posg.referents import ReferentBelief
from refdialog.semantics.device import resolve_device
from refdialog.semantics.plans import read_as_plan
from refdialog.semantics.words import tokenize
from refdialog.world.acts import (
    ActKind,
    NBest,
    Reading,
    check_limits,
    mix_mentions,
    transcripts,
)
from refdialog.world.exchange import Context, Interpretation
from refdialog.world.scene import Scene, checked

_LATER_SHARE = 0.8  # of "the pan and its lid", the best single answer is the first
_NOISE = frozenset(
    tokenize("thank thanks you for watching bye the so uh um oh okay ok yes no . ! ,")
)


class Listener:
    def __init__(self, device: str = "auto", *, models: Models | None = None) -> None:
        self._models = models or Models.load(resolve_device(device))
        self._latest = SceneListener(Scene(), self._models)

    @torch.inference_mode()
    def prepare(self, scene: Scene) -> None:
        """Do now what depends on the scene alone, and would otherwise delay the first words."""
        self.in_scene(scene).grounder.prepare()

    @torch.inference_mode()
    def interpret(
        self, text: str | NBest, scene: Scene, context: Context | None = None
    ) -> list[Reading]:
        """Weighted readings, likeliest first."""
        context = context or Context()
        listener = self.in_scene(checked(scene).with_objects(context.handled))
        read = cache(partial(_read, listener, ActReader(listener.grounder, context), context))
        mend = Mender(read, listener.alikes, listener.scene, context)
        readings = weighed([(mend(words), weight) for words, weight in _checked(text)])
        readings = allowing_for_noise(readings, text)
        return sorted(readings, key=lambda reading: -reading.weight)

    @torch.inference_mode()
    def reground(self, scene: Scene, context: Context) -> Interpretation:
        """The context's unread phrases, against the objects that there are now."""
        listener = self.in_scene(scene.with_objects(context.handled))
        reader = ActReader(listener.grounder, Context())
        mentions = (
            replace(reader.mention(listener.wanted(f"get {words}")[0]), words=words)
            for words in context.unread
        )
        return Interpretation(context.stamp, (), 0, tuple(mentions))

    @torch.inference_mode()
    def ground(self, text: str | NBest, scene: Scene) -> ReferentBelief:
        """Which object a phrase, or the first request in a text, refers to."""
        listener = self.in_scene(scene)
        reader, mentions = ActReader(listener.grounder, Context()), []
        for words, weight in _checked(text) or [("", 1.0)]:
            wanted = listener.wanted(words)
            shares = [_LATER_SHARE**index for index in range(len(wanted))]
            found = zip(map(reader.mention, wanted), shares, strict=True)
            mentions += [(mention, weight * share / sum(shares)) for mention, share in found]
        return ReferentBelief.uniform(scene.by_id).after(mix_mentions(mentions))

    def in_scene(self, scene: Scene) -> SceneListener:
        if self._latest.scene != checked(scene):
            self._latest = SceneListener(scene, self._models)
        return self._latest


def _read(listener: SceneListener, reader: ActReader, context: Context, text: str) -> list[Reading]:
    clauses = listener.clauses(text, context.names)
    # One who says the same again, having got no response, is talking to the robot.
    insists = text in context.unheeded and not _NOISE.issuperset(tokenize(text))
    if listener.grounder.is_colors_alone:
        clauses = as_one_description(clauses, insists)
    return [
        Reading(share, read_as_plan(reader.read(clauses, kinds, insists), listener.scene))
        for kinds, share in _act_sequences(clauses)
    ]


def _act_sequences(clauses: list[Clause]) -> list[tuple[list[ActKind], float]]:
    """The likeliest act of every clause, and that with one doubtful clause read otherwise."""
    likeliest = [clause.act for clause in clauses]
    sequences = [(likeliest, 1.0)]
    for index, clause in enumerate(clauses):
        for act, p in clause.acts[1:]:
            sequences.append(
                ([*likeliest[:index], act, *likeliest[index + 1 :]], p / clause.acts[0][1])
            )
    total = sum(odds for _, odds in sequences)
    return [(kinds, odds / total) for kinds, odds in sequences]


def _checked(text: str | NBest) -> list[tuple[str, float]]:
    heard = transcripts(text)
    check_limits(heard)
    return heard
