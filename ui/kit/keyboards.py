"""Keys on the screen, for a counter with no keyboard."""

from collections.abc import Callable
from functools import partial
from unicodedata import normalize

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLineEdit, QWidget

from parlor.text import language, t
from ui.kit import theme
from ui.kit.button import Button
from ui.kit.choices import Choice
from ui.kit.layout import Slot, box, column, grid, row
from ui.kit.sheet import Sheet, main_button

# Eleven keys a row. The kana stand as on the 五十音 chart.
_KANA = (
    "あかさたなはまやらわぁいきしちにひみゆりをっうくすつぬふむよるんゃ"
    "えけせてねへめーれ・ゅおこそとのほも　ろ。ょ"
)
_LATIN = "1234567890-QWERTYUIOP.ASDFGHJKL@/ZXCVBNM,:& "
_LAYOUTS = {
    "かな": _KANA,
    "カナ": "".join(chr(ord(c) + 0x60) if "ぁ" <= c <= "ん" else c for c in _KANA),
    "ABC": _LATIN,
    "abc": _LATIN.lower(),
}
_SOUND_MARKS = {"゛": "\u3099", "゜": "\u309a"}


class Keypad(QWidget):
    """Types into whichever field `target` gives. Its keys never take the focus from it."""

    def __init__(
        self,
        target: Callable[[], QLineEdit],
        extra: str = "00",
        then: Callable[[], object] | None = None,
    ) -> None:
        super().__init__()
        self._target = target
        keys = [
            Button(key, partial(self._type, key), size=20).tall()
            for key in (*"789456123", "0", extra)
        ]
        keys.append(Button("←", lambda: target().backspace(), size=20).tall())
        layout = grid(keys, 3)
        if then:
            layout.addWidget(Button(t("button.next"), then, size=17).tall(), 4, 0, 1, 3)
        self.setLayout(layout)
        for key in self.findChildren(Button):
            key.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setMinimumWidth(200)

    def _type(self, key: str) -> None:
        field = self._target()
        if key != "±":
            field.insert(key)
            return
        typed = "" if field.hasSelectedText() else field.text()
        field.selectAll()
        field.insert(typed[1:] if typed.startswith("-") else f"-{typed}")


def typing_sheet(field: QLineEdit, extra_key: str | None) -> Sheet:
    """Type for `field`: on a keypad with `extra_key`, or else in kana and letters."""
    copy = QLineEdit(field.text())
    copy.setMaxLength(field.maxLength())
    copy.setEchoMode(field.echoMode())
    copy.setFont(theme.font(22))
    copy.setMinimumHeight(52)

    def done() -> None:
        sheet.dismiss()
        field.selectAll()
        field.insert(copy.text())

    keys = Keypad(lambda: copy, extra_key) if extra_key else _letter_keys(copy)
    keys.setMinimumHeight(260)
    buttons = [main_button(t("button.ok"), done)]
    sheet = Sheet(
        field.accessibleName(), column(copy, keys), buttons, width=380 if extra_key else 800
    )
    return sheet


def _letter_keys(field: QLineEdit) -> QWidget:
    def mark(combining: str) -> None:
        text = field.text()
        if len(marked := normalize("NFC", text[-1:] + combining)) == 1 and text:
            field.setText(text[:-1] + marked)

    def lay_out() -> None:
        keys = (Button(key, partial(field.insert, key), size=19) for key in _LAYOUTS[script.value])
        letters.hold(grid(keys, 11, gap=4))

    letters = Slot()
    script = Choice(
        {name: name for name in _LAYOUTS}, "かな" if language() == "ja" else "ABC", lay_out
    )
    marks = [
        Button(key, partial(mark, combining), size=19) for key, combining in _SOUND_MARKS.items()
    ]
    lay_out()
    return box(
        column(letters, None, row(script, None, *marks, Button("←", field.backspace, size=19)))
    )
