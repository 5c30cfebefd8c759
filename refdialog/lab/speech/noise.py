"""What a kitchen does to a voice: an echo, the rush of a tap, and the clatter of dishes."""

import numpy as np
from scipy.signal import fftconvolve

from refdialog.semantics.scales import Floats

RATE = 16_000  # samples a second

_PAUSE = 0.4  # seconds, before and after the words
_REVERBERATION = 0.4  # seconds to fall by 60 dB
_DIRECT_TO_ECHO = 5.0  # dB
_CLINKS_A_SECOND = 1.5
_CLATTER_TO_RUSH = -5.0  # dB


def in_kitchen(voice: Floats, snr: float, rng: np.random.Generator) -> Floats:
    """`snr` is the power of the words over that of the noise, in dB."""
    words = fftconvolve(voice, _room(rng))[: len(voice) + round(_PAUSE * RATE)]
    level = _rms(words[: len(voice)])
    words = np.pad(words, (round(_PAUSE * RATE), 0))
    noise = _rush(len(words), rng) + _gain(_CLATTER_TO_RUSH) * _clatter(len(words), rng)
    mixed = words + level * _gain(-snr) * noise / _rms(noise)
    return 0.9 * mixed / np.abs(mixed).max()


def _room(rng: np.random.Generator) -> Floats:
    length = round(_REVERBERATION * RATE)
    echo = rng.normal(size=length) * np.logspace(0, -3, length)
    return np.concatenate([[1.0], _gain(-_DIRECT_TO_ECHO) * echo / np.linalg.norm(echo)])


def _rush(length: int, rng: np.random.Generator) -> Floats:
    """Pink noise, less the rumble that would count as power but mask nothing."""
    hertz = np.fft.rfftfreq(length, 1 / RATE)
    spectrum = np.fft.rfft(rng.normal(size=length)) * (hertz > 100) / np.sqrt(hertz + 1)
    rush = np.fft.irfft(spectrum, length)
    return rush / _rms(rush)


def _clatter(length: int, rng: np.random.Generator) -> Floats:
    clatter = np.zeros(length)
    for start in rng.integers(length - 2, size=1 + rng.poisson(_CLINKS_A_SECOND * length / RATE)):
        seconds = np.arange(length - start) / RATE
        ringing = np.sin(2 * np.pi * rng.uniform(800, 6000, (4, 1)) * seconds).sum(0)
        clatter[start:] += ringing * np.exp(-seconds / rng.uniform(0.01, 0.08))
    return clatter / _rms(clatter)


def _gain(decibels: float) -> float:
    return float(10 ** (decibels / 20))


def _rms(samples: Floats) -> float:
    return float(np.sqrt(np.mean(samples**2)))
