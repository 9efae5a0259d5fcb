"""Checking the card and QR terminals' totals against the books, once the drawer is counted."""

from collections.abc import Mapping
from dataclasses import dataclass

from parlor.billing.methods import Method
from parlor.billing.money import MAX_YEN
from parlor.counter.core import ActionKind, Counter, Reader
from parlor.counter.days.totals import summed
from parlor.ids import DayId
from parlor.refusal import Refusal
from parlor.store.tables.cash import TerminalTotal
from parlor.store.tables.till import PaymentRow
from parlor.text.figures import yen


@dataclass(frozen=True)
class Terminal:
    method: Method
    in_the_books: int
    says: int | None
    """None until staff have read it."""

    @property
    def difference(self) -> int:
        return 0 if self.says is None else self.says - self.in_the_books


def terminals(counter: Counter) -> list[Terminal]:
    """Today's, for each method by which the house has ever been paid.

    A card payment rung up as cash leaves nothing under its method today, and is what to look for.
    """
    with counter.read() as reader:
        return [
            each
            for each in terminals_on(reader, reader.head.day_id)
            if each.in_the_books
            or (not each.method.retired and reader.books.last(PaymentRow, method=each.method.key))
        ]


def terminals_on(reader: Reader, day_id: DayId) -> list[Terminal]:
    taken = summed((row.method, row.yen) for row in reader.books.all(PaymentRow, day_id=day_id))
    read = {row.method: row.yen for row in reader.books.all(TerminalTotal, day_id=day_id)}
    return [
        Terminal(method, taken.get(method.key, 0), read.get(method.key))
        for method in reader.house.pricing.methods
        if not method.is_cash
    ]


def note_terminals(counter: Counter, totals: Mapping[str, int]) -> None:
    """By method. It moves no money: a difference is put right by reversing the receipt."""
    if any(abs(total) > MAX_YEN for total in totals.values()):
        raise Refusal("terminals.too-much", most=yen(MAX_YEN))
    with counter.act(ActionKind.CHECK_TERMINALS) as act:
        act.need_open_day()
        said = {each.method.key: each.says for each in terminals_on(act, act.head.day_id)}
        for key, total in totals.items():
            if key not in said:
                raise Refusal("pricing.no-such-method", name=act.house.pricing.method(key).title)
            if total != said[key]:
                act.book(TerminalTotal, method=key, yen=total)
