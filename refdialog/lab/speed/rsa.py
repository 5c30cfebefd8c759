"""The RSA speaker of each object, from given applicabilities, beside memo-lang."""

import runpy
from collections.abc import Callable
from dataclasses import dataclass
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import numpy as np
import torch

from refdialog.lab.evaluation.table import Table
from refdialog.lab.speed.timing import Timing, side_by_side
from refdialog.pragmatics import rsa
from refdialog.pragmatics.strategies import literal_listener, pragmatic_speaker
from refdialog.pragmatics.tables import Array
from refdialog.semantics.device import CPU
from refdialog.semantics.xkcd_model import hsv_from_rgb, load_xkcd_model

_OURS, _PEER = "refdialog, arrays", "memo-lang, compiled"
_CALLS = {3: 2000, 200: 200}  # by the number of objects
_TURN = 20


@dataclass(frozen=True)
class Figures:
    timings: dict[int, dict[str, Timing]]  # by the number of objects, then system
    largest_difference: float  # between two systems' probabilities


@dataclass(frozen=True)
class _System:
    """Only `speak` is timed. It takes and returns the system's own kind of table."""

    from_array: Callable[[Array], Any]
    speak: Callable[[Any], Any]
    to_array: Callable[[Any], Any]


def measure(data: Path, calls: dict[int, int] = _CALLS) -> Figures:
    """Each call has the applicabilities of new random colours."""
    model, rng = load_xkcd_model(CPU), np.random.default_rng(0)
    alpha = model.log_availability().exp().numpy()
    timings, difference = {}, 0.0
    for n_objects, count in calls.items():
        systems = _ours(alpha) | ({_PEER: _memo(n_objects, alpha)} if find_spec("memo") else {})
        rgb = rng.uniform(0, 255, (_TURN + count, n_objects, 3))
        inputs = [
            {name: system.from_array(phi) for name, system in systems.items()}
            for phi in model.applicability(hsv_from_rgb(rgb)).numpy()
        ]
        timed = {name: _on_own_input(name, system) for name, system in systems.items()}
        timings[n_objects] = side_by_side(timed, inputs, _TURN)
        results = [system.to_array(timed[name](inputs[0])) for name, system in systems.items()]
        difference = max(difference, float(np.ptp(results, axis=0).max()))
    return Figures(timings, difference)


def tables(figures: Figures) -> list[Table]:
    sizes = figures.timings.values()
    rows = [
        [name, *(f"{t[name]}, {t[name].median_ms / t[_OURS].median_ms:.1f} x" for t in sizes)]
        for name in next(iter(sizes))
    ]
    if rows[-1][0] != _PEER:
        rows.append([_PEER, *("not installed" for _ in sizes)])
    title = (
        "The RSA speaker over all terms: median ms (99th percentile), and times the first row. "
        f"Results differ by {figures.largest_difference:.0e} at most"
    )
    return [Table(title, ["system", *(f"{n} objects" for n in figures.timings)], rows)]


def _on_own_input(name: str, system: _System) -> Callable[[dict[str, Any]], Any]:
    return lambda inputs: system.speak(inputs[name])


def _ours(alpha: Array) -> dict[str, _System]:
    cost = -torch.from_numpy(alpha).log()
    return {
        _OURS: _System(
            np.asarray, lambda phi: pragmatic_speaker(literal_listener(phi), alpha), np.asarray
        ),
        "refdialog, recursive in logs": _System(
            lambda phi: torch.from_numpy(phi).log(),
            lambda log_phi: rsa.recursive_speaker(log_phi, 1, cost=cost),
            lambda log_p: log_p.exp().numpy(),
        ),
    }


def _memo(n_objects: int, alpha: Array) -> _System:
    import jax

    jax.config.update("jax_platforms", "cpu")
    jax.config.update("jax_cpu_enable_async_dispatch", False)  # which only slows a waiting caller
    domains = {"Objects": jax.numpy.arange(n_objects), "Terms": jax.numpy.arange(len(alpha))}
    compiled = runpy.run_path(str(Path(__file__).with_suffix(".memo")), domains)["compiled"]
    availability = jax.numpy.array(alpha)
    return _System(
        lambda phi: jax.numpy.array(phi).block_until_ready(),
        lambda phi: compiled(phi, availability).block_until_ready(),
        lambda p: np.asarray(p).T,
    )
