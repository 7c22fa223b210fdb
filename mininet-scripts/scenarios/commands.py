"""`frond mininet` and `mn --custom`, seen from the machine that they run on."""

import json
import runpy
import subprocess
import sys
from pathlib import Path

import mininet.clean
import mininet.net

from frond_mininet import LAUNCHER
from scenarios.support import ControllerProcess, assert_becomes, run


def machine() -> tuple[str, str, list[str]]:
    programs = sorted(run("ps", "-e", "-o", "comm=").split())
    return run("ovs-vsctl", "show"), run("ip", "-brief", "link"), programs


def beside_other_bridges() -> None:
    """Someone else has a bridge s1 and a controller. No run leaves a trace, even if killed."""
    run("ovs-vsctl", "add-br", "s1", "--", "set", "bridge", "s1", "datapath_type=netdev")
    with ControllerProcess() as other:
        before = machine()
        command = [str(LAUNCHER), "mininet", "ring:4"]
        output = run(*command, "--hosts=2", "--test=pingall", "--json")
        assert json.loads(output) == {"sent": 56, "received": 56, "cutOffPairs": 0}
        assert machine() == before

        prompt = subprocess.Popen(command, stdin=subprocess.PIPE, stderr=subprocess.PIPE, text=True)
        assert prompt.stdin is not None and prompt.stderr is not None
        prompt.stdin.write("pingall\n")
        prompt.stdin.flush()
        assert any("12/12 received" in line for line in prompt.stderr)
        prompt.kill()
        prompt.wait()
        assert_becomes(before, machine)
        assert other.log() == ""


def custom_topology() -> None:
    # Left alone, mn raises the machine's limits, and after an error it cleans the whole machine.
    mininet.net.fixLimits = lambda: None
    mininet.clean.cleanup = lambda: None
    custom = Path(LAUNCHER.parent, "mininet-scripts", "custom.py")
    sys.argv = ["mn", f"--custom={custom}", "--topo=frond,tree:2,2,hosts=2", "--switch=frond",
                "--controller=remote", "--test=pingall"]
    with ControllerProcess():
        runpy.run_path("/usr/bin/mn", run_name="__main__")
