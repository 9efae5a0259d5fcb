"""Rows, columns and grids. In a row or column None is spare room, and a pair is (part, stretch)."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import TypeVar, cast

from PySide6.QtCore import QEvent, Qt
from PySide6.QtWidgets import (
    QApplication,
    QBoxLayout,
    QFrame,
    QGridLayout,
    QHBoxLayout,
    QLayout,
    QScrollArea,
    QVBoxLayout,
    QWidget,
)

from ui.kit.button import Button
from ui.kit.touch import viewport_for_fingers
from ui.kit.zoom import zoom_as_its_parents

Part = QWidget | QLayout | tuple[QWidget | QLayout, int] | None
B = TypeVar("B", bound=QBoxLayout)

_LEVELS_OF_LAYOUT = 14


def row(*parts: Part, gap: int = 8) -> QHBoxLayout:
    return _filled(QHBoxLayout(), parts, gap)


def column(*parts: Part, gap: int = 8) -> QVBoxLayout:
    return _filled(QVBoxLayout(), parts, gap)


def grid(widgets: Iterable[QWidget], columns: int, gap: int = 6) -> QGridLayout:
    layout = QGridLayout()
    layout.setContentsMargins(0, 0, 0, 0)
    layout.setSpacing(gap)
    for index in range(columns):
        layout.setColumnStretch(index, 1)
    for index, widget in enumerate(widgets):
        layout.addWidget(widget, *divmod(index, columns))
    return layout


def box(layout: QLayout, style: str = "", margin: int = 0, width: int | None = None) -> QFrame:
    frame = QFrame()
    frame.setObjectName(style)
    layout.setContentsMargins(margin, margin, margin, margin)
    frame.setLayout(layout)
    if width:
        frame.setFixedWidth(width)
    return frame


def card(layout: QLayout, margin: int = 12) -> QFrame:
    return box(layout, "card", margin)


def scrolling(content: QWidget) -> QScrollArea:
    area = QScrollArea()
    area.setWidgetResizable(True)
    area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    area.setViewport(viewport_for_fingers())
    area.setWidget(content)
    return area


class Slot(QWidget):
    """A place whose contents are made again when the data changes, keeping the keyboard's place."""

    def __init__(self) -> None:
        super().__init__()
        self._content: QWidget | None = None
        self._layout = column()
        self.setLayout(self._layout)

    def hold(self, layout: QLayout) -> None:
        focused, place = QApplication.focusWidget(), None
        if self._content:
            buttons = self._content.findChildren(Button)
            place = (
                buttons.index(focused)
                if isinstance(focused, Button) and focused in buttons
                else None
            )
            discard(self._content)
        self._content = box(layout)
        self._layout.addWidget(self._content)
        zoom_as_its_parents(self._content)
        self._content.show()
        if place is not None and (buttons := self._content.findChildren(Button)):
            buttons[min(place, len(buttons) - 1)].setFocus()


@contextmanager
def laid_out_once(widget: QWidget) -> Iterator[None]:
    """Round many changes inside it. Qt would lay out every parent for each part that is shown."""
    waiting, parent = [], cast(QWidget | None, widget)
    while parent:
        if (layout := parent.layout()) and layout.isEnabled():
            layout.setEnabled(False)
            waiting.append((parent, layout))
        parent = parent.parentWidget()
    try:
        yield
    finally:
        for parent, layout in waiting:
            layout.setEnabled(True)
            QApplication.postEvent(parent, QEvent(QEvent.Type.LayoutRequest))


def paint_only_once() -> None:
    """Each level of layout takes Qt a pass, and it would paint the window between the passes."""
    for _ in range(_LEVELS_OF_LAYOUT):
        QApplication.sendPostedEvents(None, QEvent.Type.LayoutRequest)
    QApplication.sendPostedEvents(None, QEvent.Type.UpdateLater)


def discard(widget: QWidget) -> None:
    # Later, because the press that is being handled may be one of its own buttons'.
    widget.hide()
    widget.deleteLater()


def _filled(layout: B, parts: Sequence[Part], gap: int) -> B:
    layout.setContentsMargins(0, 0, 0, 0)
    layout.setSpacing(gap)
    for entry in parts:
        part, stretch = entry if isinstance(entry, tuple) else (entry, 0)
        if part is None:
            layout.addStretch(1)
        elif isinstance(part, QLayout):
            layout.addLayout(part, stretch)
        else:
            layout.addWidget(part, stretch)
    return layout
