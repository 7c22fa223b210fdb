"""Runs one test on real Open vSwitch: `private-network python3 scenario.py NAME [ARG...]`."""

import sys
from typing import Callable

from mininet.log import setLogLevel

from scenarios import changes, commands, failures, floodlight, hosts, hostile, routes, spreading
from scenarios import flooding, messages, plain_switch, rest

SCENARIOS: list[Callable[..., None]] = [
    routes.every_scheme,
    routes.petersen,
    routes.exported_rules,
    spreading.all_cores,
    spreading.all_cores_discovered,
    spreading.all_cores_exported,
    hosts.awkward_hosts,
    hosts.one_network_after_another,
    plain_switch.everyday_hosts,
    flooding.floods_never_circle,
    changes.restarts,
    changes.new_labels,
    failures.without_controller,
    failures.exported_backups,
    failures.flapping,
    hostile.peers_and_hosts,
    commands.beside_other_bridges,
    commands.custom_topology,
    floodlight.own_api_on_loopback,
    floodlight.refuses_forwarding,
    floodlight.beside_stock,
    messages.extensions,
    rest.manual_examples,
    rest.onos_habits,
]

if __name__ == "__main__":
    setLogLevel("error")
    {scenario.__name__: scenario for scenario in SCENARIOS}[sys.argv[1]](*sys.argv[2:])
