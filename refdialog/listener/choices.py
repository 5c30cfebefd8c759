"""Answers that pick one of the robot's options by its turn: "the second one"."""

import re

import numpy as np

from refdialog.posg.answers import answer_likelihoods, as_options
from refdialog.world.acts import Mention
from refdialog.world.exchange import Question
from refdialog.world.scene import Scene

_ORDINALS = {"first": 0, "1st": 0, "former": 0, "second": 1, "2nd": 1, "third": 2, "3rd": 2}
_ORDINALS |= {"last": -1, "latter": -1}
_NUMBERS = {"one": 0, "1": 0, "two": 1, "2": 1, "three": 2, "3": 2}
_CHOICE = re.compile(r"(not )?(?:(?:number|option) (\w+)|(?:the )?(\w+)(?: one| option)?)")


def choice(texts: list[str], question: Question, scene: Scene) -> Mention | None:
    said, count = _CHOICE.fullmatch(" ".join(texts)), len(question.options)
    index = _NUMBERS.get(said[2], _ORDINALS.get(said[3])) if said else None
    if said is None or index is None or count <= max(index, 1):
        return None
    heard = answer_likelihoods(as_options(question.options), list(scene.by_id))
    option = index % count
    *fit, absent = (np.delete(heard[:-1], option, 0).sum(0) if said[1] else heard[option]).tolist()
    likelihoods = dict(zip(scene.by_id, fit, strict=True))
    words = f"{said[0]} of {question.text}"
    return Mention(words, likelihoods, absent, option=None if said[1] else option, relative=True)
