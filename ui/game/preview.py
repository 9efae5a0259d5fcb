"""Before 確定: who pays whom and why, or what is still to be pressed."""

from collections.abc import Callable, Sequence

from PySide6.QtWidgets import QFrame, QGridLayout

from parlor.rules.describe import chips_text, flows, hand_name, step_text
from parlor.rules.entries import Final
from parlor.rules.game import Game
from parlor.text import t
from parlor.text.figures import signed_tenths
from ui.kit import theme
from ui.kit.button import Button
from ui.kit.label import Label
from ui.kit.layout import column, row

_ROWS, _COLUMNS = 4, 3
_LONGEST_NAME = 8


class Preview(QFrame):
    def __init__(self, confirm: Callable[[], None], clear: Callable[[], None]) -> None:
        super().__init__()
        self.setObjectName("card")
        self.headline = Label(size=17, bold=True)
        self.lines = [Label(size=14) for _ in range(_ROWS * _COLUMNS)]
        self.problem = Label(ink=theme.RED, wrap=True)
        self.confirm = Button(t("button.confirm"), confirm, key="Enter", tone="primary", size=24)
        self.confirm.setFixedSize(170, 104)
        self.clear = Button(t("button.clear"), clear, key="Del")
        self.clear.setFixedSize(90, 104)
        lines = QGridLayout()
        lines.setHorizontalSpacing(22)
        lines.setVerticalSpacing(0)
        for index, line in enumerate(self.lines):
            lines.addWidget(line, index % _ROWS, index // _ROWS)
        lines.setColumnStretch(_COLUMNS, 1)
        layout = row(
            (column(self.headline, self.problem, lines, None, gap=0), 1), self.clear, self.confirm
        )
        layout.setContentsMargins(14, 6, 8, 6)
        self.setLayout(layout)
        self.setFixedHeight(126)

    def show_prompt(self, prompt: str, problem: str = "") -> None:
        self.headline.say(prompt, theme.MUTED)
        self._show(lines=(), problem=problem)
        self.confirm.setEnabled(False)

    def show_step(self, game: Game, names: Sequence[str]) -> None:
        """`game` ends with the entry that is about to be confirmed."""
        step, rules = game.steps[-1], game.rules
        short = [
            name if len(name) <= _LONGEST_NAME else f"{name[: _LONGEST_NAME - 1]}…"
            for name in names
        ]
        if game.result:
            after = t(f"end.{game.result.reason}")
        else:
            after = (
                t("prompt.next", hand=hand_name(step.after)) if step.hand else t("prompt.goes-on")
            )
        self.headline.say(f"{step_text(step, short)}　▶ {after}", theme.INK)
        lines = [f"{f.payer} → {f.payee}  {f.amount}  ({f.why})" for f in flows(rules, step, short)]
        if game.result and isinstance(step.entry, Final):
            for seat in game.result.order:
                own = game.result.standings[seat]
                points = "" if rules.buu else signed_tenths(own.points)
                chips = chips_text(rules, own.chips) if rules.has_chips else ""
                place = t("result.place", place=own.place)
                lines.append(f"{place}  {short[seat]}  {own.score:,}   {points}   {chips}")
        self._show(lines or [t("prompt.nothing-moves")], problem="")
        self.confirm.setEnabled(True)

    def _show(self, lines: Sequence[str], problem: str) -> None:
        self.problem.say(problem)
        self.problem.setVisible(bool(problem))
        for index, label in enumerate(self.lines):
            label.setVisible(index < len(lines))
            label.say(lines[index] if index < len(lines) else "")
