"""What hosts do on a learning switch. Each case runs on one, as the control, and under frond."""

import socket
import struct
import tempfile
import time
from contextlib import ExitStack
from pathlib import Path

from mininet.net import Mininet
from mininet.node import Node

from frond_mininet.traffic import Stream
from frond_mininet.waiting import holds_within
from scenarios.frames import BROADCAST, MulticastStream, Tap, frame, mac
from scenarios.support import (
    ControllerProcess, answers, assert_all_pings, plain_mininet, ring, run,
)

SECONDS_AWAY = 45  # Linux has checked every ARP entry by then
POOL = "subnet 10.0.0.0 netmask 255.0.0.0 { range 10.0.1.10 10.0.1.30; }"


def everyday_hosts(switching: str) -> None:
    """`switching` is frond, or learning for Open vSwitch's own, which can have no loop."""
    learning = switching == "learning"
    net = plain_mininet(4, ring(4)[:3] if learning else ring(4), [1, 2, 3, 4], learning)
    with ExitStack() as running:
        controller = None if learning else running.enter_context(ControllerProcess())
        net.start()
        if controller:
            controller.api.await_plan(4, 4, settled=True)
        for host in net.hosts:
            host.cmd(f"ethtool -K {host.name}-eth0 tx off")
        for case in CASES:
            case(net)
            print(f"{switching}: {case.__name__} works", flush=True)
        hosts = net.hosts[:4]
        assert_all_pings(hosts)
        if controller:
            controller.api.await_plan(4, 4, settled=True)
        running.close()
        without_a_controller(hosts)


def dhcp(net: Mininet) -> None:
    """Both ends check that the address is free, the server by ping and the client by ARP."""
    server, client = net["h1"], net["h3"]
    with tempfile.TemporaryDirectory() as folder:
        settings, leases = Path(folder, "dhcpd.conf"), Path(folder, "leases")
        settings.write_text(POOL)
        leases.touch()
        daemon = server.popen(["dhcpd", "-f", "-q", "--no-pid", "-cf", str(settings),
                               "-lf", str(leases), "h1-eth0"])
        # The client gets folders of its own, and runs no hook that would change the machine.
        for place in "/run", "/var/lib/dhcpcd":
            assert client.cmd(f"mount -t tmpfs frond {place}; echo $?").strip() == "0"
        client.cmd("ip -4 address flush dev h3-eth0")
        said = client.cmd("dhcpcd -4 -1 -B -L -p -t 30 -f /dev/null -c /bin/true h3-eth0")
        daemon.kill()
        daemon.communicate()
        assert "leased 10.0.1.10" in said, said
        assert "abandoned" not in leases.read_text()
    assert answers(net["h2"], "10.0.1.10")
    client.cmd("ip -4 address flush dev h3-eth0")
    client.setIP("10.0.0.3")


def guest_of(net: Mininet, host: Node, name: str, address: str) -> Node:
    """A machine on a cable of its own, which ends in the host as an interface of the same name."""
    guest = net.addHost(name)
    net.addLink(guest, host, intfName2=name)
    guest.setIP(address)
    guest.cmd(f"ethtool -K {name}-eth0 tx off")
    return guest


def proxy_arp(net: Mininet) -> None:
    router = net["h2"]
    hidden = guest_of(net, router, "hidden", "10.0.2.1")
    router.cmd("ip route add 10.0.2.1 dev hidden")
    router.cmd("sysctl net.ipv4.ip_forward=1 net.ipv4.conf.all.proxy_arp=1")
    assert answers(net["h4"], hidden.IP())
    assert router.MAC() in net["h4"].cmd(f"ip neighbour show {hidden.IP()}")
    router.cmd("sysctl net.ipv4.ip_forward=0 net.ipv4.conf.all.proxy_arp=0")


def address_moves_just_after_use(net: Mininet) -> None:
    """As in a failover, the new owner announces itself once."""
    client, address = net["h1"], "10.0.3.1"
    for owner in net["h2"], net["h3"], net["h4"]:
        owner.cmd(f"ip address add {address}/32 dev {owner.name}-eth0")
        ip = socket.inet_aton(address)
        claim = struct.pack("!HHBBH6s4s6x4s", 1, 0x800, 6, 4, 1, mac(owner), ip, ip)
        with Tap(owner) as tap:
            tap.send(BROADCAST + mac(owner) + b"\x08\x06" + claim)
        assert holds_within(3, lambda: answers(client, address, seconds=1))
        assert owner.MAC() in client.cmd(f"ip neighbour show {address}")
        owner.cmd(f"ip address del {address}/32 dev {owner.name}-eth0")


def bridge_behind_a_port(net: Mininet) -> None:
    hypervisor = net.addHost("hv")
    plug_in(net, hypervisor, "s1")
    talker, bystander = (guest_of(net, hypervisor, f"g{n}", f"10.0.4.{n}") for n in (1, 2))
    bridge(hypervisor)
    assert answers(talker, net["h3"].IP()) and answers(bystander, talker.IP())
    with Tap(bystander) as tap:
        with Stream(talker, net["h3"], 0.005), Stream(net["h3"], talker, 0.005):
            time.sleep(0.5)
        assert not [each for each in tap.heard() if each[:6] in (mac(talker), mac(net["h3"]))]


def plug_in(net: Mininet, node: Node, switch: str) -> None:
    link = net.addLink(node, net[switch])
    run("ip", "link", "set", link.intf2.name, "up")
    run("ovs-vsctl", "add-port", switch, link.intf2.name)


def bridge(node: Node) -> None:
    node.cmd("ip link add br0 up type bridge")
    for name in node.intfNames():
        node.cmd(f"ip link set {name} master br0")


def multicast_at_full_rate(net: Mininet) -> None:
    sender, *listeners = net.hosts[:4]
    with MulticastStream(sender, listeners) as stream:
        time.sleep(1)
        sender.cmd("ip neighbour flush all")
        assert answers(sender, listeners[1].IP(), seconds=2)
        time.sleep(2)
    # Open vSwitch in user space drops a few when the machine is busy.
    assert stream.repeated == 0 and stream.least_share > 0.95, stream.least_share


def machine_migrates(net: Mininet) -> None:
    """Its MAC turns up at a new port and announces itself once, while the old port stays up."""
    old, new = net.addHost("old"), net.addHost("new")
    plug_in(net, old, "s2")
    plug_in(net, new, "s4")
    old.setIP("10.0.5.1")
    assert answers(net["h1"], "10.0.5.1")
    old.cmd("sysctl net.ipv6.conf.all.disable_ipv6=1; ip address flush dev old-eth0")
    new.cmd("sysctl net.ipv6.conf.all.disable_ipv6=1")
    new.cmd(f"ip link set new-eth0 address {old.MAC()}; ip address add 10.0.5.1/8 dev new-eth0")
    with Tap(new) as tap:
        tap.send(frame(BROADCAST, mac(old)))
    assert holds_within(3, lambda: answers(net["h1"], "10.0.5.1", seconds=1))


def internal_ports(net: Mininet) -> None:
    """Each is silent until it is asked for."""
    moved = net.addHost("moved")
    moved.cmd("sysctl net.ipv6.conf.default.disable_ipv6=1")
    for name in "inner", "away":
        run("ovs-vsctl", "add-port", "s2", name, "--", "set", "interface", name, "type=internal")
    run("ip", "link", "set", "away", "netns", str(moved.pid))
    moved.cmd("ip address add 10.0.6.1/8 dev away; ip link set away up")
    assert answers(net["h4"], "10.0.6.1")
    for name, address in ("inner", "10.0.6.2"), ("s3", "10.0.6.3"):
        run("sysctl", f"net.ipv6.conf.{name}.disable_ipv6=1")
        run("ip", "address", "add", f"{address}/8", "dev", name)
        run("ip", "link", "set", name, "up")
        assert answers(net["h4"], address) and answers(moved, address), name
        run("ip", "address", "flush", "dev", name)


def vlan_tags(net: Mininet) -> None:
    """Frames arrive as they were sent, from a machine that has never sent an untagged one too."""
    trunk = b"\x02\0\0\0\x07\x01"
    with Tap(net["h1"]) as one, Tap(net["h3"]) as three:
        for tag in b"\x81\x00\x00\x01", b"\x81\x00\xe0\x64", b"\x88\xa8\x00\x05\x81\x00\x00\x06":
            for sender, receiver, sent in [
                (one, three, frame(BROADCAST, trunk, tag)),
                (three, one, frame(trunk, mac(net["h3"]), tag)),
                (one, three, frame(mac(net["h3"]), trunk, tag)),
            ] * 2:
                sender.send(sent)
                assert holds_within(5, lambda: sent in receiver.heard()), sent


def link_local_frames_stay_local(net: Mininet) -> None:
    """Those of STP, LACP and 802.1X; the first address past the block is ordinary multicast."""
    kept = [frame(bytes.fromhex(f"0180c20000{n:02x}"), mac(net["h1"])) for n in (0, 2, 3, 0x0e)]
    relayed = frame(bytes.fromhex("0180c2000010"), mac(net["h1"]))
    with Tap(net["h1"]) as one, Tap(net["h2"]) as two:
        for each in *kept, relayed:
            one.send(each)
        time.sleep(1)
        assert [each for each in two.heard() if each in (*kept, relayed)] == [relayed]


def without_a_controller(hosts: list[Node]) -> None:
    with Stream(hosts[0], hosts[2], 0.02) as stream:
        start = time.monotonic()
        time.sleep(SECONDS_AWAY)
        for host in hosts:
            host.cmd("ip neighbour flush all")
        assert_all_pings(hosts)
    assert stream.lost == 0 and stream.longest_silence(start) < 3, stream.lost


CASES = [
    dhcp, proxy_arp, address_moves_just_after_use, bridge_behind_a_port, multicast_at_full_rate,
    machine_migrates, internal_ports, vlan_tags, link_local_frames_stay_local,
]
