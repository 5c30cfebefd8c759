"""The listener: a function of the words, the scene and the context, with no state of its own."""

from refdialog.listener.act_reader import ActReader
from refdialog.posg.referents import ReferentBelief
from refdialog.semantics.device import resolve_device
from refdialog.semantics.meaning import MeaningCache
from refdialog.semantics.words import tokenize
from refdialog.semantics.xkcd_model import load_xkcd_model
from refdialog.world.acts import NBest, Reading, check_limits, mix_mentions, transcripts
from refdialog.world.exchange import Context
from refdialog.world.scene import Scene


class Listener:
    def __init__(self, device: str = "auto") -> None:
        self._meaning = MeaningCache(load_xkcd_model(resolve_device(device)))

    def interpret(
        self, text: str | NBest, scene: Scene, context: Context | None = None
    ) -> list[Reading]:
        """One reading for each transcript, likeliest first."""
        heard = _checked(text)
        context = context or Context()
        reader = ActReader(self._meaning(scene.with_objects(context.handled)), context)
        return [Reading(weight, reader.read(words)) for words, weight in heard]

    def ground(self, text: str | NBest, scene: Scene) -> ReferentBelief:
        """Which object a phrase, or the first thing asked for in a request, refers to."""
        reader = ActReader(self._meaning(scene), Context())
        mentions = []
        for words, weight in _checked(text) or [("", 1.0)]:
            found = (act.mention for act in reader.read(words) if act.mention)
            mentions.append((next(found, None) or reader.mention(tokenize(words)), weight))
        return ReferentBelief.from_prior(dict.fromkeys(scene.by_id, 1.0)).after(
            mix_mentions(mentions)
        )


def _checked(text: str | NBest) -> list[tuple[str, float]]:
    heard = transcripts(text)
    check_limits(heard)
    return heard
