"""Hosts as people really set them up."""

import re

from mininet.node import Node

from scenarios.support import (
    ControllerProcess, answers, assert_all_pings, assert_becomes, flows, plain_mininet, ring, run,
)


def awkward_hosts() -> None:
    """Silent hosts, a crowded switch, parallel links, an island, moves and static ARP."""
    with ControllerProcess() as controller:
        net = plain_mininet(5, [*ring(4), (1, 2)], [1, 2, 3, *[4] * 12, 5, 5])
        for host in net.hosts:
            host.cmd("sysctl -w net.ipv6.conf.all.disable_ipv6=1")
        net.start()
        controller.api.await_plan(5, 5, settled=True)
        assert controller.api.request("hosts") == {"hosts": []}
        transit = flows("s4", "table=3", "--no-stats")
        mainland, island = net.hosts[:-2], net.hosts[-2:]
        assert answers(mainland[0], mainland[3].IP())
        assert labelled("s1") == {mainland[3].MAC()} and labelled("s4") == {mainland[0].MAC()}
        assert not labelled("s2")
        assert_all_pings(mainland)
        assert all(host["ipAddresses"] for host in controller.api.request("hosts")["hosts"])
        assert_all_pings(island)
        assert not answers(mainland[0], island[0].IP(), seconds=2)
        assert flows("s4", "table=3", "--no-stats") == transit

        one, two, three = mainland[:3]
        move("s1-eth1", "s1", "s3")
        assert_becomes(True, lambda: "s1-eth1" in str(controller.api.request("devices/ports")))
        assert answers(two, one.IP()), "s2 still labels for where h1 was"
        assert_all_pings(mainland[:4])
        where = controller.api.request(f"hosts/{one.MAC()}/None")["locations"]
        assert where[0]["elementId"] == "of:0000000000000003"

        taken = three.IP()
        three.setIP("10.9.9.9")
        two.cmd(f"ip address add {taken}/8 dev h2-eth0")
        assert_becomes(True, lambda: answers_afresh(one, taken))
        assert answers(one, "10.9.9.9")

        net.staticArp()
        assert_all_pings(mainland[:5])

        # A user's rule takes packets one hop, and frond routes them from there.
        detour = f"ip,nw_dst={mainland[4].IP()},actions=output:s2-eth3"
        run("ovs-ofctl", "-O", "OpenFlow13", "add-flow", "s2", detour)
        assert answers(two, mainland[4].IP())
        assert_becomes(False, lambda: "n_packets=0," in str(flows("s2", "table=0,ip")))

        # A list of what is allowed hands its packets on, whether they start here or end here.
        for rule in "10,ip,actions=drop", f"11,ip,nw_src={one.IP()},actions=goto_table:1", \
                f"11,ip,nw_dst={one.IP()},actions=goto_table:1":
            run("ovs-ofctl", "-O", "OpenFlow13", "add-flow", "s4", f"priority={rule}")
        run("ovs-appctl", "revalidator/wait")
        assert answers(mainland[3], one.IP()) and not answers(mainland[3], two.IP(), seconds=1)


def labelled(bridge: str) -> set[str]:
    """The hosts that a switch has a rule to write the label for."""
    return set(re.findall(r"dl_dst=(\S+) actions=set_field:66:01", str(flows(bridge, "table=2"))))


def answers_afresh(host: Node, address: str) -> bool:
    host.cmd("ip neighbour flush all")
    return answers(host, address, seconds=1)


def move(interface: str, old: str, new: str) -> None:
    run("ovs-vsctl", "del-port", old, interface)
    run("ovs-vsctl", "add-port", new, interface, "--", "set", "interface", interface,
        "ofport_request=50")


def one_network_after_another() -> None:
    """The controller outlives a ring, then serves one switch with the same IP addresses."""
    with ControllerProcess() as controller:
        for switches, hosts in (3, [1, 2, 3]), (1, [1, 1, 1]):
            links = ring(switches) if switches > 1 else []
            net = plain_mininet(switches, links, hosts)
            net.start()
            assert net.pingAll() == 0
            controller.api.await_plan(switches, len(links))
            assert len(controller.api.request("frond/plan")["labels"]) == switches
            for switch in net.switches:
                switch.stop()
            assert_becomes({"devices": []}, lambda: controller.api.request("devices"))
