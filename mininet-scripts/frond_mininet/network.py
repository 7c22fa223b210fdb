"""A running Mininet, inside a private network."""

import os
import resource
import subprocess
from pathlib import Path
from typing import Any

import mininet.net
from mininet.net import Mininet
from mininet.node import Node, RemoteController

from frond_mininet.controller import Controller
from frond_mininet.layout import Host, Layout, Link
from frond_mininet.topology import FrondSwitch, LayoutTopo
from frond_mininet.waiting import Failure


def private_mininet(**parameters: Any) -> Mininet:
    """A Mininet that changes nothing outside its namespaces, and so needs no stopping."""
    if "FROND_PRIVATE_NETWORK" not in os.environ:
        raise Failure("run this through mininet-scripts/private-network", status=2)
    # Mininet would raise limits for the whole machine; only this process's open files need it.
    mininet.net.fixLimits = lambda: None
    most_files = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most_files, 65536), most_files))
    return Mininet(**parameters)


def silence_switch_interfaces() -> None:
    """With IPv6 on, Linux itself talks on every interface that a switch has."""
    setting = Path("/proc/sys/net/ipv6/conf/default/disable_ipv6")
    if setting.exists():
        setting.write_text("1")


class Network:
    """A layout, built and connected to a controller."""

    def __init__(self, layout: Layout, controller: Controller) -> None:
        self.layout = layout
        self.controller = controller
        self.mininet = private_mininet(
            topo=LayoutTopo(layout),
            switch=FrondSwitch,
            controller=RemoteController("c0", port=controller.openflow_port),
            build=False,
        )
        silence_switch_interfaces()
        self.mininet.start()

    def node(self, host: Host) -> Node:
        return self.mininet[host.name]

    def await_routes(self, links_down: int = 0, settled: bool = False) -> None:
        links = len(self.layout.links) - links_down
        self.controller.await_plan(len(self.layout.switches), links, settled)

    def set_link(self, link: Link, up: bool) -> None:
        """One end is enough: the other loses its carrier."""
        subprocess.run(["ip", "link", "set", link.a.interface, "up" if up else "down"], check=True)
