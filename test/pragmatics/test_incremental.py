from dataclasses import dataclass

import numpy as np
import pytest

from refdialog.pragmatics import incremental

# The target is a red dress. The others are a blue dress and a red hat.
WORDS = {"red": [1, 0, 1], "dress": [1, 1, 0], "thing": [1, 1, 1]}


@dataclass(frozen=True)
class Words:
    said: tuple[str, ...] = ()

    @property
    def lexicon(self):
        return np.prod([[1.0] * 3, *(WORDS[word] for word in self.said)], axis=0)

    @property
    def cost(self):
        return len(self.said) + self.said.count("red")


def extend(prefix):
    return [Words((*prefix.said, word)) for word in WORDS if word not in prefix.said]


def test_the_next_word_is_chosen_for_what_it_tells_the_listener_and_what_it_costs():
    odds = np.array([np.exp(-1) / 2**2, 1 / 2**2, 1 / 3**2])
    spoken = incremental.next_word_speaker(extend(Words()), 0, rationality=2).exp()
    assert spoken.tolist() == pytest.approx(odds / odds.sum())


def test_beam_search_extends_only_the_likeliest_prefixes():
    found = incremental.beam_search(Words(), extend, lambda w: len(w.said) == 2, 0, 1, 2)
    assert [w.said for w in found if len(w.said) == 2] == [("dress", "red"), ("dress", "thing")]
