"""Ticket books. A book is money received in advance, and each ticket is a sale when it is used.

Tickets from before the books began, and from books that were taxed when sold, are loose: they
belong to no book here, and using one adds no sale.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from sqlalchemy import func, select
from sqlmodel import col

from parlor.billing.charge_kinds import kind_of
from parlor.billing.pricing import Goods
from parlor.billing.tax import with_tax
from parlor.counter.core import Act, Reader
from parlor.counter.people import all_ids_of, kept_ids_around
from parlor.counter.till.charges import charge, customer_of, take_off
from parlor.ids import ChargeId, PersonId, VisitId, known
from parlor.refusal import Refusal
from parlor.store.tables.people import Person
from parlor.store.tables.till import Charge
from parlor.tally import Tally

MAX_OPENING_TICKETS = 9999
_HELD = select(col(Charge.ticket_holder_id), func.sum(Charge.tickets)).group_by(
    col(Charge.ticket_holder_id)
)


@dataclass
class Left:
    tickets: int = 0
    yen: int = 0


def tickets_held(reader: Reader, person_id: PersonId) -> int:
    return tickets_of_each(reader, [person_id]).total()


def tickets_of_each(reader: Reader, person_ids: Sequence[PersonId]) -> Tally[PersonId]:
    """By the id that is kept."""
    kept, held = kept_ids_around(reader, person_ids), Tally[PersonId]()
    for holder, tickets in reader.books.ask(_HELD, Charge, ticket_holder_id=list(kept)):
        held[kept[known(holder)]] += tickets
    return held


def book_of(row: Charge) -> ChargeId | None:
    return (row.reverses or row.id) if row.kind == "prepaid-book" else row.source_id


def books_of(reader: Reader, person_id: PersonId) -> dict[ChargeId | None, Left]:
    """What is left of each book, by the id of its sale. Loose tickets come first, under None."""
    books: dict[ChargeId | None, Left] = {None: Left()}
    for row in _rows_of(reader, person_id):
        left = books.setdefault(book_of(row), Left())
        left.tickets += row.tickets
        left.yen += row.yen if kind_of(row).nature == "advance" else 0
    return books


def sell_book(act: Act, visit_id: VisitId, book: Goods) -> None:
    """Where prices leave tax out, the price paid holds the tax that the tickets will bear."""
    house, price = act.house, book.yen
    if not house.prices_include_tax:
        price = with_tax(price, house.tax_percent(act.now), house.tax_rounding)
    holder = customer_of(act, visit_id)
    details: dict[str, Any] = {"tickets": book.tickets, "ticket_holder_id": holder}
    charge(act, "prepaid-book", price, visit_id, label=book.name, **details)


def spend_ticket(act: Act, fee: Charge, yen: int) -> ChargeId:
    """The oldest ticket goes first. The last of a book takes its odd yen."""
    holder = customer_of(act, known(fee.visit_id))
    books = [(key, left) for key, left in books_of(act, holder).items() if left.tickets > 0]
    if not books:
        raise Refusal("till.no-tickets")
    book_id, left = books[0]
    source: dict[str, Any] = {"ticket_holder_id": holder, "source_id": book_id}
    ticket_id = take_off(act, fee, "ticket", yen, tickets=-1, **source)
    if book_id is not None:
        book = act.books.get(Charge, book_id)
        worth = left.yen if left.tickets == 1 else book.yen // book.tickets
        rate: dict[str, Any] = {"tax_percent": fee.tax_percent, "tax_included": True}
        charge(act, "ticket-sale", worth, fee.visit_id, applies_to=ticket_id, **rate)
        charge(act, "prepaid-used", -worth, fee.visit_id, applies_to=ticket_id, **source)
    return ticket_id


def unused(reader: Reader, book: Charge) -> Left:
    books = books_of(reader, customer_of(reader, known(book.visit_id)))
    if book.kind == "prepaid-book":
        return books[book.id]
    return Left(min(book.tickets, books[None].tickets))


def lapse(act: Act, book: Charge) -> int | None:
    """Take away what is left of a book that will not be paid for."""
    left = unused(act, book)
    if not left.tickets:
        return None
    return charge(
        act,
        "lapsed",
        -left.yen,
        book.visit_id,
        label=book.label,
        tickets=-left.tickets,
        ticket_holder_id=book.ticket_holder_id,
        source_id=book.id if book.kind == "prepaid-book" else None,
    )


def set_opening_tickets(act: Act, person_id: PersonId, count: int) -> None:
    """The tickets that someone brought from before. Setting the same number again adds none."""
    if not 0 <= count <= MAX_OPENING_TICKETS:
        raise Refusal("till.bad-tickets", most=MAX_OPENING_TICKETS)
    holder = act.books.get(Person, person_id).merged_into or person_id
    rows = _rows_of(act, holder)
    more = count - sum(row.tickets for row in rows if row.kind == "opening-tickets")
    if more < 0:
        more = max(more, -books_of(act, holder)[None].tickets)
    if more:
        charge(act, "opening-tickets", 0, None, tickets=more, ticket_holder_id=holder)


def _rows_of(reader: Reader, person_id: PersonId) -> list[Charge]:
    return reader.books.all(Charge, ticket_holder_id=all_ids_of(reader, person_id))
