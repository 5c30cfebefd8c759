"""Training every shipped model from the corpora."""

from pathlib import Path

import torch

from refdialog import weights
from refdialog.lab.corpora import cic, xkcd
from refdialog.lab.training import xkcd_model as train_xkcd
from refdialog.lab.training.strategies import LabelledRounds, fit_strategies
from refdialog.semantics import network


def train_all(data: Path, out: Path, device: torch.device, max_epochs: int, seed: int) -> None:
    # Whatever can fail does so before the long part.
    train_set = xkcd.load(data, "train")
    dev_set = xkcd.load(data, "dev", train_set.terms)
    rounds = cic.load(data, "train")
    out.mkdir(parents=True, exist_ok=True)

    # Applicabilities far below 1 reach the denormal range, where a CPU is many times slower.
    torch.set_flush_denormal(True)
    lexicon = train_set.lexicon()
    examples = [train_xkcd.Examples.of(split, device) for split in (train_set, dev_set)]
    model = train_xkcd.train(examples[0], examples[1], len(lexicon.terms), max_epochs, seed).cpu()
    fit = fit_strategies(LabelledRounds.of(rounds, model, lexicon))

    lexicon.write(out / weights.LEXICON)
    network.save(model, out / weights.XKCD_MODEL, half=False)
    fit.write(out / weights.STRATEGY_FIT)
