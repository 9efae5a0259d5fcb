"""A member of staff, who sees only what is on the screen and counts their presses."""

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLabel, QLineEdit

from ui.kit.button import Button
from ui.kit.table import Table


class Robot:
    def __init__(self, window):
        self.window = window
        self.presses = 0

    def settle(self):
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
        QApplication.processEvents()

    def visible(self, kind, within=None):
        self.settle()
        return [each for each in (within or self.window.top).findChildren(kind) if each.isVisible()]

    def buttons(self, within=None):
        return [button for button in self.visible(Button, within) if button.isEnabled()]

    def offers(self, title):
        return any(button.title == title for button in self.buttons())

    def button(self, title, within=None, nth=0):
        found = [b for b in self.buttons(within) if b.title.lstrip("✓□ ") == title]
        assert found, f"no button {title!r} among {[b.title for b in self.buttons(within)]}"
        return found[nth]

    def press(self, *titles, within=None, nth=0):
        for title in titles:
            self.tap(self.button(title, within, nth))

    def tap(self, widget, at=None):
        QTest.mouseClick(widget, Qt.MouseButton.LeftButton, pos=at or widget.rect().center())
        self.presses += 1
        self.settle()

    def keys(self, *names):
        for name in names:
            combination = QKeySequence("Return" if name == "Enter" else name)[0]
            QTest.keyClick(self.focus, combination.key(), combination.keyboardModifiers())
            self.presses += 1
            self.settle()

    def type(self, *texts):
        """Each text, and Enter after it."""
        for text in map(str, texts):
            if text.isascii():
                QTest.keyClicks(self.focus, text)
            else:
                self.focus.insert(text)
            self.keys("Enter")

    def fill(self, label, text):
        [field] = [each for each in self.visible(QLineEdit) if each.accessibleName() == label]
        field.setFocus()
        field.selectAll()
        field.insert(str(text))
        self.settle()

    def seat(self, name, *titles):
        """Press buttons on one player's card."""
        for title in titles:
            cards = self.window.current.entry.seats.cards
            [card] = [card for card in cards if card.isVisible() and card.name.text() == name]
            self.press(title, within=card)

    def row(self, text, column=0):
        """Press the first row of any table that has this text."""
        for table in self.visible(Table):
            for line, cells in enumerate(table.rows):
                if any(text in str(cell) for cell in cells):
                    index = table.model().index(line, column)
                    table.scrollTo(index)
                    self.tap(table.viewport(), table.visualRect(index).center())
                    return
        raise AssertionError(f"no row with {text!r} in {self.reads()}")

    def reads(self):
        """Everything that is written on the top layer."""
        words = [label.text() for label in self.visible(QLabel)]
        words += [f"{button.title} {button.note}" for button in self.visible(Button)]
        words += [" ".join(map(str, row)) for table in self.visible(Table) for row in table.rows]
        return "\n".join([*words, self.window.toast.text() * self.window.toast.isVisible()])

    @property
    def focus(self):
        self.settle()
        return QApplication.focusWidget() or self.window
