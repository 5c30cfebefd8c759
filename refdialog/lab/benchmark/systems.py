"""The dialogue as it ships, and with parts taken away or replaced."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

import torch
from torch import Tensor
from torch.nn.functional import logsigmoid

from refdialog.dialogue import Dialogue
from refdialog.lab.benchmark.episodes import Episode
from refdialog.listener.listener import Listener
from refdialog.listener.models import Models
from refdialog.posg.partner.mind import Partner, Settlement
from refdialog.posg.policy import Policy, lookahead
from refdialog.posg.referents import ReferentBelief
from refdialog.semantics.color_phrases import ColorFit, ColorReader
from refdialog.speaker.speaker import Speaker
from refdialog.world.acts import Mention, NBest, Reading
from refdialog.world.exchange import Context, Stamp
from refdialog.world.scene import Scene

UNLIMITED = 0.999  # the `max_error` of a policy that decides for itself when to act


class WithoutSight(Partner):
    """It has no estimate of what the partner sees, or of what they have noticed."""

    def observe(self, scene: Scene) -> None:
        super().observe(scene)
        self.unseen = frozenset()

    def carries_on(self, notices: float) -> ReferentBelief | None:
        return None


class WithoutAdaptation(Partner):
    def understand(self, mention: Mention, scene: Scene) -> Mention:
        return mention


class Mindless(WithoutSight, WithoutAdaptation):
    """The partner is part of the environment, as in a single-agent POMDP."""

    def expect(self, prior: Mapping[str, float], mention: Mention) -> dict[str, float]:
        return dict(prior)

    def means(self, settled: Settlement, needed: ReferentBelief | None) -> None:
        return


@dataclass(frozen=True)
class System:
    max_error: float = 0.02
    policy: Policy = lookahead
    partner_model: type[Partner] = Partner
    knows_tasks: bool = True
    literal: bool = False


class Workshop:
    """Makes dialogues that share listeners and a speaker, since all meet much the same words."""

    def __init__(self) -> None:
        models = Models.load(torch.device("cpu"))
        literal = _LiteralReader().requires_grad_(False).eval()
        literal.load_state_dict(models.colors.state_dict())
        self._listeners = {
            False: _RememberingListener(models),
            True: _RememberingListener(replace(models, colors=literal)),
        }
        self._policy: Policy = lookahead
        self._speaker = Speaker(device="cpu", policy=lambda situation: self._policy(situation))

    def dialogue(self, system: System, episode: Episode) -> Dialogue:
        """Only the latest may be played."""
        self._policy = system.policy
        return Dialogue(
            episode.rounds[0].scene,
            episode.tasks if system.knows_tasks else None,
            system.max_error,
            listener=self._listeners[system.literal],
            speaker=self._speaker,
            partner_model=system.partner_model,
        )

    def forget(self) -> None:
        for listener in self._listeners.values():
            listener.heard.clear()


class _LiteralReader(ColorReader):
    """Asks only whether the words are true of a colour, and not what else might have been said."""

    def apply_to(self, queries: Tensor, seen: Tensor, ease: Tensor, log_among: Tensor) -> ColorFit:
        truth = super().apply_to(queries, seen, ease, log_among).truth
        return ColorFit(truth, logsigmoid(truth))


class _RememberingListener(Listener):
    def __init__(self, models: Models) -> None:
        super().__init__(models=models)
        self.heard: dict[tuple[object, ...], list[Reading]] = {}

    def interpret(
        self, text: str | NBest, scene: Scene, context: Context | None = None
    ) -> list[Reading]:
        key = text, scene, repr(context and replace(context, stamp=Stamp()))
        if key not in self.heard:
            self.heard[key] = super().interpret(text, scene, context)
        return self.heard[key]
