"""The window: the header, and one screen at a time."""

from contextlib import suppress
from importlib import import_module

from PySide6.QtCore import QLocale, QTimer
from PySide6.QtGui import QCloseEvent, QKeyEvent
from PySide6.QtWidgets import QApplication, QStackedWidget

from parlor.counter.desk import Counter
from parlor.counter.importing.staging import finish_imports, unfinished_imports
from parlor.counter.settings import is_set_up
from parlor.refusal import Refusal
from parlor.text import set_language, t
from ui.card_reader import CardReader
from ui.floor.screen import FloorScreen
from ui.header import Header
from ui.kit.layout import Slot, box, column
from ui.kit.presses import presses
from ui.printing.spooler import Spooler
from ui.shell import Screen, Shell
from ui.till.day_sheets import close_day

# Each is imported and built when first shown, so that the floor comes up at once.
_SCREENS = {
    "floor": "ui.floor.screen:FloorScreen",
    "till": "ui.till.screen:TillScreen",
    "members": "ui.members.screen:MembersScreen",
    "standings": "ui.members.standings_screen:StandingsScreen",
    "history": "ui.office.history_screen:HistoryScreen",
    "reports": "ui.office.reports_screen:ReportsScreen",
    "settings": "ui.settings.screen:SettingsScreen",
    "game": "ui.game.screen:GameScreen",
    "first-run": "ui.settings.first_run:FirstRun",
}
_TABS = [name for name in _SCREENS if name not in ("game", "first-run")]
_TICK_MS = 10_000
_WATCH_MS = 500


class MainWindow(Shell):
    current: Screen

    def __init__(self, counter: Counter, title: str = "Parlor") -> None:
        super().__init__(counter)
        self.setWindowTitle(title)
        self.resize(1366, 768)
        self.spooler = Spooler(counter, self)
        self._card_reader = CardReader(self)
        self._seen = counter.version
        self._frame = Slot()
        self.body.setLayout(column(self._frame))
        self._build("floor")
        self.wanted.connect(self._go)
        self.changed.connect(self._refresh)
        self._timers = [QTimer(self, interval=ms) for ms in (_TICK_MS, _WATCH_MS)]
        for timer, slot in zip(self._timers, (self.tick, self._watch), strict=True):
            timer.timeout.connect(slot)
            timer.start()
        if unfinished_imports(counter):
            self.background.run(finish_imports, title=t("data-page.importing"))

    def screen_named(self, name: str) -> Screen:
        if name not in self._screens:
            module, kind = _SCREENS[name].split(":")
            self._screens[name] = getattr(import_module(module), kind)(self)
            self._stack.addWidget(self._screens[name])
        return self._screens[name]

    def rest_focus(self) -> None:
        if self.sheets:
            self.sheets[-1].take_focus()
        else:
            self.current.take_focus()

    def tick(self) -> None:
        with suppress(Refusal):
            self.header.refresh()
            self.current.tick()
            self.ticked.emit()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if not self._card_reader.takes(event):
            super().keyPressEvent(event)

    def closeEvent(self, _event: QCloseEvent) -> None:
        for timer in self._timers:
            timer.stop()
        self.background.stop()
        self.spooler.wait(seconds=2)

    def _build(self, screen: str) -> None:
        language = self.counter.station.language
        set_language(language)
        QLocale.setDefault(QLocale(language))
        self._screens: dict[str, Screen] = {}
        self._stack = QStackedWidget()
        self.header = Header(self, self.spooler, _TABS)
        self._frame.hold(column(self.header, (box(column(self._stack), margin=8), 1), gap=0))
        self._go(screen if is_set_up(self.counter) else "first-run", None)

    def _go(self, name: str, subject: object) -> None:
        if name == "language":
            self._build("settings")
        elif name == "close-day":
            close_day(self)
        elif name == "table":
            floor = self.screen_named("floor")
            assert isinstance(floor, FloorScreen)
            floor.open_table(str(subject))
        else:
            self.current = self.screen_named(name)
            self.current.enter(subject)
            self._stack.setCurrentWidget(self.current)
            self.header.setVisible(name != "first-run")
            self.header.show_screen("floor" if name == "game" else name)
            self._refresh()
            self.rest_focus()
            presses.acted()

    def _refresh(self) -> None:
        try:
            with self.counter.snapshot():
                self._seen = self.counter.version
                self.header.refresh()
                self.current.refresh()
                self.spooler.pump()
        except Refusal as refusal:
            self.tell(str(refusal), problem=True)

    def _watch(self) -> None:
        """The command line, or another counter, may have changed something."""
        # Redrawing under a finger would lose the press, and an import changes things all the time.
        if QApplication.mouseButtons():
            return
        with suppress(Refusal):
            if self.counter.version != self._seen:
                self.changed.emit()
                self.current.tick()
