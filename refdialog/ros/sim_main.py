"""The executables of the simulated kitchens."""

import signal
import sys
from argparse import ArgumentParser
from collections.abc import Callable
from functools import partial
from pathlib import Path
from threading import Event

from refdialog.ros.main import run
from refdialog.world.errors import RefdialogError

gazebo_robot = partial(run, ["gazebo_robot", "gazebo_detector"])


def gazebo_relay() -> int:
    try:
        # Before any other native module, which would load a C++ library too old for this one.
        import gz.transport  # noqa: F401
    except ImportError as error:
        from refdialog.sim.gazebo.server import HOW_TO_INSTALL

        print(f"error: Gazebo's Python bindings: {error}. {HOW_TO_INSTALL}", file=sys.stderr)
        return 2
    return run(["gazebo_relay"])


def gazebo_server() -> int:
    """Runs Gazebo on a scenario's kitchen."""
    return _with_scenario(gazebo_server, _serve)


def scenario_partner() -> int:
    """Plays a scenario's partner, and exits with 0 if all went as it expects."""
    return _with_scenario(scenario_partner, _play)


def _with_scenario(command: Callable[[], int], work: Callable[[Path, bool, Event], int]) -> int:
    parser = ArgumentParser(description=command.__doc__)
    parser.add_argument("scenario", type=Path)
    parser.add_argument("--headless", action="store_true", help="open no window")
    options = parser.parse_args(sys.argv[1 : [*sys.argv, "--ros-args"].index("--ros-args")])
    stop = Event()
    for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        signal.signal(number, lambda *_: stop.set())
    try:
        return work(options.scenario, options.headless, stop)
    except RefdialogError as error:
        if stop.is_set():
            return 0
        print(f"error: {error}", file=sys.stderr)
        return 1


def _serve(path: Path, headless: bool, stop: Event) -> int:
    from refdialog.sim.gazebo.server import serve
    from refdialog.sim.scenario import Scenario

    scenario = Scenario.load(path)
    serve(scenario.kitchen, scenario.light, headless, stop)
    return 0


def _play(path: Path, _: bool, stop: Event) -> int:
    from refdialog.ros.demo import attending
    from refdialog.sim.runner import play
    from refdialog.sim.scenario import Scenario
    from refdialog.sim.transcript import Transcript

    def check() -> None:
        if stop.is_set():
            raise RefdialogError("Interrupted.")

    scenario, transcript = Scenario.load(path), Transcript(partial(print, flush=True))
    with attending("", transcript, check, sys.argv) as partner:
        partner.wait_for_kitchen()
        transcript.show(str(report := play(scenario, partner, transcript)))
    return 0 if report.success else 1
