"""Packets arrive, and by the plan's routes."""

import json
import operator
import re
import socket
import time
from collections import Counter
from functools import reduce
from pathlib import Path

from mininet.net import Mininet

from frond_mininet.experiments import pingall
from frond_mininet.layout import Layout
from frond_mininet.network import Network
from frond_mininet.traffic import socket_in, tcp_bits_per_second
from scenarios.frames import Tap, frame, mac
from scenarios.support import (
    ControllerProcess, answers, assert_all_pings, assert_becomes, exported_mininet, flows, groups,
    plain_mininet, run,
)

PETERSEN = [(1, 2), (2, 3), (3, 4), (4, 5), (5, 1), (1, 6), (2, 7), (3, 8), (4, 9), (5, 10),
            (6, 8), (8, 10), (10, 7), (7, 9), (9, 6)]

# Packets by (node, next node), and by (node, the class that they take on from it).
Counts = Counter[tuple[str, str | int]]


def every_scheme(topology: str, folder: str) -> None:
    """The folder holds the layout, and every path for each SCHEME.CLASSES.trace to try."""
    layout = Layout.parse(Path(folder, "layout.json").read_text(encoding="utf-8"))
    with ControllerProcess("--quiet", topology) as controller:
        network = Network(layout, controller.api)
        network.await_routes()
        assert pingall(network).passed
        # ARP takes the routes too, and from here on only pings must be counted.
        for host in network.mininet.hosts:
            host.cmd("ip -4 neighbour | while read ip _ dev _ mac _;"
                     " do ip neighbour replace $ip dev $dev lladdr $mac; done")
        for traces in sorted(Path(folder).glob("*.trace")):
            scheme, classes, _ = traces.name.split(".")
            controller.api.request("frond/scheme", "PUT", {"scheme": scheme, "classes": classes})
            network.await_routes()
            status = controller.api.request("frond/status")
            assert status["scheme"] == scheme and status["problem"] is None, status
            run("ovs-appctl", "revalidator/purge")
            before = counted(layout, status["version"])
            assert pingall(network).passed, traces.name
            marked = status["classes"] > 1 or status["backupEntries"] > 0
            least, most = traced(layout, traces, marked)

            def outside_bounds() -> tuple[Counts, Counts]:
                counts = counted(layout, status["version"]) - before
                return least - counts, counts - most

            assert_becomes((Counter(), Counter()), outside_bounds)


def traced(layout: Layout, traces: Path, marked: bool) -> tuple[Counts, Counts]:
    """The least and the most that a pingall can count, which are equal with single paths."""
    switches = {switch.node for switch in layout.switches}
    by_pair: dict[tuple[str, str], list[Counts]] = {}
    for trace in map(json.loads, traces.read_text(encoding="utf-8").splitlines()):
        counts: Counts = Counter()
        for here, there, next_class in zip(trace["path"], trace["path"][1:], trace["classes"][1:]):
            if {here, there} <= switches:
                # Each pair has two packets: one ping's request, and another's reply.
                counts[here, there] += 2
                counts[here, next_class] += 2 * marked
        by_pair.setdefault((trace["path"][0], trace["path"][-1]), []).append(counts)
    least: Counts = Counter()
    most: Counts = Counter()
    for paths in by_pair.values():
        least += reduce(operator.and_, paths)
        most += reduce(operator.or_, paths)
    return least, most


def counted(layout: Layout, version: int) -> Counts:
    far_ends = {(near.bridge, near.port): layout.switch(far).node
                for link in layout.links for near, far in ((link.a, link.b), (link.b, link.a))}
    counts: Counts = Counter()
    for switch in layout.switches:
        rules = [(flow, int(re.findall(r"n_packets=(\d+)", flow)[0]))
                 for flow in flows(switch.name, f"dl_vlan={version}", "--no-names")
                 if "dl_vlan_pcp=7" not in flow]
        used = set(re.findall(r"group:(\d+)", str(rules)))
        for actions, packets in rules + buckets(switch.name, used):
            for port in re.findall(r"output:(\d+)", actions):
                counts[switch.node, far_ends[switch.name, int(port)]] += packets
            for queue in re.findall(r"set_queue:(\d+)", actions):
                counts[switch.node, int(queue)] += packets
    return +counts


def buckets(bridge: str, ids: set[str]) -> list[tuple[str, int]]:
    """The buckets of these groups, each with its packets."""
    if not ids:
        return []
    counters = groups(bridge, "dump-group-stats")
    return [(bucket, int(packets))
            for group, text in groups(bridge).items() if group in ids
            for bucket, packets in zip(text.split("bucket=")[1:],
                                       re.findall(r":packet_count=(\d+)", counters[group]))]


def petersen() -> None:
    """Plain Mininet and a controller without options, with no wait before the first ping."""
    with ControllerProcess() as controller:
        net = plain_mininet(10, PETERSEN, [1 + host // 2 for host in range(20)])
        net.start()
        if controller.floodlight:  # it may take until its next round of LLDP to find every link
            controller.api.await_plan(10, 15)
        assert net.pingAll() == 0
        controller.api.await_plan(10, 15)
        labels = controller.api.request("frond/plan")["labels"]

        net.configLinkStatus("s1", "s2", "down")
        net.configLinkStatus("s7", "s9", "down")
        time.sleep(1)
        assert net.pingAll() == 0
        controller.api.await_plan(10, 13)
        assert controller.api.request("frond/plan")["labels"] == labels
        assert controller.api.request("frond/verdict")["deadlockFree"]

        first, last = net["h1"], net["h20"]
        for host in first, last:
            host.cmd(f"ethtool -K {host.name}-eth0 tx off")
            host.cmd(f"ip address add fd00::{host.name[1:]}/64 dev {host.name}-eth0 nodad")
        assert tcp_bits_per_second(first, last, seconds=1) > 0
        assert answers(first, "-6 fd00::20")
        assert answers(last, f"-M do -s 1472 {first.IP()}"), "a full frame must survive its tag"
        assert_broadcast_reaches_each_host_once(net)
        assert len(controller.api.request("hosts")["hosts"]) == 20


def assert_broadcast_reaches_each_host_once(net: Mininet) -> None:
    sender, *listeners = [socket_in(h, socket.AF_INET, socket.SOCK_DGRAM) for h in net.hosts]
    for listener in listeners:
        listener.bind(("", 9000))
        listener.settimeout(10)
    sender.setsockopt(socket.SOL_SOCKET, socket.SO_BROADCAST, 1)
    for word in b"first", b"second":
        sender.sendto(word, ("10.255.255.255", 9000))
        assert [listener.recv(16) for listener in listeners] == [word] * len(listeners)
        time.sleep(0.3)


def exported_rules() -> None:
    """The files of `export-flows` carry every packet, with no controller at all."""
    net = exported_mininet("torus:3x3", "--hosts=2", "--scheme=ecmp", "--classes=hops")
    assert_all_pings(net.hosts)
    first, last = net.hosts[0], net.hosts[-1]
    label = re.findall(r"lladdr (\S+)", first.cmd(f"ip neighbour show {last.IP()}"))[0]
    largest = frame(b"", mac(first), b"\x81\0\0\x09").ljust(1518 - 6)
    with Tap(first) as sender, Tap(last) as receiver:
        sender.send(bytes.fromhex(label.replace(":", "")) + largest)
        assert_becomes(True, lambda: mac(last) + largest in receiver.heard())
