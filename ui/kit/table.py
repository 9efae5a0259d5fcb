"""Rows to read and to press."""

from collections.abc import Callable, Sequence
from typing import Any

from PySide6.QtCore import (
    QAbstractTableModel,
    QEvent,
    QModelIndex,
    QPersistentModelIndex,
    QRectF,
    QSignalBlocker,
    Qt,
)
from PySide6.QtGui import QColor, QFont, QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QAbstractItemView, QTableView

from parlor.tabular import Cell, Figure, Section, WithTiles, fitted
from parlor.text.figures import listed
from ui.kit import theme
from ui.kit.button import ENTER_KEYS, write
from ui.kit.presses import presses
from ui.kit.touch import viewport_for_fingers

_Index = QModelIndex | QPersistentModelIndex
_Role = Qt.ItemDataRole
_ROWS_MEASURED = 40
# The height and the least width of a hand under a row's words.
_HAND_HEIGHT, _HAND_WIDTH = 42, 430


class Link(str):
    """Words in a row that say what pressing it does."""


class _Model(QAbstractTableModel):
    def __init__(self) -> None:
        super().__init__()
        self.section = Section("", [], [])
        self.right: list[bool] = []

    def rowCount(self, _parent: _Index | None = None) -> int:
        return len(self.section.rows)

    def columnCount(self, _parent: _Index | None = None) -> int:
        return len(self.section.columns)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = 0) -> Any:
        if orientation == Qt.Orientation.Vertical:
            return None
        if role == _Role.TextAlignmentRole:
            return self._alignment(section)
        return self.section.columns[section] if role == _Role.DisplayRole else None

    def data(self, index: _Index, role: int = 0) -> Any:
        cell = self.section.rows[index.row()][index.column()]
        if role == _Role.DisplayRole:
            return str(cell)
        if role == _Role.TextAlignmentRole:
            is_above = isinstance(cell, WithTiles)
            return Qt.AlignmentFlag.AlignTop if is_above else self._alignment(index.column())
        if role == _Role.FontRole and isinstance(cell, Link):
            font = QFont()
            font.setUnderline(True)
            return font
        if role == _Role.ForegroundRole and isinstance(cell, Link):
            return QColor(theme.BLUE)
        if role == _Role.FontRole and self.section.has_total:
            font = QFont()  # What it leaves unset is the table's own.
            font.setBold(index.row() == len(self.section.rows) - 1)
            return font
        if role == _Role.ForegroundRole and isinstance(cell, Figure):
            return QColor(theme.RED if cell.value < 0 else theme.BLUE if cell.behind else theme.INK)
        return None

    def _alignment(self, column: int) -> Qt.AlignmentFlag:
        side = Qt.AlignmentFlag.AlignRight if self.right[column] else Qt.AlignmentFlag.AlignLeft
        return side | Qt.AlignmentFlag.AlignVCenter


class Table(QTableView):
    """`pressed` gets the row and column of a tap, or of Enter. `empty` shows with no rows."""

    def __init__(
        self,
        pressed: Callable[[int, int], object] | None = None,
        empty: str = "",
        *,
        by_cell: bool = False,
        scrolls_sideways: bool = False,
    ) -> None:
        super().__init__()
        self._pressed, self.empty = pressed, empty
        self._model = _Model()
        self._natural: list[int] = []
        self._touched = QPersistentModelIndex()
        self.setViewport(viewport_for_fingers())
        self.setModel(self._model)
        self.setShowGrid(False)
        self.setWordWrap(False)
        self.setTabKeyNavigation(False)
        self.setSelectionMode(QAbstractItemView.SelectionMode.SingleSelection)
        behaviours = QAbstractItemView.SelectionBehavior
        self.setSelectionBehavior(behaviours.SelectItems if by_cell else behaviours.SelectRows)
        self.setVerticalScrollMode(QAbstractItemView.ScrollMode.ScrollPerPixel)
        self.setHorizontalScrollMode(QAbstractItemView.ScrollMode.ScrollPerPixel)
        self._scrolls_sideways = scrolls_sideways
        if not scrolls_sideways:
            self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.verticalHeader().hide()
        self.verticalHeader().setDefaultSectionSize(theme.TOUCH)
        self.horizontalHeader().setSectionsClickable(False)

    @property
    def rows(self) -> Sequence[Sequence[Cell]]:
        return self._model.section.rows

    def show_rows(self, columns: Sequence[str], rows: Sequence[Sequence[Cell]]) -> None:
        self.show_section(Section("", columns, rows))

    def show_section(self, section: Section) -> None:
        if section == self._model.section:
            return
        self._model.beginResetModel()
        self._model.section, self._model.right = section, section.holds_figures
        self._model.endResetModel()
        self.setAccessibleName(section.title or listed(filter(None, section.columns)))
        self.setAccessibleDescription("" if section.rows else self.empty)
        self.horizontalHeader().setVisible(any(section.columns))
        rows = self.verticalHeader()
        with QSignalBlocker(rows):
            for index, _ in self._hands():
                self.setRowHeight(index.row(), rows.defaultSectionSize() + 28)
        self._measure_columns()

    def at_full_height(self) -> "Table":
        """For a page that scrolls as a whole."""
        header = self.horizontalHeader().sizeHint().height()
        rows = self.verticalHeader()
        self.setFixedHeight(header + max(rows.length(), rows.defaultSectionSize()) + 4)
        return self

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit_columns()

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.FontChange:
            self._measure_columns()

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if not self.rows:
            area, centre = self.viewport(), Qt.AlignmentFlag.AlignCenter
            write(QPainter(area), area.rect(), self.empty, 14, theme.MUTED, centre, shrink=True)
        for index, cell in self._hands():
            from ui.kit.tiles import paint_tiles

            place = QRectF(self.visualRect(index)).adjusted(10, 0, -4, -4)
            place.setTop(place.bottom() - _HAND_HEIGHT)
            paint_tiles(QPainter(self.viewport()), place, cell.groups)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        # A row is chosen only as the finger lifts, so that a drag leaves the choice as it was.
        is_left = event.button() == Qt.MouseButton.LeftButton
        meant = is_left and presses.accepts(event.globalPosition().toPoint())
        under = self.indexAt(event.position().toPoint())
        self._touched = QPersistentModelIndex(under if meant else QModelIndex())

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.mousePressEvent(event)

    def mouseMoveEvent(self, _event: QMouseEvent) -> None:
        """Qt would drag the selection along."""

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        touched, self._touched = self._touched, QPersistentModelIndex()
        if touched.isValid() and presses.is_at(event.globalPosition().toPoint()):
            self.setCurrentIndex(touched)
            self._press(touched)

    def inputMethodQuery(self, query: Qt.InputMethodQuery) -> Any:
        # An input method that was left on would take the shortcuts.
        return False if query == Qt.InputMethodQuery.ImEnabled else super().inputMethodQuery(query)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (*ENTER_KEYS, Qt.Key.Key_Space) and self._pressed and self.rows:
            if not event.isAutoRepeat() and presses.accepts(None):
                self._press(self.currentIndex())
        elif event.text() or event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            event.ignore()
        else:
            super().keyPressEvent(event)

    def _press(self, index: _Index) -> None:
        if self._pressed:
            self._pressed(max(index.row(), 0), max(index.column(), 0))

    def _hands(self) -> list[tuple[QModelIndex, WithTiles]]:
        """A hand is in the last column, where it has the rest of the row."""
        return [
            (self._model.index(line, len(cells) - 1), cells[-1])
            for line, cells in enumerate(self.rows)
            if isinstance(cells[-1], WithTiles)
        ]

    def _measure_columns(self) -> None:
        section, measure = self._model.section, self.fontMetrics().horizontalAdvance
        lines = [section.columns, *section.rows[:_ROWS_MEASURED], *section.rows[-1:]]
        self._natural = [
            max(measure(str(cell)) for cell in cells) + 28 for cells in zip(*lines, strict=True)
        ]
        if self._hands():
            self._natural[-1] = max(self._natural[-1], _HAND_WIDTH)
        self._fit_columns()

    def _fit_columns(self) -> None:
        room = max(self.viewport().width(), sum(self._natural) if self._scrolls_sideways else 0)
        # Told of a new width, Qt would lay the table out on a timer, and paint it a second time.
        with QSignalBlocker(self.horizontalHeader()):
            for column, width in enumerate(fitted(self._natural, room)):
                self.setColumnWidth(column, int(width))
        self.doItemsLayout()
