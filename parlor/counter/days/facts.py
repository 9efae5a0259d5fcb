"""Everything that happened on one business day, as rows.

Only rows booked on or before the day are read, so a closed day never changes. A later
correction appears on its own day, as a game taken away and a game added.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property

from sqlmodel import col

from parlor.counter import till
from parlor.counter.core import Reader
from parlor.counter.floor import SetOfDay, sets_on, undone_visits
from parlor.counter.games import StoredGame, earlier_day_of, load_many
from parlor.ids import ActionId, CountId, DayId, GameId, PersonId, ReceiptId
from parlor.store.tables.base import Action
from parlor.store.tables.cash import CashMove, Shift
from parlor.store.tables.days import Day, DrawerCount
from parlor.store.tables.floor import RentalPress, Visit
from parlor.store.tables.games import GameChange
from parlor.store.tables.till import Charge, PaymentRow, Receipt


@dataclass(frozen=True)
class Play:
    """A finished game that counts for the day, or with `sign` -1 one that no longer does."""

    stored: StoredGame
    sign: int
    corrects_day: DayId | None

    @property
    def ended_at(self) -> datetime:
        return self.stored.ended_at or self.stored.row.at

    @property
    def staff_seats(self) -> int:
        return sum(seat.is_staff for seat in self.stored.players) * self.sign

    @property
    def customer_seats(self) -> int:
        return sum(seat.visit_id is not None for seat in self.stored.players) * self.sign

    @property
    def staff_places(self) -> list[tuple[PersonId, int]]:
        """Each 本走 player and their place, which is 0 where only top was recorded."""
        return [
            (seat.person_id, result.standings[seat.seat].place)
            for seat in self.stored.players
            if seat.is_staff and (result := self.stored.game.result)
        ]

    def fouls(self, *rulings: str) -> int:
        steps = self.stored.game.steps
        return sum(len(step.offenders) for step in steps if step.ruling in rulings) * self.sign


@dataclass(frozen=True)
class DayFacts:
    day: Day
    actions: dict[ActionId, Action]
    changes: Sequence[GameChange]
    games: dict[GameId, StoredGame]
    plays: Sequence[Play]
    sets: Sequence[SetOfDay]
    charges: Sequence[Charge]
    receipts: dict[ReceiptId, Receipt]
    payments: Sequence[PaymentRow]
    cash_moves: Sequence[CashMove]
    counts: dict[CountId, DrawerCount]
    shifts: Sequence[Shift]
    visits: Sequence[Visit]

    @cached_property
    def sales(self) -> list[Charge]:
        return list(filter(till.is_sale, self.charges))

    @property
    def rental_joins(self) -> list[RentalPress]:
        return [join for each in self.sets for join in each.joins]

    @property
    def staff_fees(self) -> list[Charge]:
        return [charge for charge in self.charges if charge.staff_id is not None]


def day_facts(reader: Reader, day_id: DayId) -> DayFacts:
    books = reader.books
    actions = books.where(Action, col(Action.day_id) == day_id, col(Action.kind) != "import")
    changes = books.having(
        GameChange, "action_id", [action.id for action in actions], day_id=day_id
    )
    games = load_many(reader, [change.game_id for change in changes])
    visits = books.all(Visit, day_id=day_id, for_rental=False)
    undone = undone_visits(reader, [day_id])
    return DayFacts(
        day=books.get(Day, day_id),
        actions={action.id: action for action in actions},
        changes=changes,
        games={stored.row.id: stored for stored in games},
        plays=[play for stored in games for play in plays_on(reader, stored, day_id)],
        sets=sets_on(reader, day_id),
        charges=books.all(Charge, day_id=day_id),
        receipts={receipt.id: receipt for receipt in books.all(Receipt, day_id=day_id)},
        payments=books.all(PaymentRow, day_id=day_id),
        cash_moves=books.all(CashMove, day_id=day_id),
        counts={count.id: count for count in books.all(DrawerCount, day_id=day_id)},
        shifts=books.all(Shift, day_id=day_id),
        visits=[visit for visit in visits if visit.id not in undone],
    )


def plays_on(reader: Reader, stored: StoredGame, day_id: DayId) -> Iterator[Play]:
    if stored.row.source == "import":
        return
    corrects = earlier_day_of(reader, stored, day_id)
    for sign, as_it_stood in ((-1, stored.as_of(DayId(day_id - 1))), (1, stored.as_of(day_id))):
        if as_it_stood.status == "finished":
            yield Play(as_it_stood, sign, corrects)
