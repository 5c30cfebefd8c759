"""Each time that a line is spoken, and what was heard, kept so that it is transcribed only once."""

import json
import math
from collections.abc import Callable
from dataclasses import astuple, dataclass
from functools import cached_property
from importlib.util import find_spec
from pathlib import Path

from refdialog.world.errors import RefdialogError

RECOGNISER = "openai/whisper-base"
VOICES = ("en_US-ljspeech-medium", "en_US-john-medium", "en_GB-cori-high")

_PACKAGES = ("ctranslate2", "piper", "scipy", "transformers")


@dataclass(frozen=True)
class Take:
    text: str
    voice: str
    snr: int  # dB
    number: int = 0  # each has its own pace, echo and noise

    @property
    def key(self) -> str:
        return json.dumps(astuple(self))


@dataclass(frozen=True)
class Hypothesis:
    text: str
    log_probability: float
    tokens: int

    @property
    def confidence(self) -> float:
        """The mean for a token, which is what Whisper's users are given."""
        return math.exp(self.log_probability / (self.tokens + 1))


class Transcripts:
    def __init__(self, folder: Path) -> None:
        self._path = folder / f"{RECOGNISER.partition('/')[2]}.jsonl"
        lines = self._path.read_text(encoding="utf-8").splitlines() if self._path.exists() else []
        self._heard = {
            Take(*take): [Hypothesis(*fields) for fields in heard]
            for take, heard in map(json.loads, lines)
        }

    def __getitem__(self, take: Take) -> list[Hypothesis]:
        """The recogniser's choice comes first."""
        if take not in self._heard:
            heard = self._heard[take] = self._channel(take)
            self._path.parent.mkdir(parents=True, exist_ok=True)
            with self._path.open("a", encoding="utf-8") as file:
                print(json.dumps([astuple(take), [astuple(one) for one in heard]]), file=file)
        return self._heard[take]

    @cached_property
    def _channel(self) -> Callable[[Take], list[Hypothesis]]:
        if not all(map(find_spec, _PACKAGES)):
            raise RefdialogError('Speaking and transcribing need: pip install ".[speech]"')
        from refdialog.lab.speech.channel import Channel

        return Channel()
