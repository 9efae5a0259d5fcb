"""Tables and progress for people at a terminal."""

import sys
from collections.abc import Sequence
from unicodedata import east_asian_width


def print_table(rows: Sequence[Sequence[str]], left: int = 1) -> None:
    """The first `left` columns are text, and the rest are figures."""
    widths = [max(map(_width, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        pads = [" " * (width - _width(cell)) for cell, width in zip(row, widths, strict=True)]
        cells = (
            c + p if n < left else p + c for n, (c, p) in enumerate(zip(row, pads, strict=True))
        )
        print(printable("  ".join(cells).rstrip()))


def printable(text: str) -> str:
    """A name from a file must not be able to drive the terminal."""
    return "".join(" " if c < " " or "\x7f" <= c <= "\x9f" else c for c in text)


def show_progress(done: int, total: int) -> None:
    if sys.stderr.isatty() and total and (done == total or done % -(-total // 200) == 0):
        bar = "#" * (30 * done // total)
        print(f"\r[{bar:30}] {done:,}/{total:,}", end="\n" * (done == total), file=sys.stderr)


def _width(text: str) -> int:
    return sum(2 if east_asian_width(character) in "WF" else 1 for character in text)
