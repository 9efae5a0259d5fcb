"""What a visitor owes and holds, as screens show it."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import date, datetime
from itertools import groupby
from typing import NamedTuple

from parlor.billing.charge_kinds import ChargeTrait, kind_of
from parlor.billing.pricing import Cover
from parlor.counter.core import Counter, Reader
from parlor.counter.people import PersonView, all_ids_of, people_by_id
from parlor.counter.till.bills import amount_due
from parlor.counter.till.charges import (
    charge_label,
    is_credit,
    open_charges,
    standing,
)
from parlor.counter.till.covers import covers_for
from parlor.counter.till.passes import valid_passes
from parlor.counter.till.tickets import tickets_held
from parlor.ids import ChargeId, PersonId, VisitId
from parlor.refusal import Refusal
from parlor.store.tables.days import Day
from parlor.store.tables.floor import Presence, Rental, TableUse, Visit
from parlor.store.tables.till import Charge, OpenCharge


class TabLine(NamedTuple):
    charge_id: ChargeId
    at: datetime
    label: str
    yen: int
    paid: bool
    can_cancel: bool


class Tab(NamedTuple):
    visit_id: VisitId
    person: PersonView
    date: date
    present: bool
    for_rental: bool
    due: int
    open_ids: tuple[ChargeId, ...]
    paid_ahead: int = 0
    """What shares have paid of it. `due` is what remains."""


class TabDetail(NamedTuple):
    tab: Tab
    lines: list[TabLine]
    tickets: int
    covers: tuple[Cover, ...]


class Holdings(NamedTuple):
    owes: int
    refund_due: int
    tickets: int
    has_pass: bool

    def __bool__(self) -> bool:
        return bool(self.owes or self.refund_due or self.tickets or self.has_pass)


def open_tabs(counter: Counter) -> list[Tab]:
    """The tab of everyone who is here, and of everyone who has left with something open."""
    with counter.read() as reader:
        unpaid = [row.visit_id for row in reader.books.all(OpenCharge)]
        return tabs_of(reader, visits_under_way(reader) + unpaid)


def tabs_for(counter: Counter, visit_ids: Sequence[VisitId]) -> list[Tab]:
    with counter.read() as reader:
        return tabs_of(reader, visit_ids)


def tabs_of(reader: Reader, visit_ids: Sequence[VisitId]) -> list[Tab]:
    visits = reader.books.by_id(Visit, visit_ids)
    if visits.keys() != set(visit_ids):
        raise Refusal("request.unknown")
    people = people_by_id(reader, [visit.person_id for visit in visits.values()])
    days = reader.books.by_id(Day, [visit.day_id for visit in visits.values()])
    here = set(visits_under_way(reader))
    unpaid = defaultdict(list)
    for charge in open_charges(reader, visit_ids):
        unpaid[charge.visit_id].append(charge)
    return [
        Tab(
            key,
            people[visits[key].person_id],
            days[visits[key].day_id].date,
            key in here,
            visits[key].for_rental,
            amount_due(reader, unpaid[key]),
            tuple(charge.id for charge in unpaid[key]),
            -sum(charge.yen for charge in unpaid[key] if is_credit(charge)),
        )
        for key in dict.fromkeys(visit_ids)
    ]


def total_due(counter: Counter, tabs: Sequence[Tab]) -> int:
    """Not always the sum of the tabs: added tax is rounded once for the whole receipt."""
    with counter.read() as reader:
        return amount_due(reader, open_charges(reader, [tab.visit_id for tab in tabs]))


def tab_detail(counter: Counter, visit_id: VisitId) -> TabDetail:
    with counter.read() as reader:
        [tab] = tabs_of(reader, [visit_id])
        charges = reader.books.all(Charge, visit_id=visit_id)
        shown = {*tab.open_ids, *(charge.id for charge in standing(charges))}
        listed = [c for c in charges if c.id in shown and not kind_of(c).has(ChargeTrait.UNSEEN)]
        lines = [_line(reader, tab, list(parts)) for _, parts in groupby(listed, _one_line)]
        unpaid = [charge for charge in charges if charge.id in tab.open_ids]
        tickets = tickets_held(reader, tab.person.id)
        return TabDetail(tab, lines, tickets, covers_for(reader, tab.person.id, unpaid, tickets))


def holdings(reader: Reader, person_id: PersonId) -> Holdings:
    """Whatever is still open between the house and a person."""
    unpaid = [row.visit_id for row in reader.books.all(OpenCharge)]
    own = reader.books.having(Visit, "id", unpaid, person_id=all_ids_of(reader, person_id))
    dues = [amount_due(reader, open_charges(reader, [visit.id])) for visit in own]
    return Holdings(
        sum(due for due in dues if due > 0),
        -sum(due for due in dues if due < 0),
        tickets_held(reader, person_id),
        bool(valid_passes(reader, person_id)),
    )


def as_seen(reader: Reader, tabs: Sequence[Tab]) -> list[Charge]:
    """The tabs' open charges, which must be those that staff were shown."""
    charges = open_charges(reader, [tab.visit_id for tab in tabs])
    if not charges:
        raise Refusal("till.already-paid")
    if {charge.id for charge in charges} != {key for tab in tabs for key in tab.open_ids}:
        raise Refusal("till.tab-changed")
    return charges


def visits_under_way(reader: Reader) -> list[VisitId]:
    rented = [use.rental_id for use in reader.books.all(TableUse) if use.rental_id]
    rows: tuple[Presence | Rental, ...] = (
        *reader.books.all(Presence),
        *reader.books.having(Rental, "id", rented),
    )
    return [row.visit_id for row in rows]


def follows_something_else(charge: Charge, *, paid: bool) -> bool:
    """A deduction that has been receipted goes only with its charge, or with its receipt."""
    return kind_of(charge).has(ChargeTrait.FOLLOWS) or (paid and charge.applies_to is not None)


def _one_line(charge: Charge) -> tuple[int, int | str]:
    """A discount has a row for each charge that it comes off, and is shown as one."""
    is_part = kind_of(charge).one_for_each == "action" and charge.reverses is None
    return charge.action_id, charge.label if is_part else charge.id


def _line(reader: Reader, tab: Tab, parts: Sequence[Charge]) -> TabLine:
    first = next((part for part in parts if part.id in tab.open_ids), parts[0])
    paid = first.id not in tab.open_ids
    return TabLine(
        first.id,
        reader.house.local(first.at),
        charge_label(first),
        sum(part.yen for part in parts),
        paid=paid,
        can_cancel=first.reverses is None and not follows_something_else(first, paid=paid),
    )
