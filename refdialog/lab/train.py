"""Training every shipped model from the corpora."""

import json
import os
import shutil
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from random import Random

import numpy as np
import torch

from refdialog import weights
from refdialog.lab import judge
from refdialog.lab.corpora import alfred, cic, tuna, xkcd
from refdialog.lab.generate.grammar import load_grammar
from refdialog.lab.training import colors, kind_usage, space, tagger, word_vectors, xkcd_model
from refdialog.lab.training.attributes import attribute_costs
from refdialog.lab.training.color_speaker import train_color_speaker
from refdialog.lab.training.loop import scaled
from refdialog.lab.training.strategies import LabelledRounds, fit_strategies
from refdialog.listener.listener import Listener
from refdialog.listener.models import Models
from refdialog.semantics import network
from refdialog.semantics.color_phrases import ColorReader
from refdialog.semantics.device import CPU
from refdialog.semantics.kind_usage import KindUsage
from refdialog.semantics.taxonomy import load_taxonomy
from refdialog.semantics.words import color_words
from refdialog.semantics.xkcd_model import basic_term_table, load_xkcd_model
from refdialog.world.errors import RefdialogError, suggest
from refdialog.world.lexicon import load_lexicon

_MOST_XKCD_EPOCHS = 100
_EVERYDAY_USES = 8  # rarer words in the chat are mostly typos


@dataclass(frozen=True)
class Run:
    """`effort` scales the amount of training; 1 gives the shipped models."""

    data: Path
    out: Path
    device: torch.device
    effort: float
    seed: int


def train(run: Run, names: Sequence[str]) -> None:
    """Train these models, or all. `run.out` becomes a whole set of weights, and the one in use."""
    for name in names:
        if name not in STAGES:
            raise RefdialogError(f"Unknown model {name!r}. {suggest(name, STAGES)}")
    run.out.mkdir(parents=True, exist_ok=True)
    for name in weights.FILES:
        if not (run.out / name).exists():
            shutil.copyfile(weights.folder() / name, run.out / name)
    # Each stage builds on those before it, which it reads from here.
    os.environ[weights.FOLDER_VARIABLE] = str(run.out)
    # Applicabilities far below 1 reach the denormal range, where a CPU is many times slower.
    torch.set_flush_denormal(True)
    for name, stage in STAGES.items():
        if name in names or not names:
            torch.manual_seed(run.seed)
            stage(run, Random(run.seed))
            weights.forget()


def _xkcd(run: Run, _: Random) -> None:
    train_set = xkcd.load(run.data, "train")
    dev_set = xkcd.load(run.data, "dev", train_set.terms)
    rounds = cic.load(run.data, "train")
    lexicon = train_set.lexicon()
    examples, dev = (xkcd_model.Examples.of(split, run.device) for split in (train_set, dev_set))
    epochs = scaled(_MOST_XKCD_EPOCHS, run.effort)
    model = xkcd_model.train(examples, dev, len(lexicon.terms), epochs).cpu()
    fit = fit_strategies(LabelledRounds.of(rounds, lexicon), model, lexicon)
    lexicon.write(run.out / weights.LEXICON)
    network.save(model, run.out / weights.XKCD_MODEL, half=False)
    fit.write(run.out / weights.STRATEGY_FIT)
    weights.forget()
    np.savez_compressed(run.out / weights.COLOR_NAMES, basic=basic_term_table(model))


def _vectors(run: Run, _: Random) -> None:
    chat = Counter(w for r in cic.load(run.data, "train") for w in color_words(r.description))
    everyday = Counter({word: uses for word, uses in chat.items() if uses >= _EVERYDAY_USES})
    taxonomy = load_taxonomy()
    everyday.update(load_grammar().words())
    everyday.update(color_words(" ".join([*taxonomy.names, *taxonomy.general])))
    everyday.update(color_words(" ".join(load_lexicon().terms)))
    word_vectors.distil(everyday, run.device).write(run.out / weights.WORD_VECTORS)


def _colors(run: Run, rng: Random) -> None:
    rounds, namings = cic.load(run.data, "train"), xkcd.load(run.data, "train")
    model = load_xkcd_model(run.device)
    reader = colors.train_colors(ColorReader(), rounds, namings, model, run.effort, rng)
    network.save(reader, run.out / weights.COLOR_READER)


def _tagger(run: Run, rng: Random) -> None:
    rounds, steps = cic.load(run.data, "train"), alfred.load(run.data, "train")
    trained = tagger.train_tagger(rounds, steps, run.effort, run.device, rng)
    network.save(trained, run.out / weights.TAGGER)


def _space(run: Run, rng: Random) -> None:
    network.save(space.train_space(run.effort, run.device, rng), run.out / weights.SPACE_READER)


def _usage(run: Run, _: Random) -> None:
    untrained = Listener(models=replace(Models.load(CPU), usage=KindUsage().requires_grad_(False)))
    usage = kind_usage.train_usage(alfred.pickups(alfred.load(run.data, "train")), untrained)
    network.save(usage, run.out / weights.KIND_USAGE)


def _speaker(run: Run, rng: Random) -> None:
    rounds, survey = cic.load(run.data, "train"), xkcd.load(run.data, "train")
    speaker = train_color_speaker(rounds, survey, load_xkcd_model(run.device), run.effort, rng)
    network.save(speaker, run.out / weights.COLOR_SPEAKER)


def _attributes(run: Run, _: Random) -> None:
    costs = attribute_costs(tuna.load(run.data, "furniture"))
    text = json.dumps(costs, indent=2) + "\n"
    (run.out / weights.ATTRIBUTE_COSTS).write_text(text, encoding="utf-8")


def _judge(run: Run, rng: Random) -> None:
    rounds, _ = judge.split_games(cic.load(run.data, "dev"))
    survey, model = xkcd.load(run.data, "dev"), load_xkcd_model(run.device)
    trained = colors.train_colors(judge.ColorJudge(), rounds, survey, model, run.effort, rng)
    network.save(trained, run.out / weights.JUDGE)


STAGES: dict[str, Callable[[Run, Random], None]] = {
    "xkcd": _xkcd,
    "vectors": _vectors,
    "colors": _colors,
    "tagger": _tagger,
    "space": _space,
    "usage": _usage,
    "speaker": _speaker,
    "attributes": _attributes,
    "judge": _judge,
}
