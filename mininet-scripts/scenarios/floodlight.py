"""What only Floodlight has: its REST API, its other ports, and its own Forwarding module."""

import json
import os
import subprocess
import tempfile
import time
import urllib.error
import urllib.request
from contextlib import contextmanager
from typing import IO, Any, Iterator

from frond_mininet import LAUNCHER
from frond_mininet.traffic import lost_pings
from frond_mininet.waiting import holds_within
from scenarios.routes import PETERSEN
from scenarios.support import ControllerProcess, all_rules, plain_mininet, ring, run

PLUGIN = LAUNCHER.parent / "controller/floodlight/target/frond-floodlight.jar"
PROPERTIES = (LAUNCHER.parent / "controller/server/src/main/resources"
              / "frond/controller/server/floodlight.properties")
FROND = "frond.controller.floodlight.FrondModule"
FORWARDING = "net.floodlightcontroller.forwarding.Forwarding"


def get(path: str) -> tuple[int, Any]:
    """From Floodlight's own REST API; the status is 0 while it does not listen yet."""
    opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    try:
        with opener.open(f"http://127.0.0.1:8080/wm/{path}/json", timeout=60) as response:
            return response.status, json.load(response)
    except urllib.error.HTTPError as error:
        return error.code, json.load(error)
    except urllib.error.URLError:
        return 0, None


@contextmanager
def floodlight_with(modules: str, log: IO[bytes]) -> Iterator[subprocess.Popen[bytes]]:
    """Floodlight as its users start it, with these modules in the place of frond's."""
    with tempfile.NamedTemporaryFile("w", suffix=".properties", encoding="utf-8") as settings:
        settings.write(PROPERTIES.read_text(encoding="utf-8").replace(FROND, modules))
        settings.flush()
        command = ["java", "-cp", f"{os.environ['SCENARIO_FLOODLIGHT']}:{PLUGIN}",
                   "net.floodlightcontroller.core.Main", "-cf", settings.name]
        with subprocess.Popen(command, stdout=log, stderr=log) as process:
            try:
                yield process
            finally:
                process.kill()


def own_api_on_loopback() -> None:
    with ControllerProcess("--scheme", "ils") as controller:
        assert holds_within(120, lambda: get("frond/status")[0] == 200)
        net = plain_mininet(5, ring(5), [1, 3])
        net.start()
        controller.api.await_plan(5, 5)
        assert get("frond/plan") == (200, controller.api.request("frond/plan"))
        assert get("frond/plan")[1]["scheme"] == "ils"
        assert get("frond/verdict")[1]["deadlockFree"]
        sockets = [line for line in run("ss", "-Hltnup").splitlines() if '"java"' in line]
        assert len(sockets) == 4, sockets
        assert all("127.0.0.1" in line.split()[4] for line in sockets), sockets
    assert holds_within(30, lambda: '"java"' not in run("ss", "-Hltnp")), "Floodlight lives on"


def refuses_forwarding() -> None:
    with tempfile.TemporaryFile() as log, floodlight_with(f"{FORWARDING},{FROND}", log) as process:
        assert process.wait(120) == 1
        log.seek(0)
        assert f"{FORWARDING} floods packets" in log.read().decode()


def beside_stock() -> None:
    """Prints, for Forwarding and for frond, the pings and rules on the Petersen graph."""
    for name, module in ("stock", FORWARDING), ("frond", FROND):
        with tempfile.TemporaryFile() as log, floodlight_with(module, log):
            print(json.dumps({"module": name, **petersen_pings()}))


def petersen_pings() -> dict[str, int]:
    assert holds_within(120, lambda: get("topology/links")[0] == 200)
    net = plain_mininet(10, PETERSEN, [1 + host // 2 for host in range(20)])
    net.start()
    assert holds_within(120, lambda: len(get("topology/links")[1]) == len(PETERSEN))
    time.sleep(2)  # Floodlight's own routes follow its links in batches
    targets = {a: [b.IP() for b in net.hosts if b is not a] for a in net.hosts}
    pings = sum(map(len, targets.values()))
    result = {"pings": pings, "received": pings - len(lost_pings(targets))}
    result["rules"] = sum(map(len, all_rules(net).values()))
    net.configLinkStatus("s1", "s2", "down")
    net.configLinkStatus("s7", "s9", "down")
    time.sleep(1)
    result["receivedAfterFailures"] = pings - len(lost_pings(targets))
    net.stop()
    return result
