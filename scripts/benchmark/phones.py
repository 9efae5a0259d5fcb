"""確定 at the counter, and how soon it shows, with 60 devices connected and under a flood."""

import multiprocessing
import time
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from multiprocessing.connection import Connection

from parlor.counter import devices
from parlor.counter.core import Counter
from parlor.counter.devices import DeviceKind
from parlor.counter.games import GameView
from scripts.benchmark.figures import Figure, p95
from scripts.benchmark.phones_crowd import Doing, crowd
from scripts.benchmark.samples import Sample
from scripts.benchmark.staff import Staff, idle
from ui.app.main_window import MainWindow
from ui.game.screen import GameScreen
from ui.web.service import service_of

_KINDS: list[DeviceKind] = ["staff", "tablet", "board"]
_OF_EACH_KIND = 20
_ROUNDS, _PRESSES = 3, 50
_SECONDS_BETWEEN_PRESSES = 0.25
_SHOWS_WITHIN_MS = 500


def measure(samples: Sequence[Sample]) -> Iterator[Figure]:
    runs = [_run(sample) for sample in samples]
    alone = p95([each for run in runs for each in run["alone"]])
    for work, key, baseline, most in (
        ("確定 with 60 devices, p95", "connected", alone, 1.2),
        ("確定 under a flood and stalled clients, p95", "flooded", alone, 1.5),
        ("a change shows on all 60, p95", "shown", _SHOWS_WITHIN_MS, 1),
    ):
        yield Figure(work, "ms", [p95(run[key]) for run in runs], baseline, most, most_growth=None)


def _run(sample: Sample) -> dict[str, list[float]]:
    """The three conditions take turns, so that whatever else the machine does falls on each."""
    times: dict[str, list[float]] = defaultdict(list)
    with closing(Staff(sample.in_full_swing())) as staff:
        # Every tablet is at the table in play, so that each change must reach all 60.
        keys = pair(staff.counter, _OF_EACH_KIND, _view(staff).table)
        presses = range(sample.how_many(_PRESSES))
        for _ in range(_ROUNDS):
            times["alone"] += [_press(staff) for _ in presses]
            with serving(staff.window, keys, "keying") as pipe:
                for _ in presses:
                    times["connected"].append(took := _press(staff))
                    pressed_at, view = time.monotonic() - took / 1000, _view(staff)
                    pipe.send((view.id, view.version))
                    times["shown"].append((pipe.recv() - pressed_at) * 1000)
            with serving(staff.window, keys, "flooding"):
                times["flooded"] += [_press(staff) for _ in presses]
    return times


def pair(counter: Counter, of_each_kind: int, table: str) -> list[str]:
    return [
        devices.pair(counter, devices.invite(counter, kind, str(n), table * (kind == "tablet")))
        for n, kind in enumerate(_KINDS * of_each_kind)
    ]


@contextmanager
def serving(window: MainWindow, keys: list[str], doing: Doing) -> Iterator[Connection]:
    devices.set_phones(window.counter, on=True, host="127.0.0.1", port=0)
    service = service_of(window)
    while not service.port:
        assert not service.failure, service.trouble
        idle(0.05)
    context = multiprocessing.get_context("spawn")
    pipe, far_end = context.Pipe()
    process = context.Process(target=crowd, args=(far_end, service.port, keys, doing))
    process.start()
    far_end.close()
    try:
        pipe.recv()
        idle(1)
        assert len(service.status.connected) == len(keys)
        yield pipe
        assert process.is_alive()
        assert not service.failure, service.trouble
    finally:
        process.kill()
        process.join()
        devices.set_phones(window.counter, on=False)
        service.follow_settings()


def _press(staff: Staff) -> float:
    idle(_SECONDS_BETWEEN_PRESSES)
    return staff.confirm_a_hand()


def _view(staff: Staff) -> GameView:
    screen = staff.window.current
    assert isinstance(screen, GameScreen)
    return screen.view
