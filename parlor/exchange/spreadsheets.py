"""Finding the table in a CSV or xlsx file, whatever stands above, between and below its rows."""

import csv
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from io import TextIOWrapper
from itertools import chain, count, islice
from math import inf
from pathlib import Path
from typing import BinaryIO, Literal, NamedTuple

from charset_normalizer import from_bytes

from parlor.exchange.cells import folded, is_blank, tidied
from parlor.exchange.columns import game_columns, member_columns
from parlor.exchange.limits import (
    MAX_COLUMNS,
    MAX_SPREADSHEET_BYTES,
    BytesRead,
    check_rows,
    check_size,
    size_within,
    unwatched,
)
from parlor.files import reading
from parlor.refusal import Refusal
from parlor.text.figures import listed

Kind = Literal["games", "members"]

_HEADER_WITHIN = 50
_SEPARATORS = ",\t;"
_XLSX, _OLD_OR_LOCKED_XLS = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_DITTO = ("〃", "同上", "々")
_TOTALS = ("合計", "計", "小計", "総計", "累計", "total", "totals", "sum")
_EXCEL_ERRORS = ("#N/A", "#REF!", "#VALUE!", "#NAME?", "#DIV/0!", "#NUM!", "#NULL!", "#SPILL!")


class Header(NamedTuple):
    kind: Kind
    line: int
    headings: Sequence[str]
    columns: Sequence[str]

    @property
    def weight(self) -> int:
        return len(set(self.columns) - {""})


@dataclass(frozen=True)
class Row:
    tab: str
    line: int
    header: Header
    cells: dict[str, str]
    overflows: bool

    def __getitem__(self, column: str) -> str:
        return self.cells.get(column, "")

    def heading(self, column: str) -> str:
        columns = self.header.columns
        return self.header.headings[columns.index(column)] if column in columns else column

    def check_cells(self) -> None:
        if self.overflows:
            raise Refusal("cell.overflow")
        for column, cell in self.cells.items():
            if cell in _EXCEL_ERRORS or cell.startswith("####"):
                raise Refusal("cell.excel-error", column=self.heading(column), value=cell)


@dataclass(frozen=True)
class Spreadsheet:
    kind: Kind
    rows: Iterator[Row]
    unread_tabs: Sequence[str]
    unread_columns: Sequence[str]


@contextmanager
def open_spreadsheet(path: Path, progress: BytesRead = unwatched) -> Iterator[Spreadsheet]:
    """Every tab of games or, with none, every tab of members. The name's ending is no matter."""
    with reading(path) as file:
        size = size_within(file, MAX_SPREADSHEET_BYTES)
        tabs = {name: _with_header(rows) for name, rows in _tabs(file).items()}
        kinds = {header.kind for header, _ in tabs.values() if header}
        if not kinds:
            raise Refusal("import.no-header", rows=_HEADER_WITHIN)
        kind: Kind = "games" if "games" in kinds else "members"
        tables = {name: (h, rows) for name, (h, rows) in tabs.items() if h and h.kind == kind}
        for header, _ in tables.values():
            _check_header(header)

        def all_rows() -> Iterator[Row]:
            rows_read = count(1)
            for name, (header, rows) in tables.items():
                for row in _body(name if len(tabs) > 1 else "", header, rows, rows_read):
                    yield row
                    progress(file.tell(), size)

        unread = [
            heading
            for header, _ in tables.values()
            for heading, column in zip(header.headings, header.columns, strict=True)
            if heading and not column
        ]
        unread_tabs = [name for name in tabs if name not in tables]
        yield Spreadsheet(kind, all_rows(), unread_tabs, list(dict.fromkeys(unread)))


def _tabs(file: BinaryIO) -> dict[str, Iterator[list[str]]]:
    signature = file.read(len(_XLSX))
    file.seek(0)
    if signature == _OLD_OR_LOCKED_XLS:
        raise Refusal("import.old-workbook")
    if signature == _XLSX:
        from parlor.exchange.workbooks import tabs_of

        return tabs_of(file)
    return {"": _csv_rows(file)}


def _csv_rows(file: BinaryIO) -> Iterator[list[str]]:
    text = TextIOWrapper(file, _encoding(file), newline="")
    lines = (line.removeprefix("\ufeff") for line in text)
    top = list(islice(lines, _HEADER_WITHIN))
    # csv.Sniffer is misled by a title and by thousands commas. The headings are not.
    separator = max(_SEPARATORS, key=lambda separator: _header_weight(top, separator))
    reader = csv.reader(chain(top, lines), delimiter=separator, skipinitialspace=True, strict=True)
    line = 1
    try:
        for cells in reader:
            yield cells
            line += 1
    except csv.Error:
        raise Refusal("import.open-quote", line=line) from None
    # Or the wrapper would take the file with it, which is still to be asked how far it has got.
    text.detach()


def _encoding(file: BinaryIO) -> str:
    data = file.read(MAX_SPREADSHEET_BYTES + 1)
    file.seek(0)
    check_size(len(data), MAX_SPREADSHEET_BYTES)
    # Rare kanji beside half-width kana would pass for noise at the usual threshold.
    text = from_bytes(data, cp_isolation=["utf_8", "utf_16", "cp932"], threshold=inf).best()
    if text is None:
        raise Refusal("import.not-text")
    check_rows(str(text).count("\n"))
    return text.encoding


def _header_weight(lines: Sequence[str], separator: str) -> int:
    with suppress(csv.Error):
        if header := _header_among(csv.reader(lines, delimiter=separator, skipinitialspace=True)):
            return header.weight
    return 0


def _with_header(rows: Iterator[list[str]]) -> tuple[Header | None, Iterator[list[str]]]:
    top = list(islice(rows, _HEADER_WITHIN))
    return _header_among(top), chain(top, rows)


def _header_among(rows: Iterable[Sequence[str]]) -> Header | None:
    """The first of the rows that name the most columns."""
    found = []
    for line, cells in enumerate(rows, start=1):
        headings = [tidied(cell) for cell in cells[:MAX_COLUMNS]]
        found.append(Header("games", line, headings, game_columns(headings)))
        found.append(Header("members", line, headings, member_columns(headings)))
    return max((h for h in found if h.weight), key=lambda header: header.weight, default=None)


def _check_header(header: Header) -> None:
    for heading, column in zip(header.headings, header.columns, strict=True):
        if column and header.columns.count(column) > 1:
            raise Refusal("import.column-twice", line=header.line, column=heading)
    needed = {"name": "名前"}
    if header.kind == "games":
        needed = {"date": "日時", "rules": "ルール"}
        for seat in (1, 2, 3):
            needed |= {f"name{seat}": f"名前{seat}", f"score{seat}": f"点数{seat}"}
    if missing := [heading for column, heading in needed.items() if column not in header.columns]:
        raise Refusal("import.column-missing", line=header.line, columns=listed(missing))


def _body(
    tab: str, header: Header, rows: Iterator[list[str]], rows_read: Iterator[int]
) -> Iterator[Row]:
    places = {column: index for index, column in enumerate(header.columns) if column}
    headings = {column: header.headings[index] for column, index in places.items()}
    above: dict[str, str] = {}
    for line, raw in enumerate(rows, start=1):
        check_rows(next(rows_read))
        if line <= header.line or not any(raw):
            continue
        cells = {column: tidied(raw[at]) if at < len(raw) else "" for column, at in places.items()}
        if all(map(is_blank, cells.values())) or cells == headings or _is_a_total(raw, cells):
            continue
        above = {c: above.get(c, cell) if cell in _DITTO else cell for c, cell in cells.items()}
        overflows = any(map(tidied, raw[len(header.headings) : MAX_COLUMNS]))
        yield Row(tab, line, header, above, overflows)


def _is_a_total(raw: Sequence[str], cells: dict[str, str]) -> bool:
    label = next(filter(None, map(tidied, raw)))
    names = {cell for column, cell in cells.items() if column.startswith("name")}
    return folded(label) in _TOTALS and names <= {"", label}
