"""A finished game: the figures, the chart, the fees to take, and what to do next."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QGridLayout, QLayout, QWidget

from parlor.counter import seating, tabs, till
from parlor.counter.game_log import save_game_log
from parlor.counter.game_view import GameView
from parlor.counter.result_table import result_table
from parlor.counter.tabs import Tab
from parlor.rules.describe import wind
from parlor.text import t
from parlor.text.figures import yen
from ui.floor.seating_sheet import SeatingSheet
from ui.game.log import HandLog
from ui.kit import theme
from ui.kit.button import Button
from ui.kit.charts import ScoreChart
from ui.kit.label import Label, hint
from ui.kit.layout import Slot, card, column, row
from ui.kit.sheet import main_button
from ui.printing.preview_sheet import preview_slip
from ui.shell import Shell


class ResultPanel(QWidget):
    view: GameView

    def __init__(self, shell: Shell, correct: Callable[[int], None]) -> None:
        super().__init__()
        self._shell, self._counter = shell, shell.counter
        self._figures, self.chart = Slot(), ScoreChart()
        self.log = HandLog(
            lambda position: None if self.view.status == "void" else correct(position)
        )
        self.log.setFixedWidth(560)
        self._rescore = Button(t("result.rescore"), lambda: correct(self._final_position()))
        self._slip = Button(t("slip.title"), lambda: preview_slip(shell, self.view), key="P")
        self._log_file = Button(t("result.save-log"), self._save_log)
        self._at_the_table = [
            Button(t("result.clear-table"), self._clear_table, key="X"),
            Button(t("result.change-seats"), self._change_seats, key="C"),
            main_button(t("result.again"), self._again),
        ]
        self.setLayout(
            column(
                card(column(self._figures), 10),
                (row(self.log, (card(column(self.chart), 8), 1), gap=12), 1),
                row(self._slip, self._log_file, self._rescore, None, *self._at_the_table),
            )
        )

    def show_game(self, view: GameView) -> None:
        self.view = view
        self.log.show_game(view)
        self._rescore.setVisible(view.status == "finished")
        self._slip.setVisible(view.game.result is not None)
        for button in self._at_the_table:
            button.setVisible(view.on_table)
        notes = [t("slip.void", reason=view.void_reason)] if view.status == "void" else []
        if view.game.result is None:
            self._figures.hold(column(Label(" ".join(notes), ink=theme.RED, wrap=True)))
        else:
            self._show_figures(notes)
        steps = [step for step in view.game.steps if step.hand or step is view.game.steps[-1]]
        hands = [
            f"{wind(s.before.round)}{s.before.dealer + 1}" if s.hand else t("step.end")
            for s in steps
        ]
        lines = [
            (name, [view.game.rules.start, *(step.after.scores[seat] for step in steps)])
            for seat, name in enumerate(view.names)
        ]
        self.chart.show_lines([t("result.start"), *hands], lines)

    def _show_figures(self, notes: list[str]) -> None:
        view, table = self.view, result_table(self.view)
        visits = [player.visit_id for player in view.players if player.visit_id]
        owing = {tab.visit_id: tab for tab in tabs.tabs_for(self._counter, visits)}
        figures = QGridLayout()
        figures.setHorizontalSpacing(18)
        figures.setVerticalSpacing(2)
        figures.setColumnStretch(1, 3)
        for index, part in enumerate(table.columns, start=2):
            figures.addWidget(Label(part.title, 13, theme.MUTED, right=True), 0, index)
            figures.setColumnStretch(index, 1)
        for rank, seat in enumerate(table.seats):
            line, top = rank + 1, table.places[rank] == 1
            figures.setRowMinimumHeight(line, theme.TOUCH)
            figures.addWidget(
                Label(
                    t("result.place", place=table.places[rank]),
                    19,
                    theme.AMBER if top else theme.MUTED,
                    bold=True,
                ),
                line,
                0,
            )
            figures.addWidget(Label(table.names[rank], 19, bold=True), line, 1)
            for index, part in enumerate(table.columns, start=2):
                text, stands_out = part.cells[rank], part.key in ("points", "chips", "score")
                ink = theme.RED if text.startswith("-") else theme.INK
                figure = Label(
                    text, 20 if stands_out else 15, ink, bold=part.key == "points", right=True
                )
                figures.addWidget(figure, line, index)
            if tab := owing.get(view.players[seat].visit_id or 0):
                figures.addLayout(
                    self._till_buttons(tab, key=str(line)), line, len(table.columns) + 2
                )
        self._figures.hold(column(figures, hint(" / ".join([*notes, *table.notes])), gap=2))

    def _till_buttons(self, tab: Tab, key: str) -> QLayout:
        if tab.due > 0:
            pay = partial(self._shell.attempt, partial(till.pay, self._counter, [tab]))
            first = Button(t("till.cash-now", amount=yen(tab.due)), pay, key=key, tone="warning")
        else:
            first = Button(
                t("till.refund-due", amount=yen(-tab.due)) if tab.due else t("till.paid")
            )
            first.setEnabled(False)
        first.setFixedWidth(170)
        return row(
            first, Button(t("till.tab"), partial(self._shell.go, "till", tab.visit_id)), gap=4
        )

    def _save_log(self) -> None:
        name = f"mjscore {self.view.public_id}"
        self._shell.save_file(name, ".txt", partial(save_game_log, self.view))

    def _final_position(self) -> int:
        steps = self.view.game.steps
        return len(steps) - (steps[-1].entry.type == "final")

    def _again(self) -> None:
        plan = seating.next_seating(self._counter, self.view)
        if None in plan.people:
            self._shell.open(SeatingSheet(self._shell, plan))
        else:
            start = partial(seating.start_game, self._counter, plan)
            self._shell.attempt(start, partial(self._shell.go, "game"))

    def _change_seats(self) -> None:
        self._shell.open(SeatingSheet(self._shell, seating.next_seating(self._counter, self.view)))

    def _clear_table(self) -> None:
        clear = partial(seating.clear_table, self._counter, self.view.id)
        self._shell.attempt(clear, lambda _: self._shell.go("floor"))
