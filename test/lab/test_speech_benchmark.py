"""The parts of the speech benchmark that need no voice and no recogniser."""

import numpy as np
import pytest
from support import scene_of, thing

from refdialog import Dialogue
from refdialog.lab.speech import noise
from refdialog.lab.speech.partner import Outcome, converse, takes_another
from refdialog.lab.speech.requests import Request, for_missing_things
from refdialog.lab.speech.takes import VOICES, Hypothesis, Take, Transcripts

SCENE = scene_of(*(thing(kind, kind, place="shelf") for kind in ("pear", "pan")))
REQUEST = Request(SCENE, "pear", None, Take("Get the pear.", VOICES[0], 10), "The pear.")


@pytest.mark.parametrize(
    ("heard", "outcome"),
    [
        (["Get the pear."], Outcome(True, False, 1)),
        (["Thank you.", "Get the pear."], Outcome(True, False, 2)),
        (["Get the pair."], Outcome(True, False, 2)),
        (["Get the pan."], Outcome(False, True, 1)),
        (["Thank you."] * 3, Outcome(False, False, 3)),
    ],
)
def test_the_partner_repeats_answers_and_gives_up(heard, outcome):
    def hearing(take):
        return heard[take.number] if take.text == REQUEST.take.text else take.text

    assert converse(Dialogue(SCENE), REQUEST, hearing) == outcome


def test_taking_another_thing_for_a_missing_one_is_counted():
    (request,) = for_missing_things([REQUEST])
    assert list(request.scene.by_id) == ["pan"]
    assert not takes_another(Dialogue(request.scene), request, lambda take: take.text)
    assert takes_another(Dialogue(request.scene), request, lambda _: "Get the pan.")


def test_the_noise_has_the_stated_level():
    voice = np.random.default_rng(0).normal(size=4 * noise.RATE)
    sounds = (noise.in_kitchen(voice, snr, np.random.default_rng(1)) for snr in (10, 200))
    noisy, clean = sounds
    words = clean * (noisy @ clean) / (clean @ clean)
    spoken = words[round(0.4 * noise.RATE) :][: len(voice)]
    assert 10 * np.log10(spoken.var() / (noisy - words).var()) == pytest.approx(10, abs=0.2)


def test_a_take_is_transcribed_once(tmp_path):
    heard, first = [Hypothesis("Get the pair.", -1.5, 4)], Transcripts(tmp_path)
    first._channel = lambda _: heard
    assert first[REQUEST.take] == Transcripts(tmp_path)[REQUEST.take] == heard
