"""Scrolling with a finger."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QAbstractButton, QScroller, QScrollerProperties, QWidget

_Metric = QScrollerProperties.ScrollMetric


def viewport_for_fingers() -> QWidget:
    """Asking for Qt's own viewport would make PySide load every widget class, at start-up."""
    scroll_by_finger(viewport := QWidget())
    return viewport


def scroll_by_finger(viewport: QWidget) -> None:
    # Qt's touch gesture would leave the press under the finger standing. Besides, many touch
    # panels for counters present themselves as a mouse.
    QScroller.grabGesture(viewport, QScroller.ScrollerGestureType.LeftMouseButtonGesture)
    # Each grab has a new number, for which PySide makes an enum class and would keep it for good.
    getattr(Qt.GestureType, "_sbk_missing_", {}).clear()
    scroller = QScroller.scroller(viewport)
    properties = scroller.scrollerProperties()
    # A button goes down as it is touched, and a touch that stops a gliding list presses nothing.
    properties.setScrollMetric(_Metric.MousePressEventDelay, 0.0)
    properties.setScrollMetric(_Metric.MaximumClickThroughVelocity, 0.0)
    scroller.setScrollerProperties(properties)
    scroller.stateChanged.connect(_let_go)


def _let_go(state: QScroller.State) -> None:
    """The scroller keeps the rest of a drag to itself, so no button would hear the release."""
    if state == QScroller.State.Dragging:
        for scroller in QScroller.activeScrollers():
            for button in scroller.target().findChildren(QAbstractButton):
                button.setDown(False)
