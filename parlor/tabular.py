"""A report as plain data, from which the screen, the PDF and the spreadsheets are all drawn."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import date
from typing import Literal

from parlor.text.figures import hours_and_minutes, signed, signed_tenths, yen

Unit = Literal["count", "yen", "minutes", "signed", "tenths", "hundredths", "permille"]

_WRITTEN: dict[Unit, Callable[[int], str]] = {
    "count": lambda value: f"{value:,}",
    "yen": yen,
    "minutes": hours_and_minutes,
    "signed": signed,
    "tenths": signed_tenths,
    "hundredths": lambda value: f"{value / 100:.2f}",
    "permille": lambda value: f"{value / 10:.1f}%",
}


@dataclass(frozen=True)
class Figure:
    value: int
    unit: Unit = "count"
    behind: "Callable[[], Section] | date | None" = None
    """The rows that the figure sums up, or the day whose report has them."""

    def __str__(self) -> str:
        return _WRITTEN[self.unit](self.value)


Cell = str | Figure


@dataclass(frozen=True)
class Section:
    title: str
    columns: Sequence[str]
    rows: Sequence[Sequence[Cell]]
    has_total: bool = False
    wide: bool = False


@dataclass(frozen=True)
class Chart:
    title: str
    points: Sequence[tuple[str, Figure]]
    style: Literal["bars", "line"] = "bars"


@dataclass(frozen=True)
class Report:
    title: str
    lines: Sequence[str]
    headlines: Sequence[tuple[str, Figure]]
    charts: Sequence[Chart]
    sections: Sequence[Section]
