"""Starting the Qt app."""

import sys
from argparse import Namespace
from datetime import UTC, datetime
from pathlib import Path
from tempfile import TemporaryDirectory

from PySide6.QtCore import QLibraryInfo, QTranslator
from PySide6.QtWidgets import QApplication, QMessageBox

from parlor.counter.desk import Counter
from parlor.counter.station import data_folder
from parlor.refusal import Refusal
from parlor.text import language, t
from ui.kit.theme import apply_theme
from ui.window import MainWindow


def open_window(_args: Namespace) -> int:
    return _run(data_folder(), "Parlor")


def open_demo(_args: Namespace) -> int:
    from parlor.sample.fill import fill_for_demo

    with TemporaryDirectory(prefix="parlor-demo-", ignore_cleanup_errors=True) as folder:
        fill_for_demo(Path(folder), datetime.now(UTC))
        return _run(Path(folder), t("header.demo"))


def _run(folder: Path, title: str) -> int:
    app = QApplication(sys.argv[:1])
    app.setApplicationName("Parlor")
    apply_theme(app)
    qt_words = QTranslator(app)
    if qt_words.load(
        f"qtbase_{language()}", QLibraryInfo.path(QLibraryInfo.LibraryPath.TranslationsPath)
    ):
        app.installTranslator(qt_words)
    try:
        counter = Counter(folder)
    except Refusal as refusal:
        QMessageBox.critical(None, "Parlor", str(refusal))
        raise
    with counter:
        window = MainWindow(counter, title)
        window.showMaximized()
        return app.exec()
