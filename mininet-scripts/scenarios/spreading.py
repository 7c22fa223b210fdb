"""Sets of ports as select groups, on a k=4 fat tree."""

import re
import socket
from collections import Counter

from mininet.net import Mininet
from mininet.node import Node

from frond_mininet.layout import Layout
from frond_mininet.network import Network
from frond_mininet.traffic import socket_in
from frond_mininet.waiting import holds_within
from scenarios.support import (
    ControllerProcess, assert_all_pings, assert_becomes, exported_mininet, flows, groups, run,
)

FAT_TREE = "fattree:4,1"
SETS = "--scheme=ecmp"
CONNECTIONS = 400
PORT = 9000


def cores(layout: Layout) -> list[str]:
    """The switches that are neither a host's nor next to one."""
    edges = {host.at.bridge for host in layout.hosts}
    pods = {end.bridge for link in layout.links if {link.a.bridge, link.b.bridge} & edges
            for end in (link.a, link.b)}
    return [switch.name for switch in layout.switches if switch.name not in pods]


def connect(client: Node, server: Node) -> None:
    for host in client, server:
        host.cmd(f"ethtool -K {host.defaultIntf()} tx off")
    with socket_in(server, socket.AF_INET, socket.SOCK_STREAM) as listener:
        listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        listener.bind(("", PORT))
        listener.listen()
        for _ in range(CONNECTIONS):
            with socket_in(client, socket.AF_INET, socket.SOCK_STREAM) as connection:
                connection.settimeout(30)
                connection.connect((server.IP(), PORT))
                listener.accept()[0].close()


def assert_all_cores_carry(net: Mininet, layout: Layout) -> None:
    """Rules of the test's own count the opening packets, and pass them on as frond's would."""
    opening = f"tcp,tp_dst={PORT},tcp_flags=+syn"
    counting = f"priority=900,vlan_tci=0x1000/0x1000,{opening},actions=goto_table:1"
    for core in cores(layout):
        run("ovs-ofctl", "-O", "OpenFlow13", "add-flow", core, counting)
    run("ovs-appctl", "revalidator/purge")  # cached flows would pass the new rules by
    connect(net[layout.hosts[0].name], net[layout.hosts[-1].name])

    def carried() -> Counter[str]:
        return Counter({core: int(re.findall(r"n_packets=(\d+)", flows(core, opening)[0])[0])
                        for core in cores(layout)})

    assert holds_within(30, lambda: carried().total() >= CONNECTIONS), carried()
    counts = carried()
    print("connections by core:", dict(counts))
    assert len(counts) == 4 and min(counts.values()) >= 0.15 * counts.total(), counts


def all_cores() -> None:
    """The controller knows the network. Its successor takes the groups over as they are."""
    layout = Layout.of([FAT_TREE, SETS])
    with ControllerProcess(FAT_TREE, SETS) as controller:
        network = Network(layout, controller.api)
        network.await_routes(settled=True)
        net = network.mininet
        assert_all_pings(net.hosts)
        assert_all_cores_carry(net, layout)
        first, last = layout.hosts[0], layout.hosts[-1]
        paths = controller.api.request(f"paths/{first.mac}%2FNone/{last.mac}%2FNone")["paths"]
        assert [path["share"] for path in paths] == [0.25] * 4, paths

    edge = first.at.bridge
    held = groups(edge)
    foreign = "group_id=5,type=all,bucket=output:1"
    run("ovs-ofctl", "-O", "OpenFlow13", "add-group", edge, foreign)
    with ControllerProcess(FAT_TREE, SETS) as controller:
        network.await_routes(settled=True)
        counters = groups(edge, "dump-group-stats")
        assert all(",packet_count=0," not in counters[group] for group in held), counters

        run("ovs-ofctl", "-O", "OpenFlow13", "del-groups", edge, f"group_id={min(held)}")
        assert_becomes({"5", *held}, lambda: set(groups(edge)))
        uplink = next(link for link in layout.links if edge in (link.a.bridge, link.b.bridge))
        network.set_link(uplink, up=False)
        network.await_routes(links_down=1, settled=True)
        assert_all_pings(net.hosts)
        assert_becomes({"5"}, lambda: {"5", *held} & set(groups(edge)))


def all_cores_discovered() -> None:
    """The controller is told nothing, so every switch is a destination and sets abound."""
    layout = Layout.of([FAT_TREE])
    with ControllerProcess(SETS) as controller:
        network = Network(layout, controller.api)
        network.await_routes(settled=True)
        assert_all_pings(network.mininet.hosts)
        assert_all_cores_carry(network.mininet, layout)


def all_cores_exported() -> None:
    assert_all_cores_carry(exported_mininet(FAT_TREE, SETS), Layout.of([FAT_TREE]))
