"""What every screen can ask of the window: to do something at the counter, or to go somewhere."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QWidget

from parlor.counter import days
from parlor.counter.desk import ClockBehind, Counter, DayNotOpen, accept_clock
from parlor.refusal import Refusal
from parlor.text import t
from parlor.text.figures import date_text
from ui.background import Background
from ui.kit.button import Button, Tone
from ui.kit.files import ask_where_to_save
from ui.kit.form import Form
from ui.kit.label import Label, hint
from ui.kit.layout import box, column, grid
from ui.kit.presses import presses
from ui.kit.sheet import Layers, Sheet, main_button

R = TypeVar("R")


class Shell(Layers):
    changed = Signal()
    ticked = Signal()
    wanted = Signal(str, object)

    def __init__(self, counter: Counter) -> None:
        super().__init__()
        self.counter = counter
        self.background = Background(
            counter.folder, lambda refusal: self.tell(str(refusal), problem=True), self
        )

    def go(self, screen: str, subject: object = None) -> None:
        self.wanted.emit(screen, subject)

    def attempt(
        self,
        action: Callable[[], R],
        then: Callable[[R], object] | None = None,
        closing: Sheet | None = None,
    ) -> None:
        """Do it, and only then show it. A refusal leaves whatever was typed on the screen."""
        again = partial(self.attempt, action, then, closing)
        try:
            result = action()
        except DayNotOpen:
            self.ask_to_open_day(again)
        except ClockBehind as behind:
            accept = partial(accept_clock, self.counter)
            self.confirm(str(behind), t("clock.accept"), accept, lambda _: again())
        except Refusal as refusal:
            self.tell(str(refusal), problem=True)
            self.changed.emit()
        else:
            if closing:
                closing.dismiss()
            if then:
                then(result)
            self.changed.emit()
            presses.acted()

    def ask(
        self,
        title: str,
        form: Form,
        action: Callable[[dict[str, Any]], R],
        then: Callable[[R], object] | None = None,
        *,
        button: str = "",
        below: Sequence[QWidget] = (),
        others: Sequence[Button] = (),
        width: int = 640,
    ) -> Sheet:
        """Open a sheet that does `action` with the form's values."""

        def submit() -> None:
            self.attempt(lambda: action(form.values()), then, sheet)

        buttons = [*others, main_button(button or t("button.save"), submit)]
        sheet = Sheet(title, column(form, *below), buttons, width=width)
        self.open(sheet)
        return sheet

    def ask_reason(
        self,
        title: str,
        usual: str,
        action: Callable[[str], R],
        then: Callable[[R], object] | None = None,
        note: str = "",
    ) -> None:
        """`usual` names the common reasons in the catalogue, which are one press each."""
        form = Form()
        field = form.text("reason")
        reasons = [Button(text, partial(field.setText, text)) for text in t(usual).split("|")]
        below = [box(grid(reasons, 2)), *([hint(note)] if note else [])]
        self.ask(title, form, lambda got: action(got["reason"]), then, button=title, below=below)

    def confirm(
        self,
        message: str,
        button: str,
        action: Callable[[], R],
        then: Callable[[R], object] | None = None,
        tone: Tone = "warning",
    ) -> None:
        """Only for what cannot be undone."""
        go_on = Button(button, lambda: self.attempt(action, then, sheet), tone=tone)
        sheet = Sheet(t("button.check"), column(Label(message, wrap=True)), [go_on])
        self.open(sheet)

    def save_file(self, name: str, ending: str, write: Callable[[Path], object]) -> None:
        if path := ask_where_to_save(self, name, ending):
            self.attempt(partial(write, path), lambda _: self.tell(t("file.saved", path=path)))

    def ask_to_open_day(self, then: Callable[[], object] = lambda: None) -> None:
        day, last_float = days.next_opening(self.counter)
        form = Form()
        form.number("opening_float", last_float)
        self.ask(
            t("day.open-title", date=date_text(day)),
            form,
            lambda got: days.open_day(self.counter, got["opening_float"]),
            lambda _: then(),
            button=t("day.open"),
            below=[hint(t("day.float-hint"))],
        )


class Screen(QWidget):
    def __init__(self, shell: Shell) -> None:
        super().__init__()
        self.shell, self.counter = shell, shell.counter
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)

    def enter(self, subject: Any) -> None:
        """Staff have come to this screen, perhaps for one table, game or tab."""

    def refresh(self) -> None:
        """Show the books as they stand now."""

    def tick(self) -> None:
        """Time has passed."""

    def take_focus(self) -> None:
        self.setFocus()
