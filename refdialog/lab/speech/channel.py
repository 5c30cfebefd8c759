"""From text to text, by way of a Piper voice, a noisy kitchen and Whisper."""

from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory
from zlib import crc32

import ctranslate2
import numpy as np
from huggingface_hub import hf_hub_download
from piper import PiperVoice, SynthesisConfig
from scipy.signal import resample_poly
from transformers import WhisperProcessor

from refdialog.lab.speech.noise import RATE, in_kitchen
from refdialog.lab.speech.takes import RECOGNISER, Hypothesis, Take
from refdialog.semantics.scales import Floats

_BEAM = 5
_MOST_TOKENS = 100
_PROMPT = ["<|startoftranscript|>", "<|en|>", "<|transcribe|>", "<|notimestamps|>"]


class Channel:
    def __init__(self) -> None:
        self._processor = WhisperProcessor.from_pretrained(RECOGNISER)
        with TemporaryDirectory() as folder:
            converter = ctranslate2.converters.TransformersConverter(RECOGNISER)
            model = converter.convert(str(Path(folder) / "model"), quantization="int8")
            self._whisper = ctranslate2.models.Whisper(model, compute_type="int8")

    def __call__(self, take: Take) -> list[Hypothesis]:
        rng = np.random.default_rng(crc32(take.key.encode()))
        sound = in_kitchen(_speak(take, pace=rng.uniform(0.9, 1.15)), take.snr, rng)
        features = self._processor(sound, sampling_rate=RATE, return_tensors="np").input_features
        (found,) = self._whisper.generate(
            ctranslate2.StorageView.from_array(np.ascontiguousarray(features)),
            [_PROMPT],
            beam_size=_BEAM,
            num_hypotheses=_BEAM,
            max_length=_MOST_TOKENS,
            return_scores=True,
        )
        # Each score is a log probability over the number of tokens.
        return [
            Hypothesis(self._text(tokens), score * len(tokens), len(tokens))
            for tokens, score in zip(found.sequences_ids, found.scores, strict=True)
        ]

    def _text(self, tokens: list[int]) -> str:
        return str(self._processor.decode(tokens, clean_up_tokenization_spaces=False)).strip()


def _speak(take: Take, pace: float) -> Floats:
    voice = _voice(take.voice)
    # Piper's own randomness takes no seed.
    config = SynthesisConfig(length_scale=pace, noise_scale=0.0, noise_w_scale=0.0)
    sound = np.concatenate([part.audio_float_array for part in voice.synthesize(take.text, config)])
    return resample_poly(sound.astype(float), RATE, voice.config.sample_rate)


@cache
def _voice(name: str) -> PiperVoice:
    locale, speaker, quality = name.split("-")
    stem = f"{locale[:2]}/{locale}/{speaker}/{quality}/{name}.onnx"
    model, config = (hf_hub_download("rhasspy/piper-voices", stem + end) for end in ("", ".json"))
    return PiperVoice.load(model, config)
