"""Links fail, and the switches mend that themselves."""

import re
import time

from mininet.net import Mininet

from frond_mininet.traffic import Stream
from scenarios.routes import PETERSEN
from scenarios.support import (
    ControllerProcess, assert_all_pings, assert_becomes, exported_mininet, groups, plain_mininet,
    ring, run,
)

FLAPS = 20


def without_controller() -> None:
    """A controller with no options is killed. Then each link of the Petersen graph fails."""
    net = plain_mininet(10, PETERSEN, range(1, 11))
    with ControllerProcess() as controller:
        net.start()
        controller.api.await_plan(10, 15, settled=True)
        assert controller.api.request("frond/status")["protected"]
        assert_all_pings(net.hosts)
        controller.api.await_plan(10, 15, settled=True)
    assert_each_link_can_fail(net)


def exported_backups() -> None:
    """On a ring, most backups send a packet back the way it came."""
    assert_each_link_can_fail(exported_mininet("ring:5", "--protect=links"))


def assert_each_link_can_fail(net: Mininet) -> None:
    for link in net.links:
        ends = (link.intf1, link.intf2)
        if all(end.node in net.switches for end in ends):
            before = diverted(net)
            for state in "down", "up":
                run("ip", "link", "set", link.intf1.name, state)
                for end in ends:
                    port = ("ovs-ofctl", "-O", "OpenFlow13", "dump-ports-desc", end.node.name)
                    assert_becomes(state == "up", lambda: is_live(run(*port), end.name))
                run("ovs-appctl", "revalidator/wait")
                if state == "down":
                    assert_all_pings(net.hosts)
                    assert_becomes(True, lambda: diverted(net) > before)


def is_live(ports: str, name: str) -> bool:
    return "LIVE" in re.findall(r"state:(.*)", ports.partition(f"({name})")[2])[0]


def diverted(net: Mininet) -> int:
    """The packets that have taken the second bucket of a group."""
    counters = [groups(switch.name, "dump-group-stats") for switch in net.switches]
    return sum(map(int, re.findall(r"bucket1:packet_count=(\d+)", str(counters))))


def flapping() -> None:
    """A link that flaps is held down, so only its first two failures are under traffic."""
    net = plain_mininet(4, ring(4), [1, 2, 3, 4])
    with ControllerProcess() as controller:
        net.start()
        controller.api.await_plan(4, 4, settled=True)
        assert_all_pings(net.hosts)
        first = controller.api.request("frond/status")["version"]
        with Stream(net["h1"], net["h2"], interval=0.02) as stream:
            for _ in range(FLAPS):
                for state in "down", "up":
                    net.configLinkStatus("s1", "s2", state)
                    time.sleep(0.2)
        plans = controller.api.request("frond/status")["version"] - first
        print(f"{FLAPS} flaps: {plans} plans, {stream.lost} of {stream.sent} packets lost")
        assert "flaps; holding it down" in controller.log()
        assert plans < FLAPS / 2 and stream.lost < FLAPS
