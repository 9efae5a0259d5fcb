"""Saying what was seen, and stopping at the first thing that was not."""

import time
from collections.abc import Callable

from installer.tools import Failure, announce

PATIENCE_SECONDS = 180


def expect(claim: str, holds: object, seen: object = "") -> None:
    if not holds:
        raise Failure(f"FAILED: {claim}\n{seen}")
    announce(f"  ok  {claim}")


def expect_same(claim: str, seen: object, wanted: object) -> None:
    expect(claim, seen == wanted, f"seen:   {seen!r}\nwanted: {wanted!r}")


def wait_for(what: str, happened: Callable[[], object]) -> None:
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not happened():
        if time.monotonic() > deadline:
            raise Failure(f"FAILED: gave up waiting for {what}")
        time.sleep(0.5)
