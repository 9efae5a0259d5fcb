"""The system's own file dialogs."""

import re
from pathlib import Path

from PySide6.QtCore import QStandardPaths
from PySide6.QtWidgets import QFileDialog, QWidget


def ask_where_to_save(parent: QWidget, name: str, ending: str) -> Path | None:
    suggested = _documents() / (re.sub(r'[\\/:*?"<>|]', "-", name) + ending)
    chosen, _ = QFileDialog.getSaveFileName(parent, "", str(suggested), f"*{ending}")
    return Path(chosen if chosen.lower().endswith(ending) else chosen + ending) if chosen else None


def ask_what_to_open(parent: QWidget, *endings: str) -> Path | None:
    patterns = " ".join(f"*{ending}" for ending in endings)
    chosen, _ = QFileDialog.getOpenFileName(
        parent, "", str(_documents()), f"{patterns} ({patterns})"
    )
    return Path(chosen) if chosen else None


def ask_for_a_folder(parent: QWidget) -> Path | None:
    chosen = QFileDialog.getExistingDirectory(parent)
    return Path(chosen) if chosen else None


def _documents() -> Path:
    return Path(QStandardPaths.writableLocation(QStandardPaths.StandardLocation.DocumentsLocation))
