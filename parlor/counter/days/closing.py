"""Closing the day."""

from dataclasses import dataclass
from datetime import date, datetime
from typing import NamedTuple

from parlor.counter import floor, till
from parlor.counter.core import ActionKind, Counter, Reader
from parlor.counter.days.digest import day_digest
from parlor.counter.days.drawer import Count, end_shift
from parlor.counter.days.facts import day_facts
from parlor.counter.days.opening import open_day
from parlor.counter.days.totals import day_totals, unpaid_now
from parlor.counter.printing import print_if_automatic
from parlor.refusal import Refusal
from parlor.store.tables.base import Head
from parlor.store.tables.cash import CashMove
from parlor.store.tables.days import Closing, Day
from parlor.store.tables.floor import Presence, TableUse
from parlor.store.tables.games import GameIndex
from parlor.text.figures import yen


class UndoneGame(NamedTuple):
    """Its ending was undone after its table had moved on, so nobody is charged for it."""

    table: str
    at: datetime


@dataclass(frozen=True)
class LooseEnds:
    running_tables: list[str]
    unpaid: list[till.Tab]
    undone_games: list[UndoneGame]
    checked_in: list[floor.Visitor]

    def __bool__(self) -> bool:
        """Whether anything would be carried over. Those who are merely here are checked out."""
        return bool(self.running_tables or self.unpaid or self.undone_games)


def loose_ends(counter: Counter) -> LooseEnds:
    with counter.read() as reader:
        return _loose_ends(reader)


def close_day(
    counter: Counter,
    count: Count,
    *,
    carry: bool = False,
    next_float: int | None = None,
    next_date: date | None = None,
    to_bank: int = 0,
    note: str = "",
) -> None:
    """With `next_float` the next day opens at once, as it must while any table is running."""
    with counter.batch():
        with counter.act(ActionKind.CLOSE_DAY, reason=note) as act:
            ends = _loose_ends(act)
            if ends and not carry:
                raise Refusal("day.loose-ends")
            if ends.running_tables and next_float is None:
                raise Refusal("day.tables-running")
            counted = end_shift(act, count).counted
            if not 0 <= to_bank <= counted:
                raise Refusal("day.bad-deposit", most=yen(counted))
            if to_bank:
                act.book(CashMove, yen=-to_bank, kind="deposit")
            till.settle_if_even(act)
            if next_float is None:
                act.books.delete(Presence)
                act.books.delete(TableUse)
            else:
                floor.check_out_the_absent(act)
            day_id, before = act.head.day_id, act.books.last(Closing)
            totals = day_totals(day_facts(act, day_id), unpaid_now(act)).model_dump_json()
            digest = day_digest(act, day_id, before.digest if before else "", totals)
            act.book(Closing, totals=totals, digest=digest)
            act.books.update(Head, 1, day_id=day_id + 1, day_is_open=False)
            print_if_automatic(act, "daily", act.books.get(Day, day_id).date)
        if next_float is not None:
            open_day(counter, next_float, next_date)


def _loose_ends(reader: Reader) -> LooseEnds:
    running = {row.id: row for row in reader.books.all(GameIndex, status="running")}
    uses = sorted(reader.books.all(TableUse), key=lambda use: (len(use.table), use.table))
    busy = [use.table for use in uses if use.rental_id or use.game_id in running]
    on_tables = {use.game_id for use in uses}
    undone = [game for key, game in running.items() if key not in on_tables]
    return LooseEnds(
        busy,
        till.tabs_of(reader, list(unpaid_now(reader))),
        [UndoneGame(game.table, reader.house.local(game.at)) for game in undone],
        floor.visitors_in(reader),
    )
