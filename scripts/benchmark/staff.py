"""A real window, and someone at it who keeps one table playing."""

import gc
from dataclasses import replace
from functools import cache, partial
from pathlib import Path
from time import sleep

from PySide6.QtCore import QEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from parlor.counter import people, till
from parlor.counter.core import Counter
from parlor.counter.floor import check_out, floor, next_seating, start_game
from parlor.counter.games import GameView
from scripts.benchmark.figures import milliseconds
from ui.app.main_window import MainWindow
from ui.app.start import make_application
from ui.game.screen import GameScreen

_GAMES_IN_A_VISIT = 10
_SECONDS_TO_BE_UNCOVERED = 0.05


@cache
def _application() -> QApplication:
    gc.freeze()  # As `ui.cli.launch` does.
    return make_application()


def open_window(counter: Counter) -> MainWindow:
    _application()
    window = MainWindow(counter)
    window.show()
    while not window.windowHandle().isExposed():
        settle()
    return window


def settle() -> None:
    QApplication.processEvents()
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)


def idle(seconds: float) -> None:
    sleep(seconds)
    settle()


class Staff:
    def __init__(self, folder: Path) -> None:
        self.counter = Counter(folder)
        self.window = open_window(self.counter)
        games = (table.game for table in floor(self.counter).tables if table.game)
        self.window.go("game", next(game.id for game in games if len(game.names) == 4))
        screen = self.window.current
        assert isinstance(screen, GameScreen)
        self._screen, self._hands, self._games = screen, 0, 0

    def close(self) -> None:
        self.window.close()
        self.counter.database.close()

    def come_to_the_front(self) -> None:
        """A window that is covered, or has no focus, does less for a press than the counter's."""
        self.window.raise_()
        self.window.activateWindow()
        assert QTest.qWaitForWindowActive(self.window)
        idle(_SECONDS_TO_BE_UNCOVERED)

    def confirm_a_hand(self) -> float:
        self._keep_playing()
        entry, self._hands = self._screen.entry, self._hands + 1
        entry.form.switch("win")
        entry.form.draft.press_ron(self._hands % 4)
        entry.form.draft.press_ron((self._hands + 1) % 4)
        entry.form.draft.set_value(han=2, fu=30)
        entry.show_game(entry.view)
        return self._confirm()

    def confirm_final_scores(self) -> float:
        self._keep_playing()
        self._screen.entry.form.switch("final")
        self._screen.entry.show_game(self._screen.view)
        settle()
        for seat, typed in enumerate(("400", "300", "200")):
            self._screen.entry.form.type(f"score:{seat}", typed)
        self._screen.entry.show_form()
        return self._confirm()

    def _keep_playing(self) -> None:
        if (view := self._screen.view).status != "running":
            self._games += 1
            players = [player.person for player in view.players]
            if self._games % _GAMES_IN_A_VISIT == 0:
                self._see_off(view)
                players = [people.add_guest(self.counter) for _ in players]
            plan = replace(next_seating(self.counter, view), people=players)
            start = partial(start_game, self.counter, plan)
            self.window.attempt(start, partial(self.window.go, "game"))

    def _see_off(self, view: GameView) -> None:
        leaving = [player.visit_id for player in view.players if player.visit_id]
        for tab in till.tabs_for(self.counter, leaving):
            if tab.due:
                till.pay(self.counter, [tab])
            check_out(self.counter, tab.visit_id)

    def _confirm(self) -> float:
        def press() -> None:
            self._screen.entry.preview.confirm.click()
            # Twice, in case the first pass leaves more to paint.
            settle()
            settle()

        settle()
        before = self._screen.view.version
        took = milliseconds(press)
        assert self._screen.view.version == before + 1, self.window.toast.text()
        return took
