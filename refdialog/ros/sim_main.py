"""The executables of the simulated kitchens."""

import signal
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Callable
from functools import partial
from pathlib import Path

from refdialog.ros.main import BAD_CONFIGURATION, run
from refdialog.world.errors import RefdialogError

_IsStopped = Callable[[], bool]

gazebo_robot = partial(run, ["gazebo_robot", "gazebo_detector"])


def gazebo_relay() -> int:
    try:
        # Before any other native module, which would load a C++ library too old for this one.
        import gz.transport  # noqa: F401
    except ImportError as error:
        from refdialog.sim.gazebo.server import HOW_TO_INSTALL

        print(f"error: Gazebo's Python bindings: {error}. {HOW_TO_INSTALL}", file=sys.stderr)
        return BAD_CONFIGURATION
    return run(["gazebo_relay"])


def gazebo_server() -> int:
    parser = ArgumentParser(description="Runs Gazebo on a scenario's kitchen.")
    parser.add_argument("--headless", action="store_true", help="open no window")
    return _with_scenario(parser, _serve)


def scenario_partner() -> int:
    parser = ArgumentParser(description="Plays a scenario's partner. Exits with 0 if it succeeds.")
    return _with_scenario(parser, _play)


def _with_scenario(parser: ArgumentParser, work: Callable[[Namespace, _IsStopped], int]) -> int:
    parser.add_argument("scenario", type=Path)
    options = parser.parse_args(sys.argv[1 : [*sys.argv, "--ros-args"].index("--ros-args")])
    signals: list[int] = []  # a handler that set an Event could deadlock on the Event's lock
    for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        signal.signal(number, lambda received, _: signals.append(received))
    try:
        return work(options, lambda: bool(signals))
    except RefdialogError as error:
        if signals:
            return 0
        print(f"error: {error}", file=sys.stderr)
        return 1


def _serve(options: Namespace, is_stopped: _IsStopped) -> int:
    from refdialog.sim.gazebo.server import serve
    from refdialog.sim.scenario import Scenario

    scenario = Scenario.load(options.scenario)
    serve(scenario.kitchen, scenario.light, options.headless, is_stopped)
    return 0


def _play(options: Namespace, is_stopped: _IsStopped) -> int:
    from refdialog.ros.demo import attending
    from refdialog.sim.runner import play
    from refdialog.sim.scenario import Scenario
    from refdialog.sim.transcript import Transcript

    def check() -> None:
        if is_stopped():
            raise RefdialogError("Interrupted.")

    scenario = Scenario.load(options.scenario)
    transcript = Transcript(partial(print, flush=True))
    with attending("", transcript, check, sys.argv) as partner:
        partner.wait_for_kitchen()
        transcript.show(str(report := play(scenario, partner, transcript)))
    return 0 if report.success else 1
