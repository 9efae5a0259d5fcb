"""The drawer: what it should hold, counting it, and handing it over."""

import json
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from datetime import date

from parlor.billing.methods import CASH
from parlor.billing.money import DENOMINATIONS
from parlor.counter.core import Act, ActionKind, Counter, Reader
from parlor.counter.people import may_take_counter, take_counter
from parlor.ids import CountId, DayId, PersonId
from parlor.refusal import Refusal
from parlor.store.tables.cash import CashMove, Shift
from parlor.store.tables.days import Day, DrawerCount
from parlor.store.tables.till import PaymentRow

MAX_PIECES = 9999


@dataclass(frozen=True)
class Count:
    id: CountId
    counted: int
    expected: int

    @property
    def over_or_short(self) -> int:
        return self.counted - self.expected


def is_blind(reader: Reader, day_id: DayId) -> bool:
    """Whether to hold back every figure from which that day's drawer could be worked out."""
    return day_id == reader.head.day_id and not reader.is_manager


def is_blind_on(counter: Counter, day: date) -> bool:
    with counter.read() as reader:
        return any(is_blind(reader, each.id) for each in reader.books.all(Day, date=day))


def count_drawer(counter: Counter, pieces: Mapping[int, int]) -> Count:
    """The count is on record before the expected sum is told, and so is every recount."""
    if any(note not in DENOMINATIONS or not 0 <= n <= MAX_PIECES for note, n in pieces.items()):
        raise Refusal("day.bad-count", most=MAX_PIECES)
    with counter.act(ActionKind.COUNT_DRAWER) as act:
        act.need_open_day()
        counted = sum(note * count for note, count in pieces.items())
        expected = expected_cash(act, act.head.day_id)
        count_id = act.book(
            DrawerCount, pieces=json.dumps(dict(pieces)), counted=counted, expected=expected
        )
        return Count(count_id, counted, expected)


def hand_over(counter: Counter, count: Count, to_staff_id: PersonId | None, note: str = "") -> None:
    """The next shift answers for the drawer from the sum that was counted."""
    with counter.act(ActionKind.HAND_OVER, reason=note) as act:
        may_take_counter(act, to_staff_id)
        end_shift(act, count)
    take_counter(counter, to_staff_id)


def end_shift(act: Act, count: Count) -> DrawerCount:
    act.need_open_day()
    latest = act.books.last(DrawerCount, day_id=act.head.day_id)
    if latest is None or latest.id != count.id or act.books.last(Shift, count_id=count.id):
        raise Refusal("day.count-again")
    if expected_cash(act, act.head.day_id) != latest.expected:
        raise Refusal("day.count-again")
    act.book(Shift, count_id=count.id)
    return latest


def expected_cash(reader: Reader, day_id: DayId) -> int:
    """What the drawer of an open day should hold now."""
    books = reader.books
    shift = books.last(Shift, day_id=day_id)
    since = (shift, books.get(DrawerCount, shift.count_id)) if shift else None
    moves = books.all(CashMove, day_id=day_id)
    payments = books.all(PaymentRow, day_id=day_id, method=CASH)
    return cash_after(books.get(Day, day_id), since, (*moves, *payments))


def cash_after(
    day: Day, since: tuple[Shift, DrawerCount] | None, moves: Iterable[CashMove | PaymentRow]
) -> int:
    """From the float, or from the count at which the last shift ended."""
    cash, after = (since[1].counted, since[0].action_id) if since else (day.opening_float, 0)
    return cash + sum(move.yen for move in moves if move.action_id > after)
