"""What goes in and out of the drawer besides sales, and what is accepted at a handover."""

from sqlmodel import Field

from parlor.ids import CashMoveId, CountId
from parlor.store.tables.base import Booked


class CashMove(Booked, table=True):
    """`kind` is expense, bank or safe; deposit, for what a closing sends to the bank; or unsaid."""

    id: CashMoveId = Field(default=None, primary_key=True)
    yen: int
    kind: str | None = None
    expense: str | None = None
    reverses: CashMoveId | None = Field(default=None, foreign_key="cashmove.id")
    # The supplier's receipt has no registration number.
    unregistered: bool | None = None


class TerminalTotal(Booked, table=True):
    """What a card or QR terminal says it took that day. The latest for a method holds."""

    method: str
    yen: int


class Shift(Booked, table=True):
    """The count that was accepted at a handover or at closing."""

    count_id: CountId = Field(foreign_key="drawercount.id", unique=True)
