"""The speaker: a function of the belief and the scene, with no state of its own."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np
import torch
from numpy.typing import ArrayLike, NDArray
from torch import Tensor

from refdialog.posg.policy import Policy, lookahead
from refdialog.posg.surroundings import in_order
from refdialog.pragmatics.color_speakers import MIXTURE_COMPONENTS, STRATEGIES
from refdialog.pragmatics.tables import TERMS, normalize
from refdialog.semantics.device import resolve_device
from refdialog.semantics.meaning import SceneMeaning
from refdialog.speaker import color_arrays, instructions, replies
from refdialog.speaker.describer import Describer, Utterance
from refdialog.speaker.models import SpeakerModels
from refdialog.speaker.vocabulary import without_skin_colors
from refdialog.world.actions import Action
from refdialog.world.errors import RefdialogError, suggest
from refdialog.world.exchange import Audience, Belief, Cue, Proposal
from refdialog.world.lexicon import load_lexicon
from refdialog.world.scene import Scene, checked


class Speaker:
    def __init__(
        self, strategy: str = "learned", device: str = "auto", *, policy: Policy = lookahead
    ) -> None:
        if strategy not in STRATEGIES:
            raise RefdialogError(f"Unknown strategy {strategy!r}. {suggest(strategy, STRATEGIES)}")
        self._strategy = strategy
        self._policy = policy
        self._models = SpeakerModels.load(resolve_device(device))
        self._scene = Scene()
        self._latest = self._describer_of(SceneMeaning(Scene(), self._models.xkcd), Audience())

    def prepare(self, scene: Scene) -> None:
        """Do now what depends on the scene alone, and would otherwise delay the first words."""
        list(self.preparation(scene))

    @torch.inference_mode()
    def preparation(self, scene: Scene) -> Iterator[object]:
        """The same a millisecond at a time, so that a reply can come between."""
        yield from self.describer(scene, self._latest.audience).preparation()

    @torch.inference_mode()
    def describe(self, object_id: str, scene: Scene, audience: Audience | None = None) -> Utterance:
        return self.describer(scene, audience).describe(object_id)

    @torch.inference_mode()
    def instruct(
        self, actions: Sequence[Action], scene: Scene, audience: Audience | None = None
    ) -> Utterance:
        """Ask the partner to do these steps."""
        return instructions.instruct(actions, self.describer(scene, audience))

    @torch.inference_mode()
    def propose(self, belief: Belief, scene: Scene) -> Proposal | None:
        """The robot's next move, or None if it is not its turn."""
        if belief.cue is Cue.NONE:
            return None
        describer = self.describer(scene.with_objects(belief.handled), belief.audience)
        return replies.propose(belief, describer, self._policy)

    @torch.inference_mode()
    def color_terms(
        self, object_id: str, scene: Scene, history: Sequence[str] = ()
    ) -> dict[str, float]:
        """How likely a person is to use each term for this object, among all those in the scene.

        `history` holds the terms that they have used so far, which the learned strategy heeds.
        """
        p = self._models.speakers.speak(self._strategy, self._phi(object_id, scene), history)
        return dict(zip(self.terms, normalize(p.double(), TERMS).tolist(), strict=True))

    def term_probabilities(self, rgb: ArrayLike) -> NDArray[np.float32]:
        """`color_terms` for sRGB colours [..., objects, 3], the target first: [..., terms]."""
        return color_arrays.term_probabilities(self._models, self._strategy, rgb)

    @property
    def terms(self) -> Sequence[str]:
        return load_lexicon().terms

    def strategy_posterior(self, term: str, object_id: str, scene: Scene) -> dict[str, float]:
        """How a person who used this term for this object was probably reasoning."""
        lexicon = load_lexicon()
        if term not in lexicon.index:
            raise RefdialogError(f"Unknown colour term {term!r}. {suggest(term, lexicon.terms)}")
        posterior = self._models.speakers.strategy_posterior(self._phi(object_id, scene))
        return dict(zip(MIXTURE_COMPONENTS, posterior[lexicon.index[term]].tolist(), strict=True))

    def describer(self, scene: Scene, audience: Audience | None = None) -> Describer:
        meaning, audience = self._meaning(scene), audience or Audience()
        if not isinstance(audience, Audience):
            raise RefdialogError(f"Expected an Audience, not {type(audience).__name__}.")
        if self._latest.audience != audience:
            # A copy, so that a later change to the caller's names is noticed.
            audience = replace(audience, names=dict(audience.names))
            self._latest = self._describer_of(meaning, audience, self._latest)
        return self._latest

    def _meaning(self, scene: Scene) -> SceneMeaning:
        if self._scene != checked(scene):
            meaning = SceneMeaning(without_skin_colors(in_order(scene)), self._models.xkcd)
            self._latest = self._describer_of(meaning, self._latest.audience, self._latest)
        self._scene = scene
        return self._latest.meaning

    def _describer_of(
        self, meaning: SceneMeaning, audience: Audience, earlier: Describer | None = None
    ) -> Describer:
        return Describer(meaning, self._models, self._strategy, audience, earlier)

    def _phi(self, object_id: str, scene: Scene) -> Tensor:
        """Applicability, with this object first."""
        meaning = self._meaning(scene)
        return meaning.log_phi.roll(-meaning.color_row(object_id), 0).exp()
