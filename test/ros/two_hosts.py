"""Run by test_two_hosts.py, as the robot, in a network namespace that reaches nothing else."""

import signal
import subprocess
import sys
import time
from pathlib import Path

from robot_rig import MAP, lone_robot, wait_for


def ip(command, inside=()):
    subprocess.run([*inside, "ip", *command.split()], check=True)


def network_of(pid):
    return Path(f"/proc/{pid}/ns/net").readlink()


def main(outage):
    """The link stays down for `outage` seconds after the robot has noticed."""
    ip("link set lo up")
    # It waits for its cable to be plugged in.
    script = (
        'read -r _; exec "$0" -m refdialog.ros.main listener,speaker --ros-args -r __ns:=/robot'
    )
    command = ["unshare", "--net", "sh", "-c", script, sys.executable]
    with subprocess.Popen(command, stdin=subprocess.PIPE) as workstation:
        try:
            wait_for(lambda: network_of(workstation.pid) != network_of("self"))
            ip(f"link add name robot type veth peer name desk netns {workstation.pid}")
            there = ["nsenter", "--net", "--target", str(workstation.pid)]
            for name, host, inside in [("robot", 1, ()), ("desk", 2, there)]:
                for step in (f"address add 192.0.2.{host}/24 dev {name}", f"link set {name} up"):
                    ip(step, inside)
            ip("link set lo up", there)
            workstation.stdin.write(b"\n")
            workstation.stdin.close()
            with lone_robot("/robot") as robot:
                talk(robot, outage)
        finally:
            workstation.send_signal(signal.SIGINT)
    assert workstation.returncode == 0


def talk(robot, outage):
    robot.start_kitchen()
    robot.start("perception", "tracker", map_file=MAP).when_it_sees()
    assert "?" in robot.tell("get the blue mug")

    ip("link set robot down")
    robot.set(reply_timeout=1)
    robot.say("the darker one")
    robot.hears("Please say it again.")
    robot.set(reply_timeout=120)
    time.sleep(outage)
    ip("link set robot up")
    robot.say("the lighter one")
    wait_for(lambda: "goto partner" in robot.steps)
    assert robot.kitchen.whereabouts()["sky_mug"] == "gripper"
    assert len(robot.steps) == 3

    robot.body.step_duration = 1000
    robot.say("open the cupboard")
    wait_for(robot.running_goals)
    ip("link set robot down")
    robot.say("stop")
    robot.hears("Stopped.")
    wait_for(lambda: not robot.running_goals())
    ip("link set robot up")
    robot.body.step_duration = 0.05
    robot.say("come here")
    wait_for(lambda: robot.steps[3:])
    assert robot.steps[3:] == ["goto partner"]


if __name__ == "__main__":
    main(outage=float(sys.argv[1]) if sys.argv[1:] else 0)
