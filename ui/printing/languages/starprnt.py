"""StarPRNT, which Star's mC-Print and TSP100IV speak as they come out of the box."""

import re
import struct
from collections.abc import Iterator, Sequence

from PIL.Image import Image
from PIL.ImageOps import invert

from ui.printing.languages.language import PRINTED, WELL, Language, bands_of

_INITIALISE, _OPEN_DRAWER, _FEED_AND_CUT = b"\x1b@", b"\x07", b"\x1bd\x03"
_RASTER = struct.Struct("<4s2Hx")  # ESC GS S 1, bytes across, dots down, black
_DOTS_IN_A_BAND = 256
# ESC ACK begins the commands that are obeyed on arrival, one of which resets the printer.
_REAL_TIME_COMMAND = re.compile(rb"\x1b(?=\x06)")
# The print-end counter echoes its question. A status begins with its length, which is 7 to 15.
_ANSWER = re.compile(
    rb"\x1b\x1d\x03\x01.{4}|(?P<status>[\x0f\x21\x23\x25\x27\x29\x2b\x2d\x2f].{6})", re.DOTALL
)
# A byte of the status, and its bits.
_FAULTS = {
    (2, 0x20): "print.cover-open",
    (5, 0x08): "print.out-of-paper",
    (3, 0x2C): "print.printer-fault",
    (4, 0x0A): "print.printer-fault",
}


class StarPrnt(Language):
    ask_status = b"\x1b\x06\x01"  # ESC ACK SOH
    say_when_printed = b"\x1b\x1d\x03\x01\x00\x00"  # ESC GS ETX 1
    open_drawer_now = b""

    def job(self, pages: Sequence[Image], open_drawer: bool) -> bytes:
        bands = b"".join(map(_raster, bands_of(pages, _DOTS_IN_A_BAND)))
        return _INITIALISE + _OPEN_DRAWER * open_drawer + bands + _FEED_AND_CUT * bool(pages)

    def news_in(self, answers: bytes) -> Iterator[str]:
        for answer in _ANSWER.finditer(answers):
            if status := answer["status"]:
                faults = (fault for (byte, bits), fault in _FAULTS.items() if status[byte] & bits)
                yield next(faults, WELL)
            else:
                yield PRINTED


def _raster(band: Image) -> bytes:
    dots = _REAL_TIME_COMMAND.sub(b"\x1f", invert(band).tobytes())
    return _RASTER.pack(b"\x1b\x1dS\x01", len(dots) // band.height, band.height) + dots
