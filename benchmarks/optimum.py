"""The least load on the busiest link that routes of fewest hops allow, by SciPy's HiGHS.

Each line of the standard input is a network in JSON: "endpoints" has how many endpoints each
switch has, and "channels" has [tail, head, speed] for each direction of each link. All pairs of
endpoints exchange one unit. Each answer is a line with one number.
"""

import json
import sys

from scipy.optimize import linprog
from scipy.sparse import dok_matrix

Channel = tuple[int, int, float]


def hops_to(target: int, channels: list[Channel]) -> dict[int, int]:
    hops = {target: 0}
    while True:
        farther = {a: hops[b] + 1 for a, b, _ in channels if b in hops and a not in hops}
        if not farther:
            return hops
        hops.update(farther)


def optimum(endpoints: list[int], channels: list[Channel]) -> float:
    rows: dict[tuple[int, int], int] = {}  # by target and switch: flow out less flow in
    flows: list[tuple[int, int]] = []  # target and channel
    for target in (switch for switch, count in enumerate(endpoints) if count):
        hops = hops_to(target, channels)
        for switch in list(hops)[1:]:
            rows[target, switch] = len(rows)
        flows += [
            (target, number)
            for number, (tail, head, _) in enumerate(channels)
            if head in hops and hops[tail] == hops[head] + 1
        ]
    busiest = len(flows)
    balance = dok_matrix((len(rows), busiest + 1))
    load = dok_matrix((len(channels), busiest + 1))
    for flow, (target, number) in enumerate(flows):
        tail, head, _ = channels[number]
        load[number, flow] = 1
        balance[rows[target, tail], flow] = 1
        if head != target:
            balance[rows[target, head], flow] = -1
    for number, (_, _, speed) in enumerate(channels):
        load[number, busiest] = -speed
    sent = [endpoints[target] * endpoints[switch] for target, switch in rows]
    costs = [0] * busiest + [1]
    result = linprog(costs, load, [0] * len(channels), balance, sent, method="highs-ipm")
    if not result.success:
        sys.exit(result.message)
    return float(result.fun)


for line in sys.stdin:
    print(optimum(**json.loads(line)), flush=True)
