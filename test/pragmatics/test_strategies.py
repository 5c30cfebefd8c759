import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st
from support import scene_of, thing
from torch.testing import assert_close

from refdialog import Speaker
from refdialog.pragmatics import mixture, strategies
from refdialog.pragmatics.color_speakers import SPEAKERS, STRATEGIES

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
    spoken = SPEAKERS[name](PHI.log(), ALPHA.log()).exp()
    assert_close(spoken[0], score * ALPHA / (score * ALPHA).sum())


def test_the_literal_listener_follows_its_equation():
    assert_close(strategies.literal_listener(PHI.log()).exp()[0], L0)


@pytest.mark.parametrize("name", SPEAKERS)
def test_contexts_can_be_batched(name):
    batch = torch.stack([PHI, PHI.flip(0)]).log()
    spoken = SPEAKERS[name](batch, ALPHA.log())
    assert_close(spoken[1].flip(0), SPEAKERS[name](PHI.log(), ALPHA.log()))


def test_rgc_speaks_literally_of_identical_objects():
    twins = PHI[[0, 0]].log()
    assert_close(
        strategies.rgc_speaker(twins, ALPHA.log()), strategies.literal_speaker(twins, ALPHA.log())
    )


def test_a_sharp_speaker_does_not_underflow():
    log_phi = torch.tensor([[-30.0, -31.0], [0.0, 0.0]])
    assert strategies.conservative_speaker(log_phi, torch.zeros(2), 15).isfinite().all()


def test_em_recovers_the_weights_that_made_the_data():
    speakers = torch.tensor([[0.7, 0.1], [0.2, 0.2], [0.1, 0.7]])
    observed = speakers.repeat_interleave(torch.tensor([25, 20, 55]), dim=0)
    assert mixture.fit_weights(observed.log()).tolist() == pytest.approx([0.25, 0.75], abs=1e-4)


def test_the_strategy_posterior_is_bayes_rule():
    posterior = mixture.strategy_posterior(torch.tensor([0.1, 0.3]).log(), torch.tensor([0.6, 0.4]))
    assert posterior.tolist() == pytest.approx([1 / 3, 2 / 3])


channel = st.sampled_from([0, 1, 128, 255]) | st.integers(0, 255)


@given(st.lists(st.tuples(*[channel] * 3), min_size=1, max_size=6), st.sampled_from(STRATEGIES))
def test_every_term_is_possible_for_any_colours(colors, strategy):
    scene = scene_of(*(thing(str(i), color=color) for i, color in enumerate([*colors, colors[0]])))
    terms = Speaker(strategy).color_terms("0", scene)
    assert len(terms) == 829
    assert min(terms.values()) > 0
    assert sum(terms.values()) == pytest.approx(1)
