"""ESC/POS, the language of Epson's printers and of most others."""

import re
import struct
from collections.abc import Iterator, Sequence

# Not its printers, which load barcodes and every maker's profiles: 7 MB that would go unused.
from escpos.constants import CD_KICK_2, HW_INIT, PAPER_FULL_CUT
from escpos.image import EscposImage
from PIL.Image import Image

from ui.printing.languages.language import PRINTED, WELL, Language, bands_of

_FEED_AND_CUT = b"\x1bd\x06" + PAPER_FULL_CUT
_RASTER = struct.Struct("<4s2H")  # GS v 0 at full density, bytes across, dots down
_DOTS_IN_A_BAND = 960
_FAULTS = {0x04: "print.cover-open", 0x20: "print.out-of-paper", 0x40: "print.printer-fault"}
# A printer obeys DLE EOT, DLE ENQ and DLE DC4 even in the middle of a picture, and the last can
# open the drawer. One more black dot spoils them.
_REAL_TIME_COMMAND = re.compile(rb"\x10(?=[\x04\x05\x14])")


class EscPos(Language):
    ask_status = b"\x10\x04\x02"  # DLE EOT 2
    say_when_printed = b"\x1dr\x01"  # GS r 1
    open_drawer_now = b"\x10\x14\x01\x00\x01"  # DLE DC4 1

    def job(self, pages: Sequence[Image], open_drawer: bool) -> bytes:
        bands = b"".join(map(_raster, bands_of(pages, _DOTS_IN_A_BAND)))
        commands = HW_INIT + CD_KICK_2 * open_drawer + bands + _FEED_AND_CUT * bool(pages)
        return _REAL_TIME_COMMAND.sub(b"\x18", commands)

    def news_in(self, answers: bytes) -> Iterator[str]:
        """The two kinds of answer differ in their fixed bits: 0xx1xx10, and 0xx0xxxx."""
        for answer in answers:
            if answer & 0b1001_0011 == 0b0001_0010:
                yield next((fault for bit, fault in _FAULTS.items() if answer & bit), WELL)
            elif answer & 0b1001_0000 == 0:
                yield PRINTED


def _raster(band: Image) -> bytes:
    dots = EscposImage(band)
    header = _RASTER.pack(b"\x1dv0\x00", dots.width_bytes, dots.height)
    return header + bytes(dots.to_raster_format())
