"""How long work tells how far it has got."""

from collections.abc import Callable

Progress = Callable[[int, int], None]
_STEPS = 1000


def no_progress(_done: int, _total: int) -> None:
    """For callers that have nobody to tell."""


def stage(progress: Progress, number: int, of: int) -> Progress:
    """One of several equal stages, counted from 1, as a part of the whole."""
    return lambda done, total: progress(
        (number - 1) * _STEPS + done * _STEPS // max(total, 1), of * _STEPS
    )
