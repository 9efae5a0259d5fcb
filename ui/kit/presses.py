"""Keeps the second half of a double press from firing whatever has appeared under it."""

from time import monotonic

from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QApplication

_SAME_SPOT = 30


class _Presses:
    """A press is at a point on the screen, or at None for Enter and Space."""

    def __init__(self) -> None:
        self._latest: QPoint | None = None
        self._acted_at: float | None = None

    def accepts(self, where: QPoint | None) -> bool:
        if self._acted_at is not None and self._is_same(where):
            since = (monotonic() - self._acted_at) * 1000
            if since < QApplication.doubleClickInterval():
                return False
        self._latest, self._acted_at = where, None
        return True

    def forget(self) -> None:
        """Another key was pressed, so the next Enter is meant."""
        self._latest, self._acted_at = QPoint(-999, -999), None

    def acted(self) -> None:
        """The latest press recorded something, or changed what is on the screen."""
        self._acted_at = monotonic()

    def _is_same(self, where: QPoint | None) -> bool:
        if where is None or self._latest is None:
            return where is self._latest
        return (where - self._latest).manhattanLength() <= _SAME_SPOT


presses = _Presses()
