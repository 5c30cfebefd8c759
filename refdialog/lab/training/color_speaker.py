"""Training the learned colour speaker on the rounds whose director said one XKCD term."""

import math
import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from random import Random

import numpy as np
from torch import Tensor
from torch.nn.functional import nll_loss

from refdialog.lab.corpora.cic import Round
from refdialog.lab.corpora.xkcd import Namings
from refdialog.lab.training import loop
from refdialog.pragmatics.learned_speaker import LearnedSpeaker
from refdialog.semantics.device import upload
from refdialog.semantics.words import color_words
from refdialog.semantics.xkcd_model import XkcdModel, hsv_from_rgb
from refdialog.speaker.models import SpeakerModels
from refdialog.world.lexicon import load_lexicon

_EPOCHS = 12
_BATCH = 32
_SURVEY_SHARE = 0.25  # as many survey answers as this, for each round
_FORGETTING = 0.35  # how often a round is learned without its history
_MID_LIGHTNESS = (0.42, 0.58)


@dataclass(frozen=True)
class Naming:
    """A term, for the first of three colours, by someone who had already said `history`."""

    term: str
    rgb: Sequence[Sequence[float]]
    history: tuple[str, ...] = ()


def namings_in_context(rounds: Sequence[Round]) -> list[Naming]:
    """The labelled rounds, each with the terms that its director used earlier in the game."""
    lexicon = load_lexicon()
    longest_first = sorted(lexicon.terms, key=len, reverse=True)
    any_term = re.compile(rf"\b(?:{'|'.join(map(re.escape, longest_first))})\b")
    said: dict[str, tuple[str, ...]] = defaultdict(tuple)
    found = []
    for turn in sorted(rounds, key=lambda r: (r.game, r.number)):
        if turn.xkcd_label in lexicon.index:
            found.append(Naming(turn.xkcd_label, turn.rgb, said[turn.game]))
        said[turn.game] += tuple(any_term.findall(" ".join(color_words(turn.description))))
    return found


def perplexity(models: SpeakerModels, namings: Sequence[Naming]) -> float:
    index, total = load_lexicon().index, 0.0
    for naming, log_phi in zip(namings, _log_phi(namings, models.xkcd), strict=True):
        spoken = models.speakers.speak("learned", log_phi.exp(), naming.history)
        total += math.log(spoken[index[naming.term]])
    return math.exp(-total / len(namings))


def train_color_speaker(
    rounds: Sequence[Round], survey: Namings, xkcd: XkcdModel, effort: float, rng: Random
) -> LearnedSpeaker:
    device = xkcd.frequencies.device
    speaker = LearnedSpeaker(load_lexicon().terms).to(device)
    people, steps = namings_in_context(rounds), []
    for _ in range(loop.scaled(_EPOCHS, effort)):
        namings = people + _light_and_dark(survey, round(_SURVEY_SHARE * len(people)), rng)
        steps += loop.batches(namings, lambda _: None, _BATCH, rng)

    def loss(batch: list[Naming]) -> Tensor:
        tallies = [speaker.tally(n.history if rng.random() > _FORGETTING else ()) for n in batch]
        habits = speaker.habits(upload(np.stack(tallies), device))
        log_p = speaker(_log_phi(batch, xkcd), xkcd.log_availability(), habits)
        return nll_loss(log_p, upload([load_lexicon().index[n.term] for n in batch], device))

    loop.fit("colour speaker", speaker, steps, loss, learning_rate=5e-3, weight_decay=0.1)
    return speaker


def _log_phi(namings: Sequence[Naming], xkcd: XkcdModel) -> Tensor:
    hsv = hsv_from_rgb([naming.rgb for naming in namings])
    return xkcd.log_applicability(upload(hsv, xkcd.frequencies.device))


def _light_and_dark(survey: Namings, count: int, rng: Random) -> list[Naming]:
    """The rounds are all of middling lightness, and alone would unlearn "navy" and "cream"."""
    lightness = (survey.rgb.max(1) / 255 + survey.rgb.min(1) / 255) / 2
    rows = np.flatnonzero((lightness < _MID_LIGHTNESS[0]) | (lightness > _MID_LIGHTNESS[1]))
    contexts = np.random.default_rng(rng.getrandbits(32)).choice(rows, (count, 3))
    return [Naming(survey.terms[survey.labels[c[0]]], survey.rgb[c].tolist()) for c in contexts]
