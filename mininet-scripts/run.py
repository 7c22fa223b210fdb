"""What `frond mininet` runs inside its private network."""

import argparse
import json
import sys
from pathlib import Path

from mininet.cli import CLI
from mininet.log import setLogLevel

from frond_mininet import experiments
from frond_mininet.controller import Controller
from frond_mininet.layout import Layout, printable
from frond_mininet.network import Network
from frond_mininet.waiting import Failure


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--layout", type=Path, required=True)
    parser.add_argument("--experiment", choices=["prompt", *experiments.BY_NAME], required=True)
    parser.add_argument("--node", action="append", default=[])
    parser.add_argument("--json", action="store_true")
    parser.add_argument("--verbose", action="store_true")
    parser.add_argument("--openflow-port", type=int, required=True)
    parser.add_argument("--rest-port", type=int, required=True)
    return parser.parse_args()


def prompt(network: Network) -> None:
    layout = network.layout
    for switch in layout.switches:
        hosts = [host.name for host in layout.hosts if host.at.bridge == switch.name]
        print(f"  {switch.name:5} {printable(switch.node):24} {' '.join(hosts)}", file=sys.stderr)
    setLogLevel("output")
    CLI(network.mininet)


def show(result: str) -> None:
    # Not through sys.stdout, so that Python does not meet the same error again as it exits.
    try:
        with open(sys.stdout.fileno(), "w", encoding="utf-8", closefd=False) as out:
            print(result, file=out)
    except BrokenPipeError:
        pass
    except OSError as error:
        raise Failure(f"standard output: cannot write: {error.strerror}", 2) from error


def run(options: argparse.Namespace) -> int:
    setLogLevel("info" if options.verbose else "error")
    layout = Layout.parse(options.layout.read_text(encoding="utf-8"))
    network = Network(layout, Controller(options.openflow_port, options.rest_port))
    network.await_routes()
    if options.experiment == "prompt":
        prompt(network)
        return 0
    result = experiments.BY_NAME[options.experiment](network, options.node)
    show(json.dumps(result.fields) if options.json else result.text)
    return 0 if result.passed else 1


def main() -> int:
    try:
        return run(parse_arguments())
    except Failure as failure:
        print(f"frond: {failure}", file=sys.stderr)
        return failure.status
    except KeyboardInterrupt:
        return 130


if __name__ == "__main__":
    sys.exit(main())
