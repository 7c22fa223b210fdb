"""A controller process, networks built by plain Mininet, and what Open vSwitch says of them."""

import json
import os
import re
import subprocess
import sys
import tempfile
from functools import partial
from pathlib import Path
from typing import Callable, Sequence

from mininet.net import Mininet
from mininet.node import Node, OVSSwitch, RemoteController
from mininet.topo import Topo

from frond_mininet import LAUNCHER
from frond_mininet.controller import Controller
from frond_mininet.layout import Layout
from frond_mininet.network import private_mininet
from frond_mininet.topology import FrondSwitch, LayoutTopo
from frond_mininet.traffic import lost_pings
from frond_mininet.waiting import holds_within


class ControllerProcess:
    """`frond controller` at its default addresses. Its log is shown when it ends."""

    def __init__(self, *arguments: str) -> None:
        self._log = tempfile.NamedTemporaryFile("w", encoding="utf-8")
        command = [str(LAUNCHER), "controller", "--json", *arguments]
        self.floodlight = os.environ.get("SCENARIO_FLOODLIGHT")
        if self.floodlight:
            command += ["--floodlight", self.floodlight]
        self._process = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=self._log)
        assert self._process.stdout is not None
        line = self._process.stdout.readline()
        assert line, self.log()
        assert json.loads(line) == {"openflow": "127.0.0.1:6653", "rest": "127.0.0.1:8181"}
        self.api = Controller(6653, 8181)

    def __enter__(self) -> "ControllerProcess":
        return self

    def __exit__(self, *_: object) -> None:
        self._process.kill()
        self._process.wait()
        print(self.log(), file=sys.stderr)
        assert "internal error" not in self.log()

    def log(self) -> str:
        return Path(self._log.name).read_text(encoding="utf-8")

    def await_log(self, words: str) -> None:
        assert holds_within(40, lambda: words in self.log()), f"never logged: {words}"

    def peak_mebibytes(self) -> int:
        status = Path(f"/proc/{self._process.pid}/status").read_text()
        return int(status.partition("VmHWM:")[2].split()[0]) // 1024


def plain_mininet(switches: int, links: Sequence[tuple[int, int]], hosts: Sequence[int],
                  learning: bool = False) -> Mininet:
    """Not yet started. Host n is on switch hosts[n - 1], with a random MAC and IPv6 on."""
    topo = Topo()
    for number in range(1, switches + 1):
        topo.addSwitch(f"s{number}")
    for number, switch in enumerate(hosts, 1):
        topo.addLink(topo.addHost(f"h{number}"), f"s{switch}")
    for a, b in links:
        topo.addLink(f"s{a}", f"s{b}")
    return private_mininet(
        topo=topo,
        switch=partial(OVSSwitch, datapath="user", failMode="standalone" if learning else "secure"),
        controller=None if learning else RemoteController("c0", port=6653),
    )


def exported_mininet(*arguments: str) -> Mininet:
    """Started, with the files of `export-flows` in place of a controller."""
    with tempfile.TemporaryDirectory() as folder:
        run(str(LAUNCHER), "export-flows", *arguments, "-o", folder)
        topo = LayoutTopo(Layout.of(arguments))
        net = private_mininet(topo=topo, switch=FrondSwitch, controller=None)
        net.start()
        for switch in net.switches:
            for kind in "groups", "flows":
                file = Path(folder, f"{switch.name}.{kind}")
                run("ovs-ofctl", "-O", "OpenFlow13", f"add-{kind}", switch.name, str(file))
            assert len(flows(switch.name)) == len(file.read_text().splitlines())
        for host in net.hosts:
            host.cmd(f"arp -f {folder}/ethers")
    return net


def ring(switches: int) -> list[tuple[int, int]]:
    return [(number, number % switches + 1) for number in range(1, switches + 1)]


def assert_all_pings(hosts: Sequence[Node]) -> None:
    lost = lost_pings({a: [b.IP() for b in hosts if b is not a] for a in hosts})
    assert not lost, [(host.name, address) for host, address in lost]


def answers(host: Node, address: str, seconds: int = 10) -> bool:
    return " 1 received" in host.cmd(f"ping -n -c 1 -W {seconds} {address}")


def run(*command: str) -> str:
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout


def flows(bridge: str, *options: str) -> list[str]:
    lines = run("ovs-ofctl", "-O", "OpenFlow13", "dump-flows", bridge, *options).splitlines()
    return sorted(line for line in lines if "actions=" in line)


def groups(bridge: str, command: str = "dump-groups") -> dict[str, str]:
    """Each group's line, by its id."""
    dump = run("ovs-ofctl", "-O", "OpenFlow13", "--no-names", command, bridge)
    return dict(re.findall(r"group_id=(\d+),(.*)", dump))


def all_rules(net: Mininet) -> dict[str, list[str]]:
    return {switch.name: flows(switch.name, "--no-stats") for switch in net.switches}


def versions(net: Mininet) -> set[str]:
    return set(re.findall(r"dl_vlan=(\d+)", str(all_rules(net))))


def assert_becomes(expected: object, actual: Callable[[], object]) -> None:
    assert holds_within(30, lambda: actual() == expected), f"{actual()} is not {expected}"
