"""Opening a business day, and which date it gets."""

from datetime import date, timedelta

from parlor.billing.money import MAX_YEN
from parlor.counter.core import ActionKind, Counter, Reader
from parlor.counter.house import DayView, day_view
from parlor.refusal import Refusal
from parlor.store.tables.base import Action, Head
from parlor.store.tables.cash import CashMove, Shift
from parlor.store.tables.days import Closing, Day, DrawerCount
from parlor.text.figures import yen

_ALL_DAY = timedelta(hours=20)
# A house that opens in the small hours after a longer closure than this is beginning its morning.
_A_BREAK = timedelta(hours=3)


def next_opening(counter: Counter) -> tuple[date, int]:
    """The date that a day opened now would have, and the float that it is likely to have."""
    with counter.read() as reader:
        last = reader.books.last(Day)
        return _dates(reader)[0], _likely_float(reader, last) if last else 0


def openings(counter: Counter) -> list[DayView]:
    """What a day opened now could be, the likelier first. Around midnight there are two."""
    with counter.read() as reader:
        return [_opening(reader, day) for day in _dates(reader)]


def open_day(counter: Counter, opening_float: int, chosen: date | None = None) -> None:
    with counter.act(ActionKind.OPEN_DAY) as act:
        if act.head.day_is_open:
            raise Refusal("day.already-open")
        if not 0 <= opening_float <= MAX_YEN:
            raise Refusal("till.bad-amount", most=yen(MAX_YEN))
        dates = _dates(act)
        if chosen and chosen not in dates:
            raise Refusal("day.other-date")
        day = _opening(act, chosen or dates[0])
        act.book(Day, id=day.id, date=day.date, part=day.part, opening_float=opening_float)
        act.books.update(Head, 1, day_is_open=True)


def handover_note(counter: Counter) -> str:
    """What the last shift left for this one."""
    with counter.read() as reader:
        shift = reader.books.last(Shift)
        return reader.books.get(Action, shift.action_id).reason if shift else ""


def _dates(reader: Reader) -> list[date]:
    last, today = reader.books.last(Day), reader.house.local(reader.now).date()
    if last is None:
        return [today]
    closing = reader.books.last(Closing, day_id=last.id)
    closed_at = closing.at if closing else reader.now
    ran_all_day = closed_at - reader.books.all(Day, date=last.date)[0].at > _ALL_DAY
    if last.date < today:
        if last.date < reader.house.business_date(reader.now):
            return [today]
        goes_on = reader.now - closed_at < _A_BREAK and not ran_all_day
        return [last.date, today] if goes_on else [today, last.date]
    if (ahead := day_view(reader, last).days_ahead) >= 0:
        # A day that lies ahead was dated by a clock that has since been put right.
        return [today if ahead else last.date]
    tomorrow = last.date + timedelta(days=1)
    return [tomorrow, last.date] if ran_all_day else [last.date, tomorrow]


def _opening(reader: Reader, day: date) -> DayView:
    return DayView(reader.head.day_id, day, len(reader.books.all(Day, date=day)) + 1, reader.now)


def _likely_float(reader: Reader, last: Day) -> int:
    """What the last closing left in the drawer, if it says what was taken out."""
    deposit = reader.books.last(CashMove, day_id=last.id, kind="deposit")
    count = reader.books.last(DrawerCount, day_id=last.id)
    return count.counted + deposit.yen if deposit and count else last.opening_float
