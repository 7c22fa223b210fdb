"""Frames as they are on the wire."""

import socket
import struct
import threading
import time
from typing import Sequence

from mininet.node import Node

from frond_mininet.traffic import socket_in

BROADCAST = b"\xff" * 6
GROUP = b"\x01\x00\x5e\x01\x02\x03"
EXPERIMENTAL = b"\x88\xb5"
ETH_P_ALL = 3
SOL_PACKET, PACKET_AUXDATA, SO_RCVBUFFORCE = 263, 8, 33
TP_STATUS_VLAN_VALID = 0x10


def mac(host: Node) -> bytes:
    return bytes.fromhex(host.MAC().replace(":", ""))


def frame(destination: bytes, source: bytes, tags: bytes = b"", number: int = 0) -> bytes:
    return destination + source + tags + EXPERIMENTAL + number.to_bytes(46, "big")


class Tap:
    """Sends and hears whole frames at a host's first interface."""

    def __init__(self, host: Node) -> None:
        self._socket = socket_in(host, socket.AF_PACKET, socket.SOCK_RAW)
        self._socket.setsockopt(SOL_PACKET, PACKET_AUXDATA, 1)
        self._socket.setsockopt(socket.SOL_SOCKET, SO_RCVBUFFORCE, 1 << 26)
        self._socket.bind((host.defaultIntf().name, ETH_P_ALL))

    def __enter__(self) -> "Tap":
        return self

    def __exit__(self, *_: object) -> None:
        self._socket.close()

    def send(self, whole: bytes) -> None:
        self._socket.send(whole)

    def heard(self) -> list[bytes]:
        """What has come in since the last call."""
        frames = []
        try:
            while True:
                data, notes, _, address = self._socket.recvmsg(2000, 64, socket.MSG_DONTWAIT)
                # Linux takes the outer tag off, and tells of it beside the frame.
                status, tag, tag_type = struct.unpack("I12xHH", notes[0][2])
                if status & TP_STATUS_VLAN_VALID:
                    data = data[:12] + struct.pack("!HH", tag_type, tag) + data[12:]
                if address[2] != socket.PACKET_OUTGOING:
                    frames.append(data)
        except BlockingIOError:
            return frames


class MulticastStream:
    """1,000 numbered frames a second, for as long as the `with` lasts."""

    def __init__(self, source: Node, listeners: Sequence[Node], to: bytes = GROUP) -> None:
        self._addresses = to, mac(source)
        self._taps = [Tap(host) for host in (source, *listeners)]
        self._stop = threading.Event()
        self._thread = threading.Thread(target=self._send, daemon=True)
        self.sent = 0
        self.repeated = 0  # second copies, and any that came back to the source
        self.least_share = 0.0  # of the frames, that any listener got

    def __enter__(self) -> "MulticastStream":
        self._thread.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._stop.set()
        self._thread.join()
        time.sleep(0.5)
        header = b"".join(self._addresses) + EXPERIMENTAL
        returned, *heard = [[f for f in tap.heard() if f.startswith(header)] for tap in self._taps]
        self.repeated = len(returned) + sum(len(got) - len(set(got)) for got in heard)
        self.least_share = min(len(set(got)) for got in heard) / self.sent
        for tap in self._taps:
            tap.__exit__()

    def _send(self) -> None:
        start = time.monotonic()
        while not self._stop.wait(start + self.sent / 1000 - time.monotonic()):
            self._taps[0].send(frame(*self._addresses, number=self.sent))
            self.sent += 1
