"""The test's own controller is given bad input, by peers and by hosts, beside real switches."""

import os
import socket
import struct
import time

from mininet.node import Node

from frond_mininet.traffic import Stream, socket_in
from scenarios.support import ControllerProcess, assert_all_pings, plain_mininet, ring

HELLO, FEATURES_REPLY, PACKET_IN, MULTIPART = 0, 6, 10, 19
LLDP = 0x88CC
MOST_MEBIBYTES = 500


def message(kind: int, body: bytes = b"", xid: int = 0, version: int = 4) -> bytes:
    return struct.pack("!BBHI", version, kind, 8 + len(body), xid) + body


def peer(first_bytes: bytes) -> socket.socket:
    connection = socket.create_connection(("127.0.0.1", 6653), timeout=30)
    connection.sendall(first_bytes)
    return connection


def switch_with_one_port(dpid: int) -> socket.socket:
    """A peer that gets through the handshake, and answers nothing after it."""
    connection = peer(message(HELLO))
    port = struct.pack("!I4x6s2x16s32x", 1, b"\x02\0\0\0\0\x99", b"port")
    features, description, ports = struct.pack("!Q16x", dpid), bytes(1064), b"\0\x0d" + bytes(6)
    replies = [(FEATURES_REPLY, features), (MULTIPART, description), (MULTIPART, ports + port)]
    with connection.makefile("rb", buffering=0) as requests:
        while replies:
            _, kind, length, xid = struct.unpack("!BBHI", connection.recv(8, socket.MSG_WAITALL))
            requests.read(length - 8)
            if kind != HELLO:
                connection.sendall(message(*replies.pop(0), xid=xid))
    return connection


def broadcast_from_a_new_address() -> bytes:
    return b"\xff" * 6 + b"\x02" + os.urandom(5) + b"\x88\xb5" + bytes(46)


def packet_in(frame: bytes) -> bytes:
    in_port = struct.pack("!HHII4x", 1, 12, 0x80000004, 1)
    unbuffered = struct.pack("!IH10x", 0xFFFFFFFF, len(frame))
    return message(PACKET_IN, unbuffered + in_port + bytes(2) + frame)


def raw_socket(host: Node) -> socket.socket:
    raw = socket_in(host, socket.AF_PACKET, socket.SOCK_RAW, socket.htons(LLDP))
    raw.bind((host.defaultIntf().name, LLDP))
    raw.settimeout(30)
    return raw


def peers_and_hosts() -> None:
    net = plain_mininet(4, ring(4), [1, 2, 3, 4])
    one, three = raw_socket(net["h1"]), raw_socket(net["h3"])
    with ControllerProcess() as controller:
        net.start()
        probes = one.recv(2000), three.recv(2000)
        one.send(probes[1])
        controller.api.await_plan(4, 4, settled=True)
        assert_all_pings(net.hosts)
        links = controller.api.request("links")

        with Stream(net["h2"], net["h4"], interval=0.01) as stream:
            silent = peer(message(HELLO))
            three.send(probes[0])
            three.send(probes[0][:-20] + bytes(20))
            controller.await_log("ignored LLDP at of:0000000000000003/1")
            peer(b"GET / HTTP/1.1\r\n\r\n").close()
            controller.await_log("sent garbage")
            with peer(message(HELLO) + message(PACKET_IN, bytes(100))[:30]) as cut_off:
                cut_off.shutdown(socket.SHUT_WR)
                controller.await_log("closed in the middle of a message")
            with peer(message(HELLO, version=1)):
                controller.await_log("offers OpenFlow version 0x01 but not 1.3")
            with switch_with_one_port(2):
                controller.await_log("repeats the datapath id of:0000000000000002")
            with switch_with_one_port(99) as flooder:
                for _ in range(300):
                    frames = [broadcast_from_a_new_address() for _ in range(1000)]
                    flooder.sendall(b"".join(map(packet_in, frames)))
                controller.await_log("of:0000000000000063/1 floods the controller")
            for _ in range(3000):
                one.send(b"\x02\0\0\0\0\x77" + probes[0][6:])
                time.sleep(0.0002)
            controller.await_log("of:0000000000000001/1 floods the controller")
            controller.await_log("did not finish the handshake")
            silent.close()
        assert stream.lost == 0, f"{stream.lost} of {stream.sent}"

        assert controller.api.request("links") == links
        assert len(controller.api.request("devices")["devices"]) == 4
        for host in net.hosts:
            host.cmd("ip neighbour flush all")
        assert_all_pings(net.hosts)
        assert controller.peak_mebibytes() < MOST_MEBIBYTES, controller.peak_mebibytes()
