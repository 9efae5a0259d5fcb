from PySide6.QtCore import Qt
from PySide6.QtGui import QPixmap
from PySide6.QtWidgets import QLabel, QWidget

from ui.kit.layout import Slot, column, scrolling
from ui.printing.raster import pages

_DOTS_AN_INCH = 104


class PdfView(QWidget):
    """The very pages that the printer will get."""

    def __init__(self) -> None:
        super().__init__()
        self.pdf = b""
        self._pages = Slot()
        area = scrolling(self._pages)
        area.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setLayout(column(area))

    def show_pdf(self, pdf: bytes) -> None:
        self.pdf, ratio, sheets = pdf, self.devicePixelRatioF(), []
        for image, _ in pages(pdf, _DOTS_AN_INCH * ratio):
            image.setDevicePixelRatio(ratio)
            sheet = QLabel()
            sheet.setPixmap(QPixmap.fromImage(image))
            sheet.setAlignment(Qt.AlignmentFlag.AlignHCenter)
            sheets.append(sheet)
        self._pages.hold(column(*sheets, None))
