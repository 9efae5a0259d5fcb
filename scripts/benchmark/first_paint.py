"""Open a window, say so once it is painted, and leave when stdin closes.

With `empty` it is the baseline. It imports nothing that either would not import anyway.
"""

import os
import sys

from PySide6.QtWidgets import QApplication, QMainWindow


def leave_once_painted() -> int:
    [window] = [each for each in QApplication.topLevelWidgets() if each.isVisible()]
    while not window.windowHandle().isExposed():
        QApplication.processEvents()
    QApplication.processEvents()
    screen = getattr(window, "current", window)
    print(type(screen).__name__, flush=True)
    sys.stdin.read()
    os._exit(0)


if __name__ == "__main__":
    if sys.argv[1] == "empty":
        import sqlmodel  # noqa: F401

        app, empty = QApplication([]), QMainWindow()
        empty.resize(1366, 768)
        empty.showMaximized()
        leave_once_painted()
    else:
        from ui.cli import main

        QApplication.exec = staticmethod(leave_once_painted)  # type: ignore[method-assign]
        main([])
