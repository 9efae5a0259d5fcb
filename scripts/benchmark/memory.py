"""The window's memory after a 250-game day, and after a second one."""

import multiprocessing
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import UTC, datetime, timedelta
from itertools import count
from pathlib import Path

from parlor.counter.desk import Counter
from parlor.counter.floor import floor
from parlor.sample.day import SimulatedClock
from parlor.sample.fill import BUSIEST_DAY
from parlor.store.books import Books
from scripts.benchmark.figures import Figure, megabytes
from scripts.benchmark.samples import OPEN_FOR, Sample, busy_day
from scripts.benchmark.staff import open_window, settle
from scripts.benchmark.start import start
from ui.printing.preview_sheet import preview_slip
from ui.window import MainWindow

_ACTIONS_BETWEEN_TOURS = 100


def measure(samples: Sequence[Sample]) -> Iterator[Figure]:
    with multiprocessing.get_context("spawn").Pool(1, maxtasksperchild=1) as fresh:
        ends = [fresh.apply(_live_two_days, [sample.closed()]) for sample in samples]
    first, second = zip(*ends, strict=True)
    yield Figure("memory after a 14-hour day", "MB", first, start(None).megabytes, most_ratio=2)
    yield Figure("memory after a second day", "MB", second, max(first), most_ratio=1.02)


class _Watched(Counter):
    """Each action is shown at a table. Now and then staff open every screen, and a slip."""

    window: MainWindow | None = None
    _actions = count()

    @contextmanager
    def writing(self) -> Iterator[Books]:
        with super().writing() as books:
            yield books
        if (window := self.window) and not self._batch.get():
            self.window = None
            self._look_round(window, next(self._actions))
            self.window = window

    def _look_round(self, window: MainWindow, action: int) -> None:
        games = [table.game for table in floor(self).tables if table.game]
        if games:
            window.go("game", games[action % len(games)].id)
            settle()
        if action % _ACTIONS_BETWEEN_TOURS == 0:
            for screen in window.header.tabs:
                window.go(screen)
                settle()
            window.go("floor")
            window.tick()
            for game in [game for game in games if game.status == "finished"][:1]:
                preview_slip(window, game)
                settle()
                window.sheets[-1].dismiss()


def _live_two_days(folder: Path) -> list[float]:
    clock, ends = SimulatedClock(datetime.now(UTC)), []
    with (counter := _Watched(folder, clock)):
        counter.window = window = open_window(counter)
        for _ in range(2):
            clock.now = counter.house.at(clock.now.date() + timedelta(days=1), 11 * 60)
            busy_day(counter, clock).run(BUSIEST_DAY, OPEN_FOR)
            ends.append(megabytes())
        window.close()
    return ends
