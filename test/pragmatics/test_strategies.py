import numpy as np
import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st
from support import scene_of, thing
from torch.testing import assert_close

from refdialog import RefdialogError, Speaker
from refdialog.pragmatics import mixture, rsa, strategies
from refdialog.pragmatics.color_speakers import SPEAKERS, STRATEGIES
from refdialog.semantics.xkcd_model import hsv_from_rgb, load_xkcd_model

PHI = torch.tensor([[0.9, 0.6, 0.1], [0.5, 0.1, 0.3], [0.2, 0.4, 0.2]])
ALPHA = torch.tensor([0.8, 0.2, 0.5])
L0 = PHI[0] / PHI.sum(0)


@pytest.mark.parametrize(
    ("name", "score"),
    [
        ("literal", PHI[0]),
        ("rgc", torch.tensor([0.4, 0.2, 0])),
        ("rsa", PHI[0] / (torch.tensor([0.1, 0.4, 0.7]) + PHI.sum(0))),
        ("conservative", L0**2 * PHI[0]),
        ("very_conservative", L0**15 * PHI[0]),
    ],
)
def test_each_speaker_follows_its_equation(name, score):
    expected = score * ALPHA / (score * ALPHA).sum()
    assert_close(SPEAKERS[name](PHI, ALPHA), expected)
    assert_close(SPEAKERS[name](PHI.numpy(), ALPHA.numpy()), expected.numpy())


def test_the_literal_listener_follows_its_equation():
    assert_close(strategies.literal_listener(PHI)[0], L0)


def test_the_pragmatic_speaker_is_the_first_step_of_recursive_rsa():
    phi = torch.cat([PHI, torch.zeros(1, 3)]) * torch.tensor([1, 1, 0])
    spoken = strategies.pragmatic_speaker(strategies.literal_listener(phi), ALPHA)
    assert_close(spoken, rsa.recursive_speaker(phi.log(), 1, cost=-ALPHA.log()).exp())


@pytest.mark.parametrize("name", SPEAKERS)
def test_contexts_can_be_batched(name):
    contexts = [PHI, PHI.flip(0), PHI[[0, 0, 1]]]
    one_by_one = [SPEAKERS[name](phi, ALPHA) for phi in contexts]
    assert_close(SPEAKERS[name](torch.stack(contexts), ALPHA), torch.stack(one_by_one))


def test_rgc_speaks_literally_of_identical_objects():
    twins = PHI[[0, 0]]
    assert_close(strategies.rgc_speaker(twins, ALPHA), strategies.literal_speaker(twins, ALPHA))


def test_a_sharp_speaker_does_not_underflow():
    phi = torch.tensor([[-30.0, -31.0], [0.0, 0.0]]).exp()
    spoken = strategies.conservative_speaker(phi, torch.ones(2), 15)
    assert_close(spoken.log(), torch.tensor([0.0, -16]).log_softmax(0))


@pytest.mark.parametrize("objects", [1, 2, 3, 2000])
@pytest.mark.parametrize("name", SPEAKERS)
def test_single_precision_is_enough_for_real_colours(name, objects):
    model = load_xkcd_model(torch.device("cpu"))
    rgb = np.random.default_rng(objects).choice([0, 1, 90, 255], (2000 // objects, objects, 3))
    phi, alpha = model.applicability(hsv_from_rgb(rgb)), model.log_availability().exp()
    exact = SPEAKERS[name](phi.double(), alpha.double())
    assert_close(SPEAKERS[name](phi, alpha).double(), exact, rtol=1e-3, atol=1e-12)
    assert_close(exact.sum(-1), torch.ones(len(rgb)).double())


def test_em_recovers_the_weights_that_made_the_data():
    speakers = torch.tensor([[0.7, 0.1], [0.2, 0.2], [0.1, 0.7]])
    observed = speakers.repeat_interleave(torch.tensor([25, 20, 55]), dim=0)
    assert mixture.fit_weights(observed).tolist() == pytest.approx([0.25, 0.75], abs=1e-4)


def test_the_strategy_posterior_is_bayes_rule():
    posterior = mixture.strategy_posterior(torch.tensor([0.1, 0.3]), torch.tensor([0.6, 0.4]))
    assert posterior.tolist() == pytest.approx([1 / 3, 2 / 3])


@pytest.mark.parametrize("strategy", STRATEGIES)
def test_arrays_of_colours_give_what_a_scene_gives(strategy):
    rgb = np.random.default_rng(0).integers(0, 256, (2, 3, 3)).tolist()
    speaker = Speaker(strategy)
    for colors, row in zip(rgb, speaker.term_probabilities(rgb), strict=True):
        scene = scene_of(*(thing(str(i), color=tuple(color)) for i, color in enumerate(colors)))
        expected = speaker.color_terms("0", scene)
        assert dict(zip(speaker.terms, row, strict=True)) == pytest.approx(expected, abs=1e-5)


@pytest.mark.parametrize(
    "rgb", ["red", [], [1, 2, 3], [[1, 2]], [[0, 0, 256]], [[-1, 0, 0]], [[np.nan, 0, 0]], None]
)
def test_what_is_not_an_array_of_colours_is_refused(rgb):
    with pytest.raises(RefdialogError, match="olours"):
        Speaker().term_probabilities(rgb)


channel = st.sampled_from([0, 1, 128, 255]) | st.integers(0, 255)


@given(st.lists(st.tuples(*[channel] * 3), min_size=1, max_size=6), st.sampled_from(STRATEGIES))
def test_every_term_is_possible_for_any_colours(colors, strategy):
    scene = scene_of(*(thing(str(i), color=color) for i, color in enumerate([*colors, colors[0]])))
    terms = Speaker(strategy).color_terms("0", scene)
    assert len(terms) == 829
    assert min(terms.values()) > 0
    assert sum(terms.values()) == pytest.approx(1)
