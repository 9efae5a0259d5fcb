"""Places to type."""

from collections.abc import Callable

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent, QKeySequence, QResizeEvent
from PySide6.QtWidgets import QLineEdit

from parlor.data import MAX_NOTE
from parlor.refusal import Refusal
from parlor.text.figures import read_number, read_time
from ui.kit import theme
from ui.kit.button import ENTER_KEYS, Button, move_focus
from ui.kit.keyboards import typing_sheet
from ui.kit.presses import presses
from ui.kit.sheet import layers_of


class Field(QLineEdit):
    """Enter runs `entered` if there is one, and otherwise presses the sheet's main button."""

    focused = Signal()

    def __init__(
        self, name: str, text: str = "", *, keys: str | None = "", keypad: str | None = None
    ) -> None:
        super().__init__()
        self.entered: Callable[[], object] | None = None
        self.setAccessibleName(name)
        self.setMinimumSize(theme.TOUCH, theme.TOUCH)
        # One past the limit, so that too long a text is refused and not silently cut.
        self.setMaxLength(MAX_NOTE + 1)
        self.setText(text)
        self._keys: Button | None = None
        if keys is not None:
            self._keys = Button(
                keys or "あ",
                lambda: layers_of(self).open(typing_sheet(self, keypad)),
                tone="bare",
                size=12,
            )
            self._keys.setParent(self)
            self._keys.setFocusPolicy(Qt.FocusPolicy.NoFocus)
            self._keys.setCursor(Qt.CursorShape.ArrowCursor)
            self.setTextMargins(0, 0, theme.TOUCH - 6, 0)

    def resizeEvent(self, _event: QResizeEvent) -> None:
        if self._keys:
            self._keys.setGeometry(self.width() - theme.TOUCH, 0, theme.TOUCH, self.height())

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        self.focused.emit()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if (
            event.key() in ENTER_KEYS
            and self.entered
            and not event.modifiers() & Qt.KeyboardModifier.ControlModifier
        ):
            if not event.isAutoRepeat() and presses.accepts(None):
                self.entered()
        elif event.key() in (Qt.Key.Key_Up, Qt.Key.Key_Down):
            move_focus(self, event.key())
        elif event.matches(QKeySequence.StandardKey.Undo):
            event.ignore()
        else:
            if event.key() not in ENTER_KEYS:
                presses.forget()
            super().keyPressEvent(event)


class NumberField(Field):
    def __init__(
        self, name: str, value: int | None = None, *, own_keys: bool = True, signed: bool = False
    ) -> None:
        text = "" if value is None else str(value)
        super().__init__(
            name, text, keys="123" if own_keys else None, keypad="±" if signed else "00"
        )
        self.setAlignment(Qt.AlignmentFlag.AlignRight)
        self.setAttribute(Qt.WidgetAttribute.WA_InputMethodEnabled, False)

    @property
    def value(self) -> int | None:
        """None if it is empty."""
        number = read_number(self.text())
        if number is None and self.text().strip():
            raise Refusal("input.not-a-number", field=self.accessibleName())
        return number


class DigitsField(Field):
    """For digits that are no number, such as a PIN."""

    def __init__(self, name: str, *, hidden: bool, own_keys: bool = True) -> None:
        super().__init__(name, keys="123" if own_keys else None, keypad="00")
        self.setAttribute(Qt.WidgetAttribute.WA_InputMethodEnabled, False)
        if hidden:
            self.setEchoMode(QLineEdit.EchoMode.Password)


class TimeField(Field):
    def __init__(self, name: str, minutes: int | None = None) -> None:
        text = "" if minutes is None else f"{minutes // 60}:{minutes % 60:02}"
        super().__init__(name, text, keys="123", keypad=":")
        self.setPlaceholderText("21:30")
        self.setAttribute(Qt.WidgetAttribute.WA_InputMethodEnabled, False)

    @property
    def value(self) -> int:
        if (minutes := read_time(self.text())) is None:
            raise Refusal("input.not-a-time", field=self.accessibleName())
        return minutes


def search_field(name: str, changed: Callable[[], object]) -> Field:
    field = Field(name)
    field.setPlaceholderText(name)
    field.textChanged.connect(lambda: changed())
    return field
