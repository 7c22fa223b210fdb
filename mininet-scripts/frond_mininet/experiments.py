"""The experiments of `frond mininet --test`. Each takes the nodes that `--between` names."""

import statistics
import sys
import time
from dataclasses import dataclass
from typing import Callable, Sequence
from urllib.parse import quote

from frond_mininet.layout import Host, Layout, Link, printable
from frond_mininet.network import Network
from frond_mininet.traffic import Stream, lost_pings, tcp_bits_per_second
from frond_mininet.waiting import Failure

MOST_LOSSES_SHOWN = 10
MOST_LINKS_FAILED = 20


@dataclass(frozen=True)
class Result:
    fields: dict[str, object]
    text: str
    passed: bool


@dataclass(frozen=True)
class Outage:
    link: list[str]
    ms: float | None  # the longest gap until traffic flows again, if it does
    pause_ms: float  # the longest until the controller's repair is in force
    lost: int  # packets, until then


def pingall(network: Network, _: Sequence[str] = ()) -> Result:
    """Every host pings every other that the topology connects it to."""
    layout = network.layout
    targets = {network.node(h): [peer.ip for peer in layout.peers(h)] for h in layout.hosts}
    sent = sum(map(len, targets.values()))
    lost = lost_pings(targets)
    for host, address in lost[:MOST_LOSSES_SHOWN]:
        print(f"frond: {host.name} got no answer from {address}", file=sys.stderr)
    received = sent - len(lost)
    text = (f"{received:,} of {sent:,} pings answered; switches {len(layout.switches):,},"
            f" links {len(layout.links):,}, hosts {len(layout.hosts):,}")
    cut_off = len(layout.hosts) * (len(layout.hosts) - 1) - sent
    if cut_off:
        text += f"\nLeft out: {cut_off:,} ordered pairs of hosts that no route can join."
    return Result({"sent": sent, "received": received, "cutOffPairs": cut_off}, text, not lost)


def iperf(network: Network, between: Sequence[str]) -> Result:
    client, server = hosts_at(network.layout, between) if between else any_pair(network.layout)
    rate = tcp_bits_per_second(network.node(client), network.node(server))
    text = printable(f"TCP from {client.node} to {server.node}: {rate / 1e6:,.1f} Mbit/s")
    return Result({"from": client.node, "to": server.node, "bitsPerSecond": rate}, text, rate > 0)


def any_pair(layout: Layout) -> tuple[Host, Host]:
    for host in layout.hosts:
        if peers := layout.peers(host):
            return host, peers[-1]
    raise Failure("this needs two hosts with a way between them", status=2)


def hosts_at(layout: Layout, nodes: Sequence[str]) -> tuple[Host, Host]:
    for host in layout.hosts:
        for peer in layout.peers(host) if host.node == nodes[0] else []:
            if peer.node == nodes[1]:
                return host, peer
    names = " and ".join(map(printable, nodes))
    raise Failure(f"{names} are not two hosts with a way between them", status=2)


def link_failure(network: Network, between: Sequence[str]) -> Result:
    """Fails links one at a time, each under a stream that crosses it, and brings them back."""
    layout = network.layout
    links = [link for link in layout.links if not between or {*ends(layout, link)} == {*between}]
    links = [link for link in links if has_detour(layout, link)]
    # Start from a network at rest, whose hosts know each other.
    pingall(network)
    network.await_routes(settled=True)
    outages: list[Outage] = []
    for link in links:
        if len(outages) < MOST_LINKS_FAILED and (pair := pair_crossing(network, link)):
            outages.append(outage(network, link, *pair))
    if not outages:
        raise Failure("no such link carries a route and has a way round it", status=2)
    times = [each.ms for each in outages if each.ms is not None]
    lines = [
        f"  {' - '.join(map(printable, each.link)):40} "
        + ("not restored" if each.ms is None else f"{each.ms:7.1f} ms")
        for each in outages
    ]
    fields: dict[str, object] = {"failures": [{"link": o.link, "outageMs": o.ms} for o in outages]}
    if times:
        median = round(statistics.median(times), 1)
        lost = sum(each.lost for each in outages)
        pause = max(each.pause_ms for each in outages)
        fields |= {"medianMs": median, "maxMs": max(times), "lostPackets": lost, "pauseMs": pause}
        lines.append(f"Traffic stopped for {median} ms at the median, {max(times)} ms at most")
        lines.append(f"Until the repairs were in force, {lost:,} packets were lost,"
                     f" and the longest pause was {pause} ms")
    return Result(fields, "\n".join(lines), len(times) == len(outages))


def ends(layout: Layout, link: Link) -> list[str]:
    return [layout.switch(link.a).node, layout.switch(link.b).node]


def has_detour(layout: Layout, link: Link) -> bool:
    others = [{other.a.bridge, other.b.bridge} for other in layout.links if other != link]
    reached = {link.a.bridge}
    while more := {name for pair in others if pair & reached for name in pair} - reached:
        reached |= more
    return link.b.bridge in reached


def pair_crossing(network: Network, link: Link) -> tuple[Host, Host] | None:
    """Two hosts whose route takes the link, found among those at its ends if there are any."""
    layout = network.layout
    ports = [{"device": layout.switch(end).id, "port": str(end.port)} for end in (link.a, link.b)]
    bridges = (link.a.bridge, link.b.bridge)
    sources = [host for host in layout.hosts if host.at.bridge in bridges] or layout.hosts
    for source in sources:
        for target in sorted(layout.peers(source), key=lambda peer: peer.at.bridge not in bridges):
            answer = network.controller.request(f"paths/{quote(source.mac)}/{quote(target.mac)}")
            if any(hop["src"] in ports for path in answer["paths"] for hop in path["links"]):
                return source, target
    return None


def outage(network: Network, link: Link, source: Host, target: Host) -> Outage:
    with Stream(network.node(source), network.node(target)) as stream:
        failed_at = time.monotonic()
        network.set_link(link, up=False)
        gap = round(1000 * stream.longest_silence(failed_at), 1) if stream.flows() else None
        network.await_routes(links_down=1)
    network.set_link(link, up=True)
    network.await_routes(settled=True)
    pause = 0 if gap is None else round(1000 * stream.longest_silence(failed_at), 1)
    return Outage(ends(network.layout, link), gap, pause, stream.lost)


BY_NAME: dict[str, Callable[[Network, Sequence[str]], Result]] = {
    "pingall": pingall,
    "iperf": iperf,
    "link-failure": link_failure,
}
