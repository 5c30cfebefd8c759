"""Work on a GPU gives the CPU's results, and never waits for the GPU inside a loop.

Torch's meta device stands in for a GPU everywhere. It has no values, so reading one back is an
error, as is mixing its tensors with the CPU's. Where there is CUDA, the values are compared too.
"""

from random import Random

import numpy as np
import pytest
import torch
from torch.overrides import TorchFunctionMode
from torch.testing import assert_close

from refdialog.lab.corpora.cic import Round
from refdialog.lab.corpora.xkcd import Namings
from refdialog.lab.judge import ColorJudge
from refdialog.lab.training import color_speaker, colors, loop, space, tagger, xkcd_model
from refdialog.pragmatics import rsa
from refdialog.pragmatics.color_speakers import STRATEGIES
from refdialog.semantics.color_phrases import ColorReader
from refdialog.semantics.device import CPU, resolve_device
from refdialog.semantics.xkcd_model import XkcdModel, hsv_from_rgb, load_xkcd_model
from refdialog.speaker.models import SpeakerModels
from refdialog.world.lexicon import BASIC_TERMS

GPUS = ["meta", *(["cuda"] if torch.cuda.is_available() else [])]
RGB = np.random.default_rng(0).integers(0, 256, (110, 3), np.uint8)
SURVEY = Namings(tuple(sorted(BASIC_TERMS)), np.arange(len(RGB)) % len(BASIC_TERMS), RGB)
ROUNDS = [
    Round("far", RGB[n : n + 3].tolist(), True, "red", ("red",), (0, 1, 2), "game", n)
    for n in range(4)
]
EFFORT = 1e-4
TRAINERS = {
    "colors": lambda device, rng: colors.train_colors(
        ColorReader(), ROUNDS, SURVEY, load_xkcd_model(device), EFFORT, rng
    ),
    "judge": lambda device, rng: colors.train_colors(
        ColorJudge(), ROUNDS, SURVEY, load_xkcd_model(device), EFFORT, rng
    ),
    "speaker": lambda device, rng: color_speaker.train_color_speaker(
        ROUNDS, SURVEY, load_xkcd_model(device), EFFORT, rng
    ),
    "space": lambda device, rng: space.train_space(EFFORT, device, rng),
    "tagger": lambda device, rng: tagger.train_tagger(ROUNDS, [], EFFORT, device, rng),
}


class NoWaiting(TorchFunctionMode):
    """Fails on a copy from the host that would first wait for the GPU's queued work."""

    def __torch_function__(self, function, types, args=(), kwargs=None):
        kwargs = kwargs or {}
        result = function(*args, **kwargs)
        if isinstance(result, torch.Tensor) and not (result.is_cpu or kwargs.get("non_blocking")):
            given = args
            if function.__name__ == "__getitem__" and isinstance(args[1], tuple):
                given = args[1]
            copies = function.__name__ in ("tensor", "as_tensor", "new_tensor", "__getitem__")
            for value in given:
                assert not (isinstance(value, torch.Tensor) and value.is_cpu and value.ndim)
                assert not (copies and isinstance(value, list | range | np.ndarray))
        return result


def assert_same(work, gpu):
    expected, found = work(CPU), work(torch.device(gpu))
    assert (found.device.type, found.shape) == (gpu, expected.shape)
    if not found.is_meta:
        assert_close(found.cpu(), expected, rtol=5e-3, atol=1e-4)


@pytest.mark.parametrize(
    "wait",
    [
        lambda x: x[[0]],
        lambda x: x[:, range(1)],
        lambda x: x.new_tensor([1]),
        lambda x: torch.ones(1).to(x),
        lambda x: x.sum().item(),
        lambda x: x[x > 0],
    ],
)
def test_the_stand_in_notices_each_kind_of_wait(wait):
    with pytest.raises((AssertionError, RuntimeError)), NoWaiting():
        wait(torch.zeros(2, 2, device="meta"))


@pytest.mark.parametrize("gpu", GPUS)
@pytest.mark.parametrize("strategy", STRATEGIES)
def test_a_batch_of_contexts(strategy, gpu):
    def speak(device):
        models, hsv = SpeakerModels.load(device), hsv_from_rgb(RGB.reshape(-1, 5, 3)).to(device)
        with NoWaiting():
            return models.speakers.speak(strategy, models.xkcd.applicability(hsv), ["red"])

    assert_same(speak, gpu)


@pytest.mark.parametrize("gpu", GPUS)
def test_recursive_rsa(gpu):
    def listen(device):
        log_phi = load_xkcd_model(device).log_applicability(hsv_from_rgb(RGB[:3]).to(device))
        with NoWaiting():
            return rsa.recursive_listener(log_phi, 3, rationality=2).exp()

    assert_same(listen, gpu)


@pytest.mark.parametrize("gpu", GPUS)
@pytest.mark.parametrize("name", TRAINERS)
def test_a_step_of_training(name, gpu, monkeypatch):
    losses = []

    def one_step(_, network, steps, loss, *args, **kwargs):
        network.eval()  # no dropout, whose random numbers differ between devices
        losses.append(loss(steps[0]))
        network.train()
        with NoWaiting():
            loss(steps[-1]).backward()

    def first_loss(device):
        torch.manual_seed(0)
        TRAINERS[name](device, Random(0))
        return losses.pop().detach()

    monkeypatch.setattr(loop, "fit", one_step)
    assert_same(first_loss, gpu)


@pytest.mark.parametrize("gpu", GPUS)
def test_an_epoch_of_the_colour_model(gpu):
    def trained(device):
        torch.manual_seed(0)
        teacher, student = (XkcdModel(len(SURVEY.terms)).to(device) for _ in range(2))
        examples = xkcd_model.Examples.of(SURVEY, device)
        optimizer = torch.optim.SGD(student.parameters(), 0.1)
        with NoWaiting():
            targets = xkcd_model.calibrated_applicability(teacher, examples.hsv)
            xkcd_model.train_epoch("test", student, optimizer, examples, 32, targets)
        return student.applicability(examples.hsv).detach()

    assert_same(trained, gpu)


def test_auto_takes_a_gpu_for_training_alone(monkeypatch):
    monkeypatch.setattr(torch.cuda, "is_available", lambda: True)
    assert resolve_device("auto") == CPU
    assert resolve_device("auto", training=True).type == "cuda"
    assert resolve_device("cpu", training=True) == CPU
