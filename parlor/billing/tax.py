"""Consumption tax, rounded once per rate per receipt."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from datetime import date
from typing import Annotated, Literal, NamedTuple, Protocol

from pydantic import Field

from parlor.data import Data

TaxRounding = Literal["down", "nearest", "up"]
Percent = Annotated[int, Field(ge=0, le=50)]

# A cash receipt of this much before tax needs a revenue stamp.
STAMP_FROM = 50_000


class TaxRates(Data):
    since: date
    standard: Percent
    reduced: Percent


STATUTORY_RATES = (TaxRates(since=date(2019, 10, 1), standard=10, reduced=8),)


class Taxable(Protocol):
    @property
    def yen(self) -> int: ...
    @property
    def tax_percent(self) -> int: ...
    @property
    def tax_included(self) -> bool: ...


class RateTotal(NamedTuple):
    percent: int
    total: int
    """Tax included."""
    tax: int
    added: int
    """The part of `total` that was added to prices given without tax."""


def rates_on(rates: Sequence[TaxRates], day: date) -> TaxRates:
    dated = sorted(rates, key=lambda rate: rate.since)
    return next((rate for rate in reversed(dated) if rate.since <= day), dated[0])


def totals_by_rate(lines: Iterable[Taxable], rounding: TaxRounding) -> list[RateTotal]:
    sums: dict[int, dict[bool, int]] = defaultdict(lambda: {True: 0, False: 0})
    for line in lines:
        sums[line.tax_percent][line.tax_included] += line.yen
    totals = []
    for percent in sorted(sums, reverse=True):
        with_tax, without_tax = sums[percent][True], sums[percent][False]
        added = _divide(without_tax * percent, 100, rounding)
        total = with_tax + without_tax + added
        tax = _divide(total * percent, 100 + percent, rounding) if with_tax else added
        totals.append(RateTotal(percent, total, tax, added))
    return totals


def needs_stamp(totals: Sequence[RateTotal], cash: int) -> bool:
    """Whether the cash taken, less its share of the tax, reaches the threshold."""
    total, tax = sum(rate.total for rate in totals), sum(rate.tax for rate in totals)
    return total > 0 and cash * (total - tax) >= STAMP_FROM * total


def _divide(amount: int, by: int, rounding: TaxRounding) -> int:
    """Rounds by size, so that a refund mirrors its sale."""
    nudge = {"down": 0, "nearest": by // 2, "up": by - 1}[rounding]
    size = (abs(amount) + nudge) // by
    return size if amount >= 0 else -size
