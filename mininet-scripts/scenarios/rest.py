"""The REST API, judged by what Open vSwitch then holds and forwards."""

import http.client
import re
import subprocess
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from typing import Any

from mininet.net import Mininet

from frond_mininet import LAUNCHER
from frond_mininet.controller import Controller
from frond_mininet.layout import Layout
from frond_mininet.network import Network
from frond_mininet.waiting import Failure, wait_until
from scenarios.support import (
    ControllerProcess, answers, assert_all_pings, assert_becomes, flows, groups, run)

Json = dict[str, Any]

ONE = "of:0000000000000001"
SPARE_TABLE = 80
IPV4: Json = {"type": "ETH_TYPE", "ethType": "0x800"}
IPV6: Json = {"type": "ETH_TYPE", "ethType": 0x86DD}


def item(kind: str, **members: object) -> Json:
    return {"type": kind, **members}


def output(port: object) -> Json:
    return item("OUTPUT", port=port)


def change(layer: int, subtype: str, **members: object) -> Json:
    return item(f"L{layer}MODIFICATION", subtype=subtype, **members)


def rule(criteria: list[Json], instructions: list[Json], **members: object) -> Json:
    return {"priority": 40000, "selector": {"criteria": criteria},
            "treatment": {"instructions": instructions}, **members}


def to_host(address: str) -> list[Json]:
    return [IPV4, item("IPV4_DST", ip=f"{address}/32")]


# What is posted, and how ovs-ofctl must then spell it.
SPELLINGS: list[tuple[Json, str]] = [
    (rule([IPV4, item("IP_PROTO", protocol=1), item("ICMPV4_TYPE", icmpType=8),
           item("ICMPV4_CODE", icmpCode=0), item("IP_DSCP", ipDscp=46), item("IP_ECN", ipEcn=1)],
          [output(port) for port in ["NORMAL", "FLOOD", "ALL", "LOCAL", "IN_PORT", "CONTROLLER"]]),
     "icmp,nw_tos=184,nw_ecn=1,icmp_type=8,icmp_code=0"
     " actions=NORMAL,FLOOD,ALL,LOCAL,IN_PORT,CONTROLLER:65535"),
    (rule([IPV6, item("IPV6_SRC", ip="2001:db8::/32"), item("IPV6_DST", ip="ff02::1:ff00:0/104"),
           item("IPV6_FLABEL", flowLabel=0xABCDE), item("IP_PROTO", protocol=58),
           item("ICMPV6_TYPE", icmpv6Type=135), item("ICMPV6_CODE", icmpv6Code=0),
           item("IPV6_ND_TARGET", targetAddress="fe80::7"),
           item("IPV6_ND_SLL", mac="02:00:00:00:00:09")], [item("NOACTION")]),
     "icmp6,ipv6_src=2001:db8::/32,ipv6_dst=ff02::1:ff00:0/104,ipv6_label=0xabcde,icmp_type=135,"
     "icmp_code=0,nd_target=fe80::7,nd_sll=02:00:00:00:00:09 actions=drop"),
    (rule([IPV6, item("IP_PROTO", protocol=58), item("ICMPV6_TYPE", icmpv6Type=136),
           item("IPV6_ND_TLL", mac="02:00:00:00:00:09"), item("IN_PORT", port="LOCAL")], []),
     "icmp6,in_port=LOCAL,icmp_type=136,nd_tll=02:00:00:00:00:09 actions=drop"),
    (rule([IPV4, item("IP_PROTO", protocol=132), item("SCTP_DST", sctpPort=9)],
          [change(2, "VLAN_PUSH", ethernetType="0x88a8"), change(2, "VLAN_ID", vlanId=5),
           change(2, "VLAN_PCP", vlanPcp=3), item("QUEUE", queueId=1, port=2)]),
     "sctp,tp_dst=9 actions=push_vlan:0x88a8,set_field:4101->vlan_vid,set_field:3->vlan_pcp,"
     "set_queue:1,output:2"),
    (rule([IPV4, item("IP_PROTO", protocol=6), item("VLAN_VID", vlanId=4096)],
          [change(2, "VLAN_POP"), change(2, "ETH_SRC", mac="02:00:00:00:00:01"),
           change(3, "IPV4_DST", ip="10.9.9.9"), change(3, "IP_DSCP", ipDscp=10),
           change(3, "DEC_TTL"), change(4, "TCP_DST", tcpPort=8080)]),
     "tcp,vlan_tci=0x1000/0x1000 actions=pop_vlan,set_field:02:00:00:00:00:01->eth_src,"
     "set_field:10.9.9.9->ip_dst,set_field:10->ip_dscp,dec_ttl,set_field:8080->tcp_dst"),
    (rule([item("ETH_TYPE", ethType="0x806"), item("ARP_OP", arpOp=1),
           item("ARP_TPA", ip="10.1.0.0/16"), item("VLAN_VID", vlanId=-1)], [], treatment={
        "clearDeferred": True, "deferred": [output(1), item("QUEUE", queueId=2)],
        "instructions": [item("METADATA", metadata=1, metadataMask=3), item("TABLE", tableId=99)]}),
     "arp,vlan_tci=0x0000/0x1fff,arp_tpa=10.1.0.0/16,arp_op=1 actions=clear_actions,"
     "write_actions(output:1,set_queue:2),write_metadata:0x1/0x3,goto_table:99"),
]


def ring_of_four(controller: ControllerProcess) -> Mininet:
    network = Network(Layout.of(["ring:4"]), controller.api)
    network.await_routes(settled=True)
    assert_all_pings(network.mininet.hosts)
    return network.mininet


def is_blocked(net: Mininet, source: str, target: str) -> bool:
    return not answers(net[source], net[target].IP(), seconds=1)


def user_rules(bridge: str, priority: int = 40000) -> list[str]:
    return [line for line in flows(bridge, "--no-names") if f"priority={priority}," in line]


def packets(api: Controller, application: str) -> list[int]:
    return [flow["packets"] for flow in api.request(f"flows/application/{application}")["flows"]]


def manual_examples() -> None:
    """Runs the commands of the reference as they stand there."""
    page = (LAUNCHER.parent / "docs/rest-api.md").read_text(encoding="utf-8")
    firewall, steering, undo = re.findall(r"```bash\n(.*?)```", page, re.DOTALL)

    def shell(command: str) -> None:
        strict = 'curl() { command curl --noproxy "*" -sS --fail-with-body "$@"; }\n'
        subprocess.run(["bash", "-c", strict + command], check=True, cwd=LAUNCHER.parent)

    with ControllerProcess() as controller:
        net = ring_of_four(controller)
        shell(firewall)
        assert_becomes(True, lambda: is_blocked(net, "h1", "h3"))
        assert_all_pings([net["h1"], net["h2"], net["h4"]])
        assert answers(net["h2"], net["h3"].IP())

        shell(steering)

        def passes_all_four() -> bool:
            assert answers(net["h1"], net["h2"].IP())
            return [count > 0 for count in packets(controller.api, "steering")] == [True] * 4

        assert_becomes(True, passes_all_four)
        assert_all_pings([net["h2"], net["h3"], net["h4"]])

        shell(undo)
        assert "steering" not in str(controller.api.request("flows"))
        assert not user_rules("s1") and not user_rules("s4", 30000)
        assert_becomes(False, lambda: is_blocked(net, "h1", "h3"))

        pair = f"priority=40000,dl_src={net['h2'].MAC()},dl_dst={net['h4'].MAC()}"
        run("ovs-ofctl", "-O", "OpenFlow13", "add-flow", "s2", f"{pair},actions=drop")
        assert_becomes(True, lambda: is_blocked(net, "h2", "h4"))
        assert_all_pings([net["h1"], net["h2"], net["h3"]])
        run("ovs-ofctl", "-O", "OpenFlow13", "--strict", "del-flows", "s2", pair)
        assert_becomes(False, lambda: is_blocked(net, "h2", "h4"))


def spellings(api: Controller) -> None:
    batch = [{**flow, "deviceId": ONE, "tableId": SPARE_TABLE, "appId": "spelt"}
             for flow, _ in SPELLINGS]
    added = api.request("flows", "POST", {"flows": batch})

    def held() -> set[str]:
        return {line.partition("priority=40000,")[2] for line in user_rules("s1")}

    expected = {text for _, text in SPELLINGS}
    assert held() == expected, held() ^ expected
    listed = api.request("flows/application/spelt")
    api.request("flows", "DELETE", added)
    assert not held()
    api.request("flows", "POST", listed)
    assert held() == expected, held() ^ expected
    api.request("flows/application/spelt", "DELETE")

    try:
        api.request(f"flows/{ONE}", "POST", rule([IPV6], [change(4, "TCP_DST", tcpPort=1)]))
        raise AssertionError("the switch took a rule that it must refuse")
    except Failure as refusal:
        assert "BAD_ACTION" in str(refusal), refusal
    assert not api.request("flows/pending")["flows"]


def timeouts(net: Mininet, api: Controller) -> None:
    api.request(f"flows/{ONE}?appId=brief", "POST",
                rule(to_host("10.0.0.3"), [], isPermanent=False, timeout=3))
    api.request(f"flows/{ONE}?appId=brief", "POST", rule(to_host("10.0.0.9"), [], hardTimeout=1))
    assert_becomes(True, lambda: is_blocked(net, "h1", "h3"))
    # Traffic keeps the idle rule alive past its timeout.
    assert " 0 received" in net["h1"].cmd("ping -n -q -i 0.2 -w 4 10.0.0.3")
    assert ["idle_timeout=3" in line for line in user_rules("s1")] == [True]
    assert_becomes([], lambda: user_rules("s1"))
    assert_becomes([], lambda: api.request("flows/application/frond.names")["flows"])
    assert answers(net["h1"], "10.0.0.3")


def bucket(port: int, **members: object) -> Json:
    return {"treatment": {"instructions": [output(port)]}, **members}


def own_groups(net: Mininet, api: Controller) -> None:
    """Leaves h1's packets for h2 to a group of its own, beside the plan's."""
    planned = groups("s1")
    assert planned
    chained = {"treatment": {"instructions": [item("GROUP", groupId=1)]}}
    for number, (kind, buckets) in enumerate([
            ("FAILOVER", [bucket(1, watchPort="1", watchGroup=-1)]),
            ("SELECT", [bucket(1, weight=3)]), ("ALL", [bucket(1), bucket(2)]),
            ("INDIRECT", [chained])], 1):
        api.request(f"groups/{ONE}", "POST", {
            "type": kind, "groupId": str(number), "appCookie": f"0xa{number}", "buckets": buckets})
    api.request(f"groups/{ONE}/0xa2/buckets", "POST", {"buckets": [bucket(2, weight=5)]})
    api.request(f"groups/{ONE}/0xa3", "DELETE")
    assert groups("s1") == planned | {
        "1": "type=ff,bucket=watch_port:1,actions=output:1",
        "2": "type=select,bucket=weight:3,actions=output:1,bucket=weight:5,actions=output:2",
        "4": "type=indirect,bucket=actions=group:1"}, groups("s1")

    api.request("flows?appId=org.example.grouped", "POST", {"flows": [
        rule(to_host("10.0.0.2"), [item("GROUP", groupId=4)], deviceId=ONE),
        rule(to_host("10.0.0.2"), [output(3)], deviceId="of:0000000000000002")]})

    def counts_pings() -> bool:
        assert answers(net["h1"], "10.0.0.2")
        group = api.request(f"groups/{ONE}/0xa1")["groups"][0]
        return bool(group["packets"] and group["buckets"][0]["bytes"] and group["life"])

    assert_becomes(True, counts_pings)


def statistics(net: Mininet, api: Controller) -> None:
    def port(kind: str) -> dict[str, int]:
        answer = api.request(f"statistics/{kind}/{ONE}/3")
        found: list[dict[str, int]] = answer["statistics"][0]["ports"]
        assert [each["port"] for each in found] == [3]
        return found[0]

    def received_by_ofctl() -> int:
        dump = run("ovs-ofctl", "-O", "OpenFlow13", "dump-ports", "s1", "3")
        return int(re.findall(r"rx pkts=(\d+)", dump)[0])

    before, whole, after = received_by_ofctl(), port("ports"), received_by_ofctl()
    assert 0 < before <= whole["packetsReceived"] <= after
    assert whole["packetsRxErrors"] == whole["packetsTxErrors"] == 0 < whole["durationSec"]
    net["h1"].cmd("ping -n -q -f -c 100 -s 1400 10.0.0.4")
    wait_until("a delta with the pings", lambda: port("delta/ports")["bytesReceived"] > 70_000)
    delta = port("delta/ports")
    assert delta.keys() == whole.keys()
    assert 4 <= delta["durationSec"] < whole["durationSec"]
    assert delta["packetsReceived"] < port("ports")["packetsReceived"]


def first_status() -> int:
    """What a client is told that asks as soon as the port is open."""
    statuses: list[int] = []

    def answered() -> bool:
        # Floodlight may still hold the port for the last run, and then resets the connection.
        with closing(http.client.HTTPConnection("127.0.0.1", 8181, timeout=60)) as connection:
            with suppress(ConnectionError):
                connection.request("GET", "/onos/v1/frond/status")
                statuses.append(connection.getresponse().status)
        return bool(statuses)

    wait_until("the REST port", answered, 300)
    return statuses[0]


def after_a_restart(net: Mininet, api: Controller, held: dict[str, str]) -> None:
    api.await_plan(4, 4, settled=True)
    names = [flow["appId"] for flow in api.request("flows")["flows"] if flow["priority"] == 40000]
    assert names == ["org.example.grouped"] * 2, names
    assert api.request(f"groups/{ONE}/0xa2")["groups"][0]["id"] == 2

    # This takes the rule that sends to the group as well.
    run("ovs-ofctl", "-O", "OpenFlow13", "del-groups", "s1", "group_id=4")
    assert_becomes(1, lambda: len(user_rules("s1")))
    assert groups("s1").items() >= {id: held[id] for id in "124"}.items()

    for cookie in "0xa4", "0xa2", "0xa1":
        api.request(f"groups/{ONE}/{cookie}", "DELETE")
    api.request("flows/application/org.example.grouped", "DELETE")
    assert not user_rules("s1") and not user_rules("s2") and not groups("s1").keys() & set("124")
    assert not api.request("flows/application/frond.names")["flows"]
    assert_all_pings(net.hosts)


def onos_habits() -> None:
    with ControllerProcess() as controller:
        net = ring_of_four(controller)
        spellings(controller.api)
        timeouts(net, controller.api)
        own_groups(net, controller.api)
        statistics(net, controller.api)
        assert len(user_rules("s1")) == 1, "an expired rule came back"
        assert "did not take" not in controller.log()
    held = groups("s1")
    with ThreadPoolExecutor(1) as early_client:
        status = early_client.submit(first_status)
        with ControllerProcess() as controller:
            assert status.result() == 200
            after_a_restart(net, controller.api, held)
