"""frond's topologies in Mininet, and the experiments that run on them."""

from pathlib import Path

LAUNCHER = Path(__file__).resolve().parents[2] / "frond"
