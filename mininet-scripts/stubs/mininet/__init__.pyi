"""The parts of Mininet that frond's scripts use, for mypy."""
