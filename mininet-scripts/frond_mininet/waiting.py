"""Waiting for a condition, and the error for when an experiment cannot go on."""

import time
from typing import Callable


class Failure(Exception):
    """A message for the user, and the exit status that goes with it."""

    def __init__(self, message: str, status: int = 1) -> None:
        super().__init__(message)
        self.status = status


def holds_within(seconds: float, condition: Callable[[], bool]) -> bool:
    deadline = time.monotonic() + seconds
    while not condition():
        if time.monotonic() > deadline:
            return False
        time.sleep(0.05)
    return True


def wait_until(what: str, condition: Callable[[], bool], seconds: float = 60) -> None:
    if not holds_within(seconds, condition):
        raise Failure(f"gave up after {seconds:.0f} s of waiting for {what}")
