"""Memory over a month with no restart, with slips and with devices connected."""

import multiprocessing
import sys
from collections.abc import Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from itertools import count
from pathlib import Path
from threading import current_thread, main_thread

from parlor.counter import upkeep
from parlor.counter.core import Counter, accept_clock
from parlor.counter.floor import floor
from parlor.counter.games import search_games
from parlor.counter.station import Printer
from parlor.sample.day import SimulatedClock
from parlor.sample.fill import BUSIEST_DAY
from parlor.store.books import Books
from scripts.benchmark.figures import Figure, megabytes
from scripts.benchmark.phones import pair, serving
from scripts.benchmark.samples import OPEN_FOR, Sample, busy_day
from scripts.benchmark.staff import open_window, settle
from scripts.benchmark.start import start
from ui.app import housekeeping  # noqa: F401  # Loaded as in the app.
from ui.app.main_window import MainWindow
from ui.app.memory import give_back_memory
from ui.cli.launch import import_qt
from ui.printing.preview_sheet import preview_slip
from ui.web.service import service_of

_DAYS, _USUAL_DAY = 30, 60
_ACTIONS_BETWEEN_TOURS = 100
_PRINTS_EVERY_SLIP = Printer(connection="escpos-device", address="/dev/null", automatic=True)


def measure(samples: Sequence[Sample]) -> Iterator[Figure]:
    """On the larger sample alone. The rows give day 3 and the last day, in place of two sizes."""
    sample = samples[-1]
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), import_qt) as fresh:
        ends = fresh.submit(_live, sample.closed(), sample.how_many(_DAYS)).result()
    window, server = zip(*ends, strict=True)
    days, empty = f"day 3 and day {len(ends)}", start(None).megabytes
    yield Figure(f"the window's memory, {days}", "MB", [window[2], window[-1]], empty, 2, 1.03)
    yield Figure(f"the phones' server's, {days}", "MB", [server[2], server[-1]], None, None, 1.03)


@dataclass
class _Resident:
    """Mapped files count at their most: a kernel that takes idle ones back would hide a leak."""

    process: str
    _mapped: float = 0

    def megabytes(self) -> float:
        anonymous = megabytes(self.process, "RssAnon")
        self._mapped = max(self._mapped, megabytes(self.process) - anonymous)
        return anonymous + self._mapped


class _Watched(Counter):
    """Each action is shown at a table. Now and then come every screen, a slip and a chore."""

    window: MainWindow | None = None
    _actions = count()

    @contextmanager
    def writing(self) -> Iterator[Books]:
        with super().writing() as books:
            yield books
        if current_thread() is main_thread() and (window := self.window) and not self._batch.get():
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
            preview_slip(window, next(view for view in search_games(self) if view.game.result))
            settle()
            window.sheets[-1].dismiss()
            settle()
            # The window's own timers run on real time.
            if not window.background.jobs:
                window.background.run(upkeep.check_closed_days)
            give_back_memory()


def _finish_printing(window: MainWindow) -> None:
    window.spooler.pump()
    while jobs := window.spooler.jobs:
        assert jobs[0].state != "failed", jobs[0].problem
        window.spooler.wait(seconds=1)
        settle()


def _live(folder: Path, days: int) -> list[tuple[float, float]]:
    """The second day and the last but one are of the busiest kind."""
    clock, ends = SimulatedClock(datetime.now(UTC)), []
    with (counter := _Watched(folder, clock)):
        accept_clock(counter)
        counter.keep_station(counter.station.with_printer("slip", _PRINTS_EVERY_SLIP))
        window = open_window(counter)
        with serving(window, pair(counter, 1, counter.house.tables[0]), "watching"):
            counter.window, server = window, service_of(window)._process
            assert server
            own, servers = _Resident("self"), _Resident(str(server.pid))
            for day in range(1, days + 1):
                clock.now = counter.house.at(clock.now.date() + timedelta(days=1), 11 * 60)
                games = BUSIEST_DAY if day in (2, _DAYS - 1) else _USUAL_DAY
                busy_day(counter, clock).run(games, OPEN_FOR)
                _finish_printing(window)
                give_back_memory()
                ends.append((own.megabytes(), servers.megabytes()))
                print("day", day, *(f"{each:.1f} MB" for each in ends[-1]), file=sys.stderr)
            counter.window = None
        assert len(upkeep.unchecked_days(counter)) <= 1, "the chore has not kept up"
        assert not (findings := upkeep.unsettled_findings(counter)), findings
        window.close()
    return ends
