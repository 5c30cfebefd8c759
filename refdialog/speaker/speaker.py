"""The speaker: a function of the belief and the scene, with no state of its own."""

from collections.abc import Sequence

from refdialog.posg.policy import Policy, lookahead
from refdialog.pragmatics.color_speakers import (
    MIXTURE_COMPONENTS,
    STRATEGIES,
    ColorSpeakers,
    load_strategy_fit,
)
from refdialog.semantics.device import resolve_device
from refdialog.semantics.meaning import MeaningCache
from refdialog.semantics.xkcd_model import load_xkcd_model, log_frequencies
from refdialog.speaker import instructions, replies
from refdialog.speaker.describer import Describer, Utterance
from refdialog.world.actions import Action
from refdialog.world.errors import RefdialogError, suggest
from refdialog.world.exchange import Audience, Belief, Proposal
from refdialog.world.lexicon import load_lexicon
from refdialog.world.scene import Scene


class Speaker:
    def __init__(
        self, strategy: str = "mixture", device: str = "auto", *, policy: Policy = lookahead
    ) -> None:
        if strategy not in STRATEGIES:
            raise RefdialogError(f"Unknown strategy {strategy!r}. {suggest(strategy, STRATEGIES)}")
        model = load_xkcd_model(resolve_device(device))
        log_alpha = model.log_availability()
        log_frequency = log_frequencies(load_lexicon()).to(log_alpha)
        self._strategy = strategy
        self._policy = policy
        self._meaning = MeaningCache(model)
        self._speakers = ColorSpeakers(log_alpha, log_frequency, load_strategy_fit())

    def describe(self, object_id: str, scene: Scene) -> Utterance:
        return self._describer(scene).describe(object_id)

    def instruct(self, actions: Sequence[Action], scene: Scene) -> Utterance:
        """Ask the partner to do these steps."""
        return instructions.instruct(actions, self._describer(scene))

    def propose(self, belief: Belief, scene: Scene) -> Proposal | None:
        """The robot's next move, or None if it is not its turn."""
        describer = self._describer(scene.with_objects(belief.handled), belief.audience)
        return replies.propose(belief, describer, self._policy)

    def color_terms(self, object_id: str, scene: Scene) -> dict[str, float]:
        """How likely a person is to use each term for this object, among all those in the scene."""
        meaning = self._meaning(scene)
        row = meaning.color_row(object_id)
        log_p = self._speakers.speak(self._strategy, meaning.log_phi)[row]
        return dict(zip(load_lexicon().terms, log_p.double().softmax(0).tolist(), strict=True))

    def strategy_posterior(self, term: str, object_id: str, scene: Scene) -> dict[str, float]:
        """How a person who used this term for this object was probably reasoning."""
        lexicon, meaning = load_lexicon(), self._meaning(scene)
        if term not in lexicon.index:
            raise RefdialogError(f"Unknown colour term {term!r}. {suggest(term, lexicon.terms)}")
        row = meaning.color_row(object_id)
        posterior = self._speakers.strategy_posterior(meaning.log_phi)[row, lexicon.index[term]]
        return dict(zip(MIXTURE_COMPONENTS, posterior.tolist(), strict=True))

    def _describer(self, scene: Scene, audience: Audience | None = None) -> Describer:
        audience = audience or Audience()
        return Describer(self._meaning(scene), self._speakers, self._strategy, audience)
