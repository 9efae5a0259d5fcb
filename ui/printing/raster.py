"""A PDF's pages as pictures, for the preview and for printers alike."""

from collections.abc import Iterator

from PySide6.QtCore import QBuffer, QByteArray, QSizeF, Qt
from PySide6.QtGui import QImage, QPainter

POINTS_AN_INCH = 72


def pages(pdf: bytes, dots_an_inch: float) -> Iterator[tuple[QImage, QSizeF]]:
    """Each page on white, with its size in points."""
    from PySide6.QtPdf import QPdfDocument

    source = QBuffer()
    source.setData(QByteArray(pdf))
    source.open(QBuffer.OpenModeFlag.ReadOnly)
    document = QPdfDocument()
    document.load(source)
    for number in range(document.pageCount()):
        size = document.pagePointSize(number)
        drawn = document.render(number, (size * dots_an_inch / POINTS_AN_INCH).toSize())
        page = QImage(drawn.size(), QImage.Format.Format_RGB32)
        page.fill(Qt.GlobalColor.white)
        with QPainter(page) as painter:
            painter.drawImage(0, 0, drawn)
        yield page, size
    document.close()
