"""Traffic goes on while plans, controllers and switches change."""

from frond_mininet.traffic import Stream
from scenarios.support import (
    ControllerProcess, all_rules, assert_all_pings, assert_becomes, flows, plain_mininet, ring,
    run, versions,
)

SIX = [1, 2, 3, 4, 5, 6]
RING_WITH_CHORD = [*ring(6), (1, 4)]
GENTLE = 0.01  # seconds between packets, so that a busy machine drops none of its own accord
FOREIGN = "table=9,priority=7,reg0=5,actions=learn(table=10,NXM_OF_ETH_DST[]=NXM_OF_ETH_SRC[])"


def restarts() -> None:
    net = plain_mininet(6, RING_WITH_CHORD, SIX)
    with ControllerProcess() as first:
        net.start()
        first.api.await_plan(6, 7, settled=True)
        assert_all_pings(net.hosts)
        run("ovs-ofctl", "-O", "OpenFlow13", "add-flow", "s2", FOREIGN)
        first.api.await_plan(6, 7, settled=True)
        rules = all_rules(net)

    with Stream(net["h2"], net["h5"], GENTLE) as stream:
        with ControllerProcess() as second:
            second.api.await_plan(6, 7, settled=True)
            assert_becomes(rules, lambda: all_rules(net))
            assert second.api.request("frond/status")["version"] == int(*versions(net))
        with ControllerProcess("--scheme=tree") as third:
            third.api.await_plan(6, 7, settled=True)
            assert len(versions(net)) == 1 and all_rules(net) != rules
            assert_all_pings(net.hosts)
    assert stream.lost == 0, f"{stream.lost} of {stream.sent}"

    with ControllerProcess() as last:
        last.api.await_plan(6, 7, settled=True)
        routes = flows("s4", "table=3", "--no-stats")
        run("ovs-ofctl", "-O", "OpenFlow13", "del-flows", "s4")
        assert_becomes(routes, lambda: flows("s4", "table=3", "--no-stats"))

        switch = net.switches[3]
        switch.stop(deleteIntfs=False)
        last.api.await_plan(5, 4)
        assert_all_pings([host for host in net.hosts if host.name != "h4"])
        setattr(switch, "batch", False)
        switch.start(net.controllers)
        last.api.await_plan(6, 7, settled=True)
        assert_all_pings(net.hosts)
        assert len(versions(net)) == 1
        assert len(flows("s4", "table=3")) == len(routes)
        assert len(flows("s2", "table=9")) == 1, "someone else's rule is not frond's to remove"


def new_labels() -> None:
    """With ils a failure changes the labels. The hosts never hear of them."""
    net = plain_mininet(6, RING_WITH_CHORD, SIX)
    with ControllerProcess("--scheme=ils", "--root=s1") as controller:
        net.start()
        controller.api.await_plan(6, 7, settled=True)
        assert_all_pings(net.hosts)
        labels = controller.api.request("frond/plan")["labels"]

        net.configLinkStatus("s1", "s2", "down")
        controller.api.await_plan(6, 6)
        assert controller.api.request("frond/plan")["labels"]["s5"] != labels["s5"]
        assert_all_pings(net.hosts)
        assert net["h5"].MAC() in net["h2"].cmd("ip neighbour")

        one, other = Stream(net["h3"], net["h5"], GENTLE), Stream(net["h2"], net["h6"], GENTLE)
        with one, other:
            net.configLinkStatus("s1", "s2", "up")
            controller.api.await_plan(6, 7)
            assert controller.api.request("frond/plan")["labels"] == labels
            for scheme in "compact", "tree", "shortest":
                controller.api.request("frond/scheme", "PUT", {"scheme": scheme})
                controller.api.await_plan(6, 7, settled=True)
        assert (one.lost, other.lost) == (0, 0)
