"""A running frond controller on this network's loopback, as its REST API shows it."""

import http.client
import json
from dataclasses import dataclass
from typing import Any

from frond_mininet.waiting import Failure, wait_until


@dataclass(frozen=True)
class Controller:
    openflow_port: int
    rest_port: int

    def request(self, path: str, method: str = "GET", body: object = None) -> Any:
        connection = http.client.HTTPConnection("127.0.0.1", self.rest_port, timeout=300)
        try:
            text = None if body is None else json.dumps(body)
            connection.request(
                method, f"/onos/v1/{path}", text, {"Content-Type": "application/json"})
            response = connection.getresponse()
            answer = json.loads(response.read() or "null")
        except OSError as error:
            raise Failure(f"the controller does not answer: {error}") from error
        finally:
            connection.close()
        if response.status >= 400:
            raise Failure(f"the controller refused {method} {path}: {answer['message']}")
        return answer

    def await_plan(self, switches: int, links: int, settled: bool = False) -> None:
        """Waits until a plan of this size is in force and, if settled, the one before is gone."""
        states = ["settled"] if settled else ["settled", "draining"]

        def in_force() -> bool:
            status = self.request("frond/status")
            size = (status["switches"], status["links"])
            return status["state"] in states and size == (switches, links)

        wait_until(f"a plan of {switches} switches and {links} links", in_force, 60 + switches)
