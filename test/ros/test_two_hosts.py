"""Perception and the tracker on a robot, and the models on a workstation, with a cable between."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from support import ROOT, lacking

# When the first process of the new process namespace ends, so does every other.
ISOLATED = ["unshare", "--map-root-user", "--net", "--pid", "--mount-proc", "--kill-child"]


def test_the_dialogue_goes_on_across_a_link_that_drops_and_returns():
    if not all(map(shutil.which, ["unshare", "nsenter", "ip"])):
        lacking("two network namespaces need unshare, nsenter and ip")
    if subprocess.run([*ISOLATED, "true"], check=False).returncode:
        lacking("this system allows no unprivileged network namespaces")
    environment = os.environ | {
        "PYTHONPATH": os.pathsep.join([str(ROOT / "test"), os.environ.get("PYTHONPATH", "")]),
        "ROS_AUTOMATIC_DISCOVERY_RANGE": "SUBNET",
        "FASTDDS_BUILTIN_TRANSPORTS": "UDPv4",  # real hosts share no memory
    }
    script = Path(__file__).with_name("two_hosts.py")
    subprocess.run([*ISOLATED, sys.executable, script], env=environment, check=True, timeout=300)
