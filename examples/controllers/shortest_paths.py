"""A small os-ken controller: shortest paths by destination MAC, with no care for deadlock.

Start it with: osken-manager --observe-links --ofp-listen-host 127.0.0.1 shortest_paths.py
"""

from collections import deque
from typing import Any, Optional

from os_ken.base.app_manager import OSKenApp
from os_ken.controller import ofp_event
from os_ken.controller.controller import Datapath
from os_ken.controller.handler import CONFIG_DISPATCHER, MAIN_DISPATCHER, set_ev_cls
from os_ken.lib.packet import ether_types, ethernet
from os_ken.ofproto import ofproto_v1_3 as openflow
from os_ken.ofproto import ofproto_v1_3_parser as messages
from os_ken.topology import event as topology

Place = tuple[int, int]  # a datapath id and a port
ROUTE_COOKIE = 1


class ShortestPaths(OSKenApp):
    OFP_VERSIONS = [openflow.OFP_VERSION]

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.switches: dict[int, Datapath] = {}
        self.neighbours: dict[Place, int] = {}
        self.hosts: dict[str, Place] = {}

    @set_ev_cls(ofp_event.EventOFPSwitchFeatures, CONFIG_DISPATCHER)
    def connected(self, event: Any) -> None:
        switch = event.msg.datapath
        self.switches[event.msg.datapath_id] = switch
        add_rule(switch, messages.OFPMatch(), openflow.OFPP_CONTROLLER, priority=0)

    @set_ev_cls([topology.EventLinkAdd, topology.EventLinkDelete])
    def link_changed(self, event: Any) -> None:
        place = (event.link.src.dpid, event.link.src.port_no)
        if isinstance(event, topology.EventLinkAdd):
            self.neighbours[place] = event.link.dst.dpid
        else:
            self.neighbours.pop(place, None)
        for switch in self.switches.values():
            forget_routes(switch)

    @set_ev_cls(ofp_event.EventOFPPacketIn, MAIN_DISPATCHER)
    def packet_in(self, event: Any) -> None:
        switch, data = event.msg.datapath, event.msg.data
        frame = ethernet.ethernet.parser(data)[0]
        if frame.ethertype == ether_types.ETH_TYPE_LLDP:
            return
        here = (switch.id, event.msg.match["in_port"])
        self.hosts.setdefault(frame.src, here)
        if frame.dst in self.hosts:
            port = self.port_towards(switch.id, self.hosts[frame.dst])
            if port is not None:
                add_rule(switch, messages.OFPMatch(eth_dst=frame.dst), port, ROUTE_COOKIE)
                send(switch, port, data)
        elif self.hosts[frame.src] == here:
            # Straight to the other hosts, as a flood would go round the network's cycles.
            for dpid, port in set(self.hosts.values()) - {here}:
                send(self.switches[dpid], port, data)

    def port_towards(self, source: int, host: Place) -> Optional[int]:
        ports = {host[0]: host[1]}
        frontier = deque(ports)
        while frontier:
            nearer = frontier.popleft()
            for (dpid, port), neighbour in sorted(self.neighbours.items()):
                if neighbour == nearer and dpid not in ports:
                    ports[dpid] = port
                    frontier.append(dpid)
        return ports.get(source)


def add_rule(switch: Datapath, match: Any, port: int, cookie: int = 0, priority: int = 1) -> None:
    output = messages.OFPActionOutput(port, openflow.OFPCML_NO_BUFFER)
    apply = messages.OFPInstructionActions(openflow.OFPIT_APPLY_ACTIONS, [output])
    switch.send_msg(
        messages.OFPFlowMod(switch, cookie, priority=priority, match=match, instructions=[apply])
    )


def forget_routes(switch: Datapath) -> None:
    switch.send_msg(
        messages.OFPFlowMod(
            switch,
            cookie=ROUTE_COOKIE,
            cookie_mask=ROUTE_COOKIE,
            command=openflow.OFPFC_DELETE,
            out_port=openflow.OFPP_ANY,
            out_group=openflow.OFPG_ANY,
        )
    )


def send(switch: Datapath, port: int, data: bytes) -> None:
    actions = [messages.OFPActionOutput(port)]
    switch.send_msg(
        messages.OFPPacketOut(
            switch, openflow.OFP_NO_BUFFER, openflow.OFPP_CONTROLLER, actions=actions, data=data
        )
    )
