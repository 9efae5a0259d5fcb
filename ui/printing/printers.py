"""Sending a PDF to a printer. These block, and so run on the spooler's threads.

`starting` is called at the last moment at which nothing can have been printed.
"""

import sys
from collections.abc import Callable
from typing import Any

from PySide6.QtCore import QMarginsF, QRectF
from PySide6.QtGui import QImage, QPageSize, QPainter
from PySide6.QtPrintSupport import QPrinter, QPrinterInfo

from parlor.counter.station import Printer
from parlor.refusal import Refusal
from ui.printing.raster import pages

_THERMAL_DOTS_AN_INCH = 203.2
_THERMAL_WIDTH = {"58mm": 384, "80mm": 576}
_OFFICE_DOTS_AN_INCH = 300
_SECONDS_TO_WAIT = 10
_DRAWER_PIN = 2


def send(
    printer: Printer, pdf: bytes | None, open_drawer: bool, starting: Callable[[], None]
) -> None:
    if printer.connection != "system":
        _send_escpos(printer, pdf, open_drawer, starting)
    elif pdf:
        paint_pages(system_printer(printer.address), pdf, starting)


def system_printer(name: str) -> QPrinter:
    found = QPrinterInfo.printerInfo(name) if name else QPrinterInfo.defaultPrinter()
    if found.isNull():
        raise Refusal("print.not-found" if name else "print.no-printer", name=name)
    return QPrinter(found, QPrinter.PrinterMode.HighResolution)


def paint_pages(device: QPrinter, pdf: bytes, starting: Callable[[], None]) -> None:
    painter = QPainter()
    for image, size in pages(pdf, _OFFICE_DOTS_AN_INCH):
        if painter.isActive():
            device.newPage()
        else:
            device.setFullPage(True)
            device.setPageSize(QPageSize(size, QPageSize.Unit.Point))
            device.setPageMargins(QMarginsF())
            if not painter.begin(device):
                raise Refusal("print.unreachable")
            starting()
        # A roll's driver may insist on its own page, so the picture is fitted to the width.
        width = min(device.width(), size.width() * device.resolution() / 72)
        painter.drawImage(QRectF(0, 0, width, width * size.height() / size.width()), image)
    if not painter.end() or device.printerState() == QPrinter.PrinterState.Error:
        raise Refusal("print.interrupted")


def _send_escpos(
    printer: Printer, pdf: bytes | None, open_drawer: bool, starting: Callable[[], None]
) -> None:
    from escpos.exceptions import Error as EscposError

    commands, device = _commands(printer, pdf, open_drawer), _device(printer)
    try:
        device.open()
    except (EscposError, OSError, RuntimeError, UnicodeError) as error:
        raise Refusal("print.unreachable") from error
    starting()
    try:
        device._raw(commands)
        device.close()
    except (EscposError, OSError) as error:
        raise Refusal("print.interrupted") from error


def _device(printer: Printer) -> Any:
    from escpos import printer as escpos

    if printer.connection == "escpos-network":
        return escpos.Network(printer.address, printer.port, timeout=_SECONDS_TO_WAIT)
    return (
        escpos.Win32Raw(printer.address)
        if sys.platform == "win32"
        else escpos.File(printer.address)
    )


def _commands(printer: Printer, pdf: bytes | None, open_drawer: bool) -> bytes:
    """Pages go as rasters, because few printers have the kanji that names need."""
    from escpos.printer import Dummy
    from PIL import Image

    commands = Dummy()
    commands.hw("INIT")
    if open_drawer:
        commands.cashdraw(_DRAWER_PIN)
    if pdf:
        dots = _THERMAL_WIDTH.get(printer.paper, _THERMAL_WIDTH["80mm"])
        # The profile only tells python-escpos how wide a picture may be.
        commands.profile.profile_data["media"] = {"width": {"pixels": dots}}
        for image, _ in pages(pdf, _THERMAL_DOTS_AN_INCH):
            grey = image.copy((image.width() - dots) // 2, 0, dots, image.height()).convertToFormat(
                QImage.Format.Format_Grayscale8
            )
            picture = Image.frombytes("L", (dots, grey.height()), bytes(grey.constBits()))
            commands.image(picture.point(lambda shade: 255 * (shade > 160)))
        commands.cut()
    return bytes(commands.output)
