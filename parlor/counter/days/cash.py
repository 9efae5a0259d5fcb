"""Cash that enters or leaves the drawer without a sale."""

from dataclasses import dataclass
from datetime import datetime
from typing import Literal, get_args

from parlor.billing.money import MAX_YEN
from parlor.counter.core import Act, ActionKind, Counter
from parlor.counter.days.drawer import expected_cash, is_blind
from parlor.data import reason_from
from parlor.exchange.journal_accounts import Expense
from parlor.ids import CashMoveId
from parlor.refusal import Refusal
from parlor.store.tables.base import Action
from parlor.store.tables.cash import CashMove
from parlor.text import t
from parlor.text.figures import yen

Elsewhere = Literal["bank", "safe"]
Purpose = Expense | Elsewhere


class MoreThanTheDrawer(Refusal):
    """Never for staff who count blind: a few tries would tell them what the drawer holds."""


@dataclass(frozen=True)
class CashMoveView:
    id: CashMoveId
    at: datetime
    purpose: str
    reason: str
    yen: int


def move_cash(
    counter: Counter,
    amount: int,
    reason: str,
    purpose: Purpose = "safe",
    *,
    anyway: bool = False,
    unregistered: bool = False,
) -> None:
    """Into the drawer, or out of it if negative.

    `anyway` answers `MoreThanTheDrawer`. `unregistered` is for an expense whose receipt has no
    registration number.
    """
    if not 0 < abs(amount) <= MAX_YEN:
        raise Refusal("till.bad-amount", most=yen(MAX_YEN))
    kind = ActionKind.MOVE_CASH if amount > 0 else ActionKind.PAY_OUT
    with counter.act(kind, amount, reason_from(reason)) as act:
        act.need_open_day()
        if purpose not in (*act.house.accounts.expenses, *get_args(Elsewhere)):
            raise Refusal("cash.choose-purpose")
        may_warn = amount < 0 and not anyway and not is_blind(act, act.head.day_id)
        if may_warn and -amount > expected_cash(act, act.head.day_id):
            raise MoreThanTheDrawer("cash.more-than-the-drawer", amount=yen(-amount))
        if isinstance(purpose, Expense):
            _book(act, amount, "expense", purpose.name, unregistered=unregistered or None)
        else:
            _book(act, amount, purpose, None)


def cancel_cash_move(counter: Counter, move_id: CashMoveId, reason: str) -> None:
    """On the day it was made. Afterwards it takes a move the other way."""
    with counter.act(ActionKind.CANCEL_CASH_MOVE, move_id, reason_from(reason)) as act:
        move = act.books.get(CashMove, move_id)
        if move.day_id != act.head.day_id:
            raise Refusal("cash.day-closed")
        if move.reverses or act.books.last(CashMove, day_id=move.day_id, reverses=move_id):
            raise Refusal("till.already-reversed")
        _book(
            act,
            -move.yen,
            move.kind,
            move.expense,
            reverses=move_id,
            unregistered=move.unregistered,
        )


def cash_moves_today(counter: Counter) -> list[CashMoveView]:
    """Those that stand, the latest first."""
    with counter.read() as reader:
        moves = reader.books.all(CashMove, day_id=reader.head.day_id)
        actions = reader.books.by_id(Action, [move.action_id for move in moves])
        taken_back = {move.reverses for move in moves}
        return [
            CashMoveView(
                move.id,
                reader.house.local(move.at),
                purpose_text(move),
                reason_of(move, actions[move.action_id]),
                move.yen,
            )
            for move in reversed(moves)
            if not move.reverses and move.id not in taken_back
        ]


def purpose_text(move: CashMove) -> str:
    worded = {"bank": "cash.bank", "deposit": "cash.deposit", "safe": "cash.safe"}
    return move.expense or t(worded.get(move.kind or "", "cash.no-purpose"))


def reason_of(move: CashMove, action: Action) -> str:
    return f"{action.reason} {t('cash.unregistered')}" if move.unregistered else action.reason


def _book(
    act: Act,
    amount: int,
    kind: str | None,
    expense: str | None,
    reverses: CashMoveId | None = None,
    unregistered: bool | None = None,
) -> None:
    if -amount >= act.house.access.large_cash_out and amount < 0:
        act.need_right("large-cash-out")
    act.book(
        CashMove,
        yen=amount,
        kind=kind,
        expense=expense,
        reverses=reverses,
        unregistered=unregistered,
    )
