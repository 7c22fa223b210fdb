"""Sends each argument, a request in hex, to a new Open vSwitch bridge, and prints its error."""

import os
import socket
import struct
import subprocess
import sys

HELLO = bytes.fromhex("0400000800000001")
BARRIER = bytes.fromhex("0414000800000002")
ERROR = 1
BARRIER_REPLY = 21


def error_for(request: bytes) -> str:
    with socket.socket(socket.AF_UNIX) as switch:
        switch.settimeout(60)
        switch.connect(os.path.join(os.environ["OVS_RUNDIR"], "br0.mgmt"))
        switch.sendall(HELLO + request + BARRIER)
        replies = switch.makefile("rb")
        while True:
            _, kind, length, _ = struct.unpack("!BBHI", replies.read(8))
            body = replies.read(length - 8)
            if kind == ERROR:
                return "%d %d" % struct.unpack_from("!HH", body)
            if kind == BARRIER_REPLY:
                return "accepted"


if __name__ == "__main__":
    subprocess.run(
        "ovs-vsctl add-br br0 -- set bridge br0 datapath_type=netdev protocols=OpenFlow13"
        " -- add-port br0 p1 -- set interface p1 type=internal ofport_request=1".split(),
        check=True,
    )
    for argument in sys.argv[1:]:
        print(error_for(bytes.fromhex(argument)))
