"""Packets between Mininet hosts: pings, TCP, and a steady stream that shows any gap."""

import ctypes
import os
import select
import socket
import subprocess
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from typing import Mapping, Sequence

from mininet.node import Node

from frond_mininet.waiting import holds_within, wait_until

CLONE_NEWNET = 0x40000000
SO_NO_CHECK = 11
HOSTS_PINGING_AT_ONCE = 64  # Open vSwitch in user space is far more efficient in batches
IPERF_PORT = 5001
PING_EACH = 'for ip; do ping -n -q -c 1 -W 10 "$ip" >/dev/null 2>&1 && echo "$ip"; done'


def lost_pings(targets: Mapping[Node, Sequence[str]]) -> list[tuple[Node, str]]:
    """Pings each host's targets once, with no second try, and lists those that did not answer."""

    def lost_from(host: Node) -> list[tuple[Node, str]]:
        command = ["sh", "-c", PING_EACH, "sh", *targets[host]]
        answered = set(host.popen(command, text=True).communicate()[0].split())
        return [(host, address) for address in targets[host] if address not in answered]

    with ThreadPoolExecutor(HOSTS_PINGING_AT_ONCE) as pool:
        return [pair for lost in pool.map(lost_from, targets) for pair in lost]


def tcp_bits_per_second(client: Node, server: Node, seconds: int = 3) -> int:
    """What iperf measures; 0 if it gets nothing through."""
    listener = server.popen(["iperf", "-s"], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    try:
        wait_until("iperf to listen", lambda: f":{IPERF_PORT}" in server.cmd("ss -ltn"))
        command = ["timeout", str(seconds + 20), "iperf", "-c", server.IP(), "-t", str(seconds)]
        report = client.popen([*command, "-y", "C"], text=True).communicate()[0]
    finally:
        listener.kill()
        listener.communicate()
    fields = report.strip().split(",")
    return max(0, int(fields[8])) if len(fields) > 8 else 0


def socket_in(host: Node, family: int, kind: int, protocol: int = 0) -> socket.socket:
    """A socket of the host's. A thread goes into its namespace to make it, and then ends."""

    def enter_and_open() -> socket.socket:
        with open(f"/proc/{host.pid}/ns/net", "rb") as namespace:
            if ctypes.CDLL(None, use_errno=True).setns(namespace.fileno(), CLONE_NEWNET) != 0:
                raise OSError(ctypes.get_errno(), os.strerror(ctypes.get_errno()))
        return socket.socket(family, kind, protocol)

    with ThreadPoolExecutor(1) as visitor:
        return visitor.submit(enter_and_open).result()


class Stream:
    """Numbered UDP packets from one host to another, for as long as the `with` lasts."""

    def __init__(self, source: Node, target: Node, interval: float = 0.001) -> None:
        self._sender = socket_in(source, socket.AF_INET, socket.SOCK_DGRAM)
        # Without a checksum, it does not matter whether the datapath would finish one.
        self._sender.setsockopt(socket.SOL_SOCKET, SO_NO_CHECK, 1)
        self._receiver = socket_in(target, socket.AF_INET, socket.SOCK_DGRAM)
        self._receiver.bind(("", 0))
        self._address = (target.IP(), self._receiver.getsockname()[1])
        self._interval = interval
        self._sending = True
        self._receiving = True
        self._thread = threading.Thread(target=self._run, daemon=True)
        self.sent = 0
        self.arrivals: list[tuple[int, float]] = []

    def __enter__(self) -> "Stream":
        self._thread.start()
        wait_until("the stream to start", self.flows)
        return self

    def __exit__(self, *_: object) -> None:
        self._sending = False
        holds_within(1, lambda: self.lost == 0)
        self._receiving = False
        self._thread.join()
        self._sender.close()
        self._receiver.close()

    def _run(self) -> None:
        due = time.monotonic()
        while self._receiving:
            if select.select([self._receiver], [], [], max(0, due - time.monotonic()))[0]:
                number = int.from_bytes(self._receiver.recv(8), "big")
                self.arrivals.append((number, time.monotonic()))
                continue
            due = time.monotonic() + self._interval
            if self._sending:
                self._sender.sendto(self.sent.to_bytes(8, "big"), self._address)
                self.sent += 1

    def flows(self, seconds: float = 10) -> bool:
        """Whether packets sent from now on get through."""
        mark = self.sent + 20
        return holds_within(seconds, lambda: bool(self.arrivals) and self.arrivals[-1][0] >= mark)

    @property
    def lost(self) -> int:
        return self.sent - len({number for number, _ in self.arrivals})

    def longest_silence(self, since: float) -> float:
        """The most seconds between two arrivals, of which the later is after `since`."""
        times = [at for _, at in self.arrivals]
        return max(after - before for before, after in zip(times, times[1:]) if after > since)
