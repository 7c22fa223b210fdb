"""Floods keep to a tree, whatever happens to the cables."""

import time

from scenarios.frames import BROADCAST, MulticastStream, Tap, frame, mac
from scenarios.plain_switch import bridge, plug_in
from scenarios.support import (
    ControllerProcess, answers, assert_all_pings, flows, plain_mininet, ring, run,
)


def floods_never_circle() -> None:
    net = plain_mininet(4, ring(4), [1, 2, 3, 4])
    with ControllerProcess() as controller:
        net.start()
        controller.api.await_plan(4, 4, settled=True)
        hosts = sender, *listeners = net.hosts[:]
        assert_all_pings(hosts)
        places = locations(controller)

        with MulticastStream(sender, listeners) as changing:
            for state, links in ("down", 3), ("up", 4):
                net.configLinkStatus("s1", "s2", state)
                controller.api.await_plan(4, links, settled=True)
            # Until it is discovered, each end of a new cable looks like a port for hosts.
            cable = net.addLink(net["s1"], net["s3"])
            for end in cable.intf1, cable.intf2:
                run("ovs-vsctl", "add-port", end.node.name, end.name)
                time.sleep(0.3)
            controller.api.await_plan(4, 5, settled=True)
        print(f"while links changed, {changing.least_share:.1%} of {changing.sent} frames arrived")
        assert changing.repeated == 0 and changing.least_share > 0.5
        assert locations(controller) == places

        with MulticastStream(sender, listeners, to=b"\x02\0\0\0\x09\x09") as unknown:
            time.sleep(6)  # past the burst that the controller would take
        assert unknown.repeated == 0 and unknown.least_share > 0.9, unknown.least_share
        assert "n_packets=0," not in str(flows("s1", "table=3,dl_vlan_pcp=7"))

        # A plain bridge with two legs hides its loop from LLDP.
        looped = net.addHost("looped")
        looped.cmd("sysctl net.ipv6.conf.default.disable_ipv6=1")
        for switch in "s2", "s4":
            plug_in(net, looped, switch)
        bridge(looped)
        with MulticastStream(sender, listeners) as beside_loop:
            controller.await_log("as what it sends comes back")
        assert beside_loop.repeated == 0 and locations(controller).items() >= places.items()
        assert_all_pings(hosts)

        # With this setting, Open vSwitch loses the innermost of three tags.
        run("ovs-vsctl", "set", "Open_vSwitch", ".", "other_config:vlan-limit=2")
        assert "did not stack" not in controller.log()
        with Tap(sender) as tap:
            tap.send(frame(BROADCAST, mac(sender)[:5] + b"\x77", b"\x81\0\0\x05\x81\0\0\x06"))
        controller.await_log("of:0000000000000001 did not stack 3 VLAN tags")
        assert answers(sender, listeners[0].IP())


def locations(controller: ControllerProcess) -> dict[str, object]:
    return {host["mac"]: host["locations"] for host in controller.api.request("hosts")["hosts"]}
