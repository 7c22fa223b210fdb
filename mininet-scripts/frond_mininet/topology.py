"""A layout as a Mininet topology, and the switch to build it from."""

from pathlib import Path
from typing import Any, Sequence

from mininet.link import Intf
from mininet.node import Controller, OVSSwitch
from mininet.topo import Topo

from frond_mininet.layout import Layout

LINK_MTU = 1504


class LayoutTopo(Topo):
    def __init__(self, layout: Layout) -> None:
        super().__init__()
        for switch in layout.switches:
            self.addSwitch(switch.name, dpid=switch.id.removeprefix("of:"))
        for link in layout.links:
            self.addLink(link.a.bridge, link.b.bridge, link.a.port, link.b.port)
        for host in layout.hosts:
            self.addHost(host.name, ip=f"{host.ip}/8", mac=host.mac)
            self.addLink(host.name, host.at.bridge, 0, host.at.port)


def topology_of(*pieces: object, hosts: int | None = None) -> Topo:
    """For `--topo frond,INPUT`. mn has cut an input such as tree:3,2 at its commas."""
    options = [] if hosts is None else [f"--hosts={hosts}"]
    return LayoutTopo(Layout.of([*options, "--", ",".join(map(str, pieces))]))


class FrondSwitch(OVSSwitch):
    """Open vSwitch with OpenFlow 1.3, in user space where the kernel module is not loaded."""

    def __init__(self, name: str, **parameters: Any) -> None:
        in_kernel = Path("/sys/module/openvswitch").exists()
        parameters.setdefault("datapath", "kernel" if in_kernel else "user")
        parameters.setdefault("protocols", "OpenFlow13")
        super().__init__(name, **parameters)

    def intfOpts(self, intf: Intf) -> str:
        """Between switches, frond's VLAN tag must fit beside a host's own."""
        link = intf.link
        between = link and all(isinstance(end.node, OVSSwitch) for end in (link.intf1, link.intf2))
        room = f" -- set Interface {intf.name} mtu_request={LINK_MTU}" if between else ""
        return super().intfOpts(intf) + room

    def start(self, controllers: Sequence[Controller]) -> None:
        # The user-space datapath does not finish the checksums that hosts leave to their cards.
        if self.datapath == "user":
            for interface in self.intfList():
                if interface.link is not None:
                    for end in (interface.link.intf1, interface.link.intf2):
                        if not isinstance(end.node, OVSSwitch):
                            end.node.cmd("ethtool", "-K", end.name, "tx", "off")
        super().start(controllers)
