"""Colours and type."""

from functools import cache

from PySide6.QtCore import QSize
from PySide6.QtGui import QColor, QFont, QFontDatabase, QPalette
from PySide6.QtWidgets import QApplication

from reports.font_files import font_file

# Naming the style as Qt starts is quicker than changing it afterwards.
QT_ARGUMENTS = ["parlor", "-style", "fusion"]
TOUCH = 44
# Every screen fits in this. A 1366×768 display has that height left under Windows.
ROOM = QSize(1200, 696)

INK = "#1c2522"
MUTED = "#5c6964"
FAINT = "#9aa5a0"
LINE = "#d3d9d5"
PAPER = "#f2f1ec"
WHITE = "#ffffff"
FELT = "#14584a"
DEEP = "#0d3a31"
TINT = "#dfeee8"
GOLD = "#f0b73f"
AMBER = "#8a5a00"
CREAM = "#fdf1d3"
RED = "#b3312a"
BLUSH = "#fbe6e3"
BLUE = "#1f5fa8"
SERIES = (FELT, "#c9791b", BLUE, "#9a3f8f")

_FAMILY = "Noto Sans JP"

_STYLE = f"""
#header {{ background: {DEEP}; }}
#card, #sheet {{ background: {WHITE}; border: 1px solid {LINE}; border-radius: 10px; }}
#sheet {{ background: {PAPER}; }}
#notice {{ background: {CREAM}; border-radius: 8px; }}
#problem {{ background: {BLUSH}; border-radius: 8px; padding: 8px 12px; }}
#toast {{ background: {INK}; border-radius: 8px; padding: 12px 20px; }}
QLineEdit {{
    background: {WHITE}; border: 1px solid {FAINT}; border-radius: 7px; padding: 0 10px;
    selection-background-color: {FELT};
}}
QLineEdit:focus {{ border: 2px solid {BLUE}; padding: 0 9px; }}
QScrollArea {{ border: none; }}
QTableView {{ background: {WHITE}; border: 1px solid {LINE}; border-radius: 6px; outline: none; }}
QTableView:focus {{ border-color: {BLUE}; }}
QTableView::item {{ padding: 0 8px; border-bottom: 1px solid {PAPER}; }}
QTableView::item:selected {{ background: {TINT}; color: {INK}; }}
QTableView::item:focus {{ border-bottom: 2px solid {BLUE}; }}
QHeaderView::section {{
    background: {WHITE}; color: {MUTED}; border: none; border-bottom: 1px solid {LINE};
    padding: 5px 10px; font-size: 13px;
}}
QScrollBar {{ background: transparent; width: 14px; height: 14px; }}
QScrollBar::handle {{
    background: {FAINT}; border-radius: 4px; margin: 3px; min-height: 44px; min-width: 8px;
}}
QScrollBar::add-line, QScrollBar::sub-line {{ width: 0; height: 0; }}
QScrollBar::add-page, QScrollBar::sub-page {{ background: none; }}
QProgressBar {{ background: {LINE}; border: none; border-radius: 6px; max-height: 12px; }}
QProgressBar::chunk {{ background: {FELT}; border-radius: 6px; }}
"""


@cache
def font(pixels: int = 15, bold: bool = False) -> QFont:
    face = QFont(_FAMILY)
    face.setPixelSize(pixels)
    face.setBold(bold)
    return face


def apply_theme(app: QApplication) -> None:
    for bold in (False, True):
        QFontDatabase.addApplicationFont(str(font_file(bold)))
    app.setFont(font())
    palette = QPalette(QColor(WHITE), QColor(PAPER))
    for role, colour in (
        (QPalette.ColorRole.WindowText, INK),
        (QPalette.ColorRole.Text, INK),
        (QPalette.ColorRole.ButtonText, INK),
        (QPalette.ColorRole.Base, WHITE),
        (QPalette.ColorRole.Highlight, FELT),
        (QPalette.ColorRole.PlaceholderText, MUTED),
    ):
        palette.setColor(role, QColor(colour))
    app.setPalette(palette)
    app.setStyleSheet(_STYLE)
