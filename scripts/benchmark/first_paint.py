"""Open a window, say so once it is painted, and leave when stdin closes.

With `empty` it is the baseline. It imports nothing that either would not import anyway.
"""

import os
import sys


def leave_once_painted() -> None:
    from PySide6.QtWidgets import QApplication

    [window] = [each for each in QApplication.topLevelWidgets() if each.isVisible()]
    while not window.windowHandle().isExposed():
        QApplication.processEvents()
    QApplication.processEvents()
    screen = getattr(window, "current", window)
    print(type(screen).__name__, flush=True)
    sys.stdin.read()
    os._exit(0)


def open_an_empty_window() -> None:
    from PySide6.QtWidgets import QApplication, QMainWindow

    import sqlmodel  # noqa: F401  # isort: skip

    _app, empty = QApplication([]), QMainWindow()
    empty.resize(1366, 768)
    empty.showMaximized()
    leave_once_painted()


def open_parlor() -> None:
    import ui.__main__  # noqa: F401  # The packages start there.
    from ui.cli import launch, main

    run = launch._run
    launch._run = lambda folder, title: run(folder, title, leave_once_painted)  # type: ignore[assignment,misc]
    main([])


if __name__ == "__main__":
    open_an_empty_window() if sys.argv[1] == "empty" else open_parlor()
