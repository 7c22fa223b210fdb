"""A network as `frond mininet INPUT --layout` prints it."""

import json
import subprocess
from dataclasses import dataclass
from typing import Sequence

from frond_mininet import LAUNCHER


@dataclass(frozen=True)
class End:
    bridge: str
    port: int

    @property
    def interface(self) -> str:
        return f"{self.bridge}-eth{self.port}"


@dataclass(frozen=True)
class Switch:
    name: str
    node: str
    id: str


@dataclass(frozen=True)
class Host:
    """Hosts can exchange packets if they have the same group."""

    name: str
    node: str
    ip: str
    mac: str
    at: End
    group: int


@dataclass(frozen=True)
class Link:
    a: End
    b: End


@dataclass(frozen=True)
class Layout:
    switches: list[Switch]
    hosts: list[Host]
    links: list[Link]

    @staticmethod
    def parse(text: str) -> "Layout":
        data = json.loads(text)
        return Layout(
            [Switch(**switch) for switch in data["switches"]],
            [Host(**(host | {"at": End(**host["at"])})) for host in data["hosts"]],
            [Link(End(**link["a"]), End(**link["b"])) for link in data["links"]],
        )

    @staticmethod
    def of(arguments: Sequence[str]) -> "Layout":
        """Asks frond, given an INPUT and any options. It prints its own message if it fails."""
        command = [str(LAUNCHER), "mininet", "--layout", *arguments]
        answer = subprocess.run(command, stdout=subprocess.PIPE, encoding="utf-8")
        if answer.returncode != 0:
            raise SystemExit(answer.returncode)
        return Layout.parse(answer.stdout)

    def switch(self, end: End) -> Switch:
        return next(switch for switch in self.switches if switch.name == end.bridge)

    def peers(self, host: Host) -> list[Host]:
        return [other for other in self.hosts if other.group == host.group and other != host]


def printable(name: str) -> str:
    """A name from a file, with its control characters escaped."""
    return "".join(c if c.isprintable() else ascii(c)[1:-1] for c in name)
