"""Open vSwitch's own extensions, in the messages that it sends to the controller."""

import re

from mininet.net import Mininet

from scenarios.support import (
    ControllerProcess, answers, assert_all_pings, assert_becomes, flows, plain_mininet, run)

ONE = "of:0000000000000001"
TUNNEL_PORT = 9
FAR_MAC, FAR_IP = "02:00:00:00:00:77", "10.0.0.77"

# None of these meets a host's packet. Each holds something that OpenFlow 1.3 has no number for.
FOREIGN_RULES = [
    "reg0=7,actions=drop",
    "pkt_mark=7/7,actions=resubmit(,90)",
    "tun_ipv6_src=fd00::9,actions=load:1->NXM_NX_REG1[],note:ab.cd",
    "ip,ct_state=+trk+new,ct_mark=1,actions=ct(commit,zone=1)",
    "tcp,tcp_flags=+syn,tp_dst=0x100/0xff00,actions=learn(table=91,NXM_OF_ETH_SRC[])",
    "ip,nw_frag=later,actions=conjunction(1,1/2)",
    "mpls,mpls_label=5,actions=pop_mpls:0x0800,clone(output:1)",
    "in_port=77,actions=output(port=1,max_len=100),controller(userdata=01,pause)",
]


def ofctl(*arguments: str) -> None:
    run("ovs-ofctl", "-O", "OpenFlow13", *arguments)


def add_tunnel_host(net: Mininet) -> None:
    """Takes h3 off s1, and brings it back through VXLAN over IPv6."""
    far = net["h3"]
    run("ovs-vsctl", "del-port", "s1", "s1-eth2",
        "--", "add-br", "underlay", "--", "set", "bridge", "underlay", "datapath_type=netdev",
        "--", "add-port", "underlay", "s1-eth2",
        "--", "add-port", "s1", "tunnel", "--", "set", "interface", "tunnel", "type=vxlan",
        "options:remote_ip=fd00::2", "options:key=7", f"ofport_request={TUNNEL_PORT}")
    run("ip", "address", "add", "fd00::1/64", "dev", "underlay", "nodad")
    run("ip", "link", "set", "underlay", "up")
    errors = far.cmd(
        "ethtool -K h3-eth0 tx off >/dev/null; ip address flush h3-eth0 scope global;"
        "ip address add fd00::2/64 dev h3-eth0 nodad;"
        f"ip link add overlay address {FAR_MAC} type vxlan id 7 remote fd00::1 dstport 4789;"
        f"ip address add {FAR_IP}/8 dev overlay; ip link set overlay up")
    assert not errors, errors
    assert answers(far, "fd00::1")


def location(controller: ControllerProcess, mac: str) -> list[str]:
    hosts = controller.api.request("hosts")["hosts"]
    return [host["locations"][0]["port"] for host in hosts if host["mac"].lower() == mac]


def packets_with_unknown_fields(net: Mininet, controller: ControllerProcess) -> None:
    assert_becomes(True, lambda: answers(net["h3"], net["h2"].IP(), seconds=1))
    assert location(controller, FAR_MAC) == [str(TUNNEL_PORT)]
    assert answers(net["h1"], FAR_IP)

    for number, field in enumerate(["reg0", "pkt_mark", "xxreg1", "tun_ipv6_dst"], 1):
        mac = f"02:00:00:00:01:{number:02x}"
        value = "fd00::5" if "ipv6" in field else "5"
        frame = "ff" * 6 + mac.replace(":", "") + "88b5" + "00" * 46
        ofctl("packet-out", "s1",
              f"in_port=1,packet={frame},actions=set_field:{value}->{field},controller")
        assert_becomes(["1"], lambda: location(controller, mac))


def others_rules(controller: ControllerProcess) -> None:
    for rule in FOREIGN_RULES:
        ofctl("add-flow", "s1", f"table=90,priority=1,{rule}")
        ofctl("add-flow", "s1", f"table=92,hard_timeout=1,send_flow_rem,{rule}")
    ofctl("add-flow", "s1", "table=90,priority=2,cookie=0xabc,arp,arp_op=2,actions=NORMAL")
    ofctl("add-group", "s1", "group_id=5,type=all,bucket=load:1->NXM_NX_REG1[],resubmit(,90)")
    ofctl("add-group", "s1", "group_id=6,type=all,bucket=output:1")
    assert_becomes([], lambda: flows("s1", "table=92"))

    listed = controller.api.request(f"flows/{ONE}")["flows"]
    assert [flow["appId"] for flow in listed if flow["tableId"] == 90] == ["cookie:0xabc"]
    assert 6 in [group["id"] for group in controller.api.request(f"groups/{ONE}")["groups"]]

    # frond repairs its own rules among them, and touches none of them.
    before = flows("s1", "--no-stats")
    own = re.findall(r"cookie=(0x66\w+)", str(before))
    assert own
    for cookie in set(own):
        ofctl("del-flows", "s1", f"cookie={cookie}/-1")
    assert_becomes(set(), lambda: set(before) - set(flows("s1", "--no-stats")))
    assert len(flows("s1", "table=90")) == len(FOREIGN_RULES) + 1
    controller.api.request("flows/application/cookie:0xabc", "DELETE")
    assert len(flows("s1", "table=90")) == len(FOREIGN_RULES)


def extensions() -> None:
    net = plain_mininet(2, [(1, 2)], [1, 2, 1])
    with ControllerProcess() as controller:
        net.start()
        add_tunnel_host(net)
        controller.api.await_plan(2, 1, settled=True)
        packets_with_unknown_fields(net, controller)
        others_rules(controller)
        assert_all_pings([net["h1"], net["h2"]])
        assert answers(net["h3"], net["h2"].IP())
        assert "disconnected" not in controller.log()
