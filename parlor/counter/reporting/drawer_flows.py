"""Everything that changed the drawer on closed days, for the cash book and the journal."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from sqlmodel import col

from parlor.billing.methods import CASH
from parlor.billing.tax import credit_without_a_number
from parlor.counter.core import Reader
from parlor.counter.days import purpose_text, reason_of
from parlor.counter.reporting.figures import DayFigures, figures_of
from parlor.exchange.journal_accounts import SUNDRIES, UNTAXED, Account, Expense, Role, TaxClass
from parlor.ids import DayId, PersonId
from parlor.store.tables.base import Action
from parlor.store.tables.cash import CashMove, Shift
from parlor.store.tables.days import Day
from parlor.store.tables.house import HouseVersion
from parlor.text import t


class Flow(NamedTuple):
    kind: Literal["float", "takings", "move", "over-short", "deposit"]
    yen: int
    """Into the drawer."""
    purpose: str
    account: Account
    """Where it came from or went."""
    tax: TaxClass = UNTAXED
    reason: str = ""
    staff_id: PersonId | None = None


class DrawerFlows:
    """The flows of a day lead from what the day before left in the drawer to what it leaves."""

    def __init__(self, reader: Reader, days: Sequence[DayFigures]) -> None:
        self._reader, self._accounts = reader, reader.house.accounts
        own = [day.id for day in days]
        self._days = reader.books.by_id(Day, [*own, *(key - 1 for key in own)])
        eves = [day for key, day in self._days.items() if key not in set(own)]
        self.figures = {day.id: day for day in (*days, *figures_of(reader, eves))}
        moves = reader.books.having(CashMove, "day_id", list(self._days))
        self._actions = reader.books.by_id(Action, [move.action_id for move in moves])
        self._moves: dict[DayId, list[CashMove]] = defaultdict(list)
        for move in moves:
            self._moves[move.day_id].append(move)

    def left_before(self, day: DayFigures) -> int:
        if (eve := self.figures.get(DayId(day.id - 1))) is None:
            return 0
        banked = sum(move.yen for move in self._moves[eve.id] if move.kind == "deposit")
        return eve.totals.shifts[-1].counted + banked

    def of(self, day: DayFigures) -> list[Flow]:
        return [flow for flow in self.all_of(day) if flow.yen]

    def before(self, day: DayFigures) -> int:
        """How many flows all the earlier days have had."""
        moves, shifts = (
            self._reader.books.count(table, col(table.day_id) < day.id)
            for table in (CashMove, Shift)
        )
        return 2 * (day.id - 1) + moves + shifts

    def all_of(self, day: DayFigures) -> Iterator[Flow]:
        """The float, the takings, each move and each shift's count, even if it comes to nothing."""
        account, moves = self._accounts.of, self._moves[day.id]
        # Nobody said where it went, so it is not for the books to say that it went to the bank.
        overnight = self._days[day.id].opening_float - self.left_before(day)
        purpose = t("cash.float-added" if overnight > 0 else "cash.taken-overnight")
        yield Flow("float", overnight, purpose, account("safe"))
        taken = day.totals.payments.get(CASH, 0)
        yield Flow("takings", taken, t("daily.cash-taken"), SUNDRIES)
        yield from (self._move(move) for move in moves if move.kind != "deposit")
        for shift in day.totals.shifts:
            amiss, purpose = shift.counted - shift.expected, t("column.over-short")
            yield Flow("over-short", amiss, purpose, account("over-short"), staff_id=shift.staff_id)
        yield from (self._move(move) for move in moves if move.kind == "deposit")

    def _move(self, move: CashMove) -> Flow:
        action, purpose = self._actions[move.action_id], purpose_text(move)
        if move.kind == "deposit":
            bank = self._accounts.of("bank")
            return Flow("deposit", move.yen, purpose, bank, staff_id=action.staff_id)
        role: Role = "bank" if move.kind == "bank" else "safe"
        account, tax = self._accounts.of(role), UNTAXED
        if move.expense and (expense := self._expense(move)):
            account, reduced = expense.account, expense.tax == "reduced"
            house = self._reader.house
            credit = credit_without_a_number(house.local(move.at).date())
            if expense.tax != "none":
                percent = house.tax_percent(move.at, reduced)
                tax = TaxClass("purchase", percent, reduced, credit if move.unregistered else 100)
        said = reason_of(move, action)
        reason = t("charge.reversal", label=said) if move.reverses else said
        return Flow("move", move.yen, purpose, account, tax, reason, action.staff_id)

    def _expense(self, move: CashMove) -> Expense | None:
        """As it is set now or, if it has since been removed, as it last was."""
        if expense := self._accounts.expense(move.expense):
            return expense
        versions = self._reader.books.where(HouseVersion, order=[col(HouseVersion.id).desc()])
        earlier = (self._reader.house_version(version.id).accounts for version in versions)
        return next(filter(None, (each.expense(move.expense) for each in earlier)), None)
