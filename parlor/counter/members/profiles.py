"""A member's page, and changing their details."""

from dataclasses import dataclass
from datetime import datetime

from sqlmodel import col

from parlor.counter.core import ActionKind, Counter, Reader
from parlor.counter.floor import undone_visits
from parlor.counter.games import follow_class
from parlor.counter.people import (
    PRIVATE_DETAILS,
    Details,
    PersonView,
    all_ids_of,
    details_of,
    kept_person,
    person_view,
    without_private,
    write_details,
)
from parlor.counter.till import tickets_held
from parlor.data import changed
from parlor.ids import PersonId
from parlor.refusal import Refusal
from parlor.store.tables.floor import Presence, Visit
from parlor.store.tables.people import Person


@dataclass(frozen=True)
class Profile:
    person: PersonView
    details: Details
    hidden: tuple[str, ...]
    """The private details that are filled in, but left blank here for want of the right."""
    is_here: bool
    last_visit: datetime | None
    tickets: int


def profile(counter: Counter, person_id: PersonId) -> Profile:
    with counter.read() as reader:
        row = kept_person(reader, person_id)
        whole = details_of(row)
        shown = whole if reader.may("member-details") else without_private(whole)
        visit = _last_visit(reader, all_ids_of(reader, row.id))
        return Profile(
            person_view(row),
            shown,
            tuple(_changes(whole, shown)),
            reader.books.last(Presence, person_id=row.id) is not None,
            reader.house.local(visit.at) if visit else None,
            tickets_held(reader, row.id),
        )


def whole_profile(counter: Counter, person_id: PersonId) -> Profile:
    with counter.read() as reader:
        reader.need_right("member-details")
    return profile(counter, person_id)


def emergency_contact(counter: Counter, person_id: PersonId) -> str:
    """An emergency cannot wait for a PIN. So anyone may, of someone who has come today, and the
    daily report says that they did."""
    with counter.act(ActionKind.READ_EMERGENCY_CONTACT, person_id) as act:
        ids = all_ids_of(act, person_id)
        is_here = act.books.last(Presence, person_id=ids)
        if not (is_here or act.books.last(Visit, person_id=ids, day_id=act.head.day_id)):
            act.need_right("member-details")
        act.leave_a_trace()
        return kept_person(act, person_id).emergency_contact


def save_member(counter: Counter, person_id: PersonId, details: Details, seen: Details) -> None:
    """Only what differs from `seen` is written. A guest becomes a member, with their games."""
    with counter.act(ActionKind.EDIT_PERSON, person_id) as act:
        now, changes = details_of(customer(act, person_id)), _changes(seen, details)
        if now.barred and seen.barred and not details.barred:
            act.need_right("lift-ban")
        if any(getattr(now, name) for name in changes if name in PRIVATE_DETAILS):
            act.need_right("member-details")
        for name, value in _changes(seen, now).items():
            is_in_view = name in changes or name not in PRIVATE_DETAILS
            if is_in_view and value != getattr(details, name):
                raise Refusal("members.stale")
        write_details(act, person_id, "member", new := changed(now, **changes))
        if "customer_class" in changes and (here := act.books.last(Presence, person_id=person_id)):
            act.books.update(Presence, here.id, customer_class=new.customer_class)
            follow_class(act, here.visit_id, new.customer_class, None)


def customer(reader: Reader, person_id: PersonId) -> Person:
    row = reader.books.get(Person, person_id)
    if row.kind not in ("member", "guest") or row.merged_into:
        raise Refusal("members.gone")
    return row


def _last_visit(reader: Reader, ids: list[PersonId]) -> Visit | None:
    """A check-in that was taken back was no visit."""
    visit = reader.books.last(Visit, person_id=ids)
    while visit and visit.id in undone_visits(reader, [visit.day_id]):
        earlier = col(Visit.person_id).in_(ids), col(Visit.id) < visit.id
        found = reader.books.where(Visit, *earlier, order=[col(Visit.id).desc()], limit=1)
        visit = next(iter(found), None)
    return visit


def _changes(old: Details, new: Details) -> dict[str, object]:
    return {name: value for name, value in new if value != getattr(old, name)}
