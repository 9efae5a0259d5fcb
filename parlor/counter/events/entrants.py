"""Signing up, checking in and leaving. The entry fee follows the check-in."""

from sqlmodel import col

from parlor.billing.methods import CASH
from parlor.counter import floor, people, till
from parlor.counter.core import Act, ActionKind, Counter
from parlor.counter.events.stored import StoredEvent, still_open
from parlor.counter.people import Details, PersonView, people_by_id
from parlor.data import MAX_NAME, checked, one_line
from parlor.events.draw import MOST_PLAYERS
from parlor.events.pasted import Pasted, read_entrants
from parlor.events.steps import Attendance, Entered, Marked
from parlor.ids import ChargeId, EventId, PersonId
from parlor.refusal import Refusal
from parlor.store.tables.event_steps import EventEntrant, EventFee
from parlor.store.tables.people import Person
from parlor.store.tables.till import Charge
from parlor.text.search import search_key

_HERE: tuple[Attendance, ...] = ("present", "resting")


def enter(counter: Counter, event_id: EventId, person_id: PersonId, team: str = "") -> int:
    """Returns the entrant's number."""
    with counter.act(ActionKind.ENTER_EVENT) as act:
        return _enter(act, _open(act, event_id), person_id, team=team)


def add_filler(counter: Counter, event_id: EventId, person_id: PersonId) -> int:
    """A 黒子, who is here at once and pays nothing. They sit only when a seat is empty."""
    with counter.act(ActionKind.ENTER_EVENT) as act:
        stored = _open(act, event_id)
        number = _numbers(act, stored).get(_person(act, person_id).id)
        is_back = number and stored.event.entrants[number].is_filler
        if not (number and is_back and stored.event.attendance(number) != "present"):
            number = _enter(act, stored, person_id, is_filler=True)
        _mark(act, stored, number, "present")
        return number


def enter_pasted(counter: Counter, event_id: EventId, text: str) -> int:
    """All or none. Whoever is no member becomes a guest. Returns how many were new."""
    with counter.batch(), counter.act(ActionKind.ENTER_EVENT) as act:
        stored, seen = _open(act, event_id), set[int | str]()
        listed = stored.event.listed
        entered = people_by_id(act, [stored.person_ids[number] for number in listed]).values()
        known = {p.id for p in entered} | {
            search_key(p.name) for p in entered if p.kind != "member"
        }
        for line in read_entrants(text, has_teams=stored.event.plan.has_teams):
            member = _member(act, line)
            if (key := member.id if member else search_key(line.name)) in seen:
                raise Refusal("event.pasted-twice", name=member.name if member else line.name)
            seen.add(key)
            if key not in known:
                person = member or people.new_person(act, "guest", checked(Details, name=line.name))
                _enter(act, stored, person.id, team=line.team * stored.event.plan.has_teams)
        return len(seen - known)


def describe_entrant(
    counter: Counter, event_id: EventId, version: int, number: int, team: str, fixed_table: str
) -> None:
    with counter.act(ActionKind.AMEND_EVENT) as act:
        stored = _open(act, event_id, version)
        event, old = stored.event, stored.entrant(number)
        if fixed_table and fixed_table not in act.house.tables:
            raise Refusal("seating.no-such-table", table=fixed_table)
        others = (n for n in event.entrants if event.attendance(n) not in ("withdrawn", "removed"))
        if fixed_table and any(
            event.entrants[n].fixed_table == fixed_table for n in others if n != number
        ):
            raise Refusal("event.table-is-fixed")
        team = "" if old.is_filler else _team(stored, team)
        if (new := old.model_copy(update={"team": team, "fixed_table": fixed_table})) != old:
            stored.add(act, new)


def mark(
    counter: Counter,
    event_id: EventId,
    number: int,
    attendance: Attendance,
    *,
    in_cash: bool = False,
) -> bool:
    """Checking in charges the fee, and taking the check-in back before any game gives it back.

    The fee waits on the entrant's tab, unless it is taken `in_cash` there and then. Returns
    whether one was charged.
    """
    with counter.act(
        ActionKind.ENTER_EVENT if attendance in _HERE else ActionKind.AMEND_EVENT
    ) as act:
        stored = _open(act, event_id)
        stored.entrant(number)
        if stored.event.attendance(number) == attendance:
            raise Refusal("event.stale")
        if (fee := _mark(act, stored, number, attendance)) and in_cash:
            till.settle_charges(act, [fee], CASH)
        return fee is not None


def check_in_everyone(
    counter: Counter, event_id: EventId, version: int, in_cash: bool = False
) -> None:
    with counter.act(ActionKind.ENTER_EVENT) as act:
        stored = _open(act, event_id, version)
        everyone = people_by_id(act, list(stored.person_ids.values()))
        for number in stored.event.having("expected"):
            if everyone[stored.person_ids[number]].kind == "erased":
                _mark(act, stored, number, "withdrawn")
            elif (fee := _mark(act, stored, number, "present")) and in_cash:
                till.settle_charges(act, [fee], CASH)


def _open(act: Act, event_id: EventId, version: int | None = None) -> StoredEvent:
    stored = still_open(act, event_id, version)
    act.subject = stored.event.plan.name
    return stored


def _person(act: Act, person_id: PersonId) -> PersonView:
    act.books.get(Person, person_id)
    person = people_by_id(act, [person_id])[person_id]
    if person.kind not in ("member", "guest", "staff"):
        raise Refusal("request.unknown")
    if person.barred:
        raise Refusal("visit.barred", name=person.name)
    return person


def _numbers(act: Act, stored: StoredEvent) -> dict[PersonId, int]:
    everyone = people_by_id(act, list(stored.person_ids.values()))
    in_use = (number for number in stored.person_ids if number not in stored.event.joined)
    return {everyone[stored.person_ids[number]].id: number for number in in_use}


def _enter(
    act: Act, stored: StoredEvent, person_id: PersonId, *, team: str = "", is_filler: bool = False
) -> int:
    event, person = stored.event, _person(act, person_id)
    number = _numbers(act, stored).get(person.id)
    if number and event.attendance(number) != "removed":
        raise Refusal("event.already-entered", name=person.name, number=number)
    if not is_filler and len(event.having("expected", *_HERE)) >= MOST_PLAYERS:
        raise Refusal("event.too-many", most=MOST_PLAYERS)
    if number:
        stored.add(act, Marked(number=number, meeting=event.meeting, attendance="expected"))
    else:
        number = len(event.entrants) + 1
        act.book(EventEntrant, event_id=stored.id, number=number, person_id=person.id)
        stored.person_ids = {**stored.person_ids, number: person.id}
    stored.add(act, Entered(number=number, is_filler=is_filler, team=_team(stored, team)))
    return number


def _team(stored: StoredEvent, typed: str) -> str:
    """The team as it was first spelt, whatever the width or the kana."""
    known = {search_key(team): team for team in stored.event.teams}
    return known.get(search_key(typed), one_line(typed, MAX_NAME))


def _member(act: Act, line: Pasted) -> PersonView | None:
    """A spreadsheet drops the zeros that a member number begins with."""
    number = line.member_number.lstrip("0")
    if not line.name:
        holders = act.books.where(Person, col(Person.id).in_(people.found_by(number or "0")))
        found = (row for row in holders if row.number and row.number.lstrip("0") == number)
        if (holder := next(found, None)) is None:
            raise Refusal("event.pasted-no-member", number=line.member_number)
        return people.person_view(holder)
    named = people.members_called(act, line.name)
    if numbered := [member for member in named if number and member.number.lstrip("0") == number]:
        return numbered[0]
    if len(named) > 1:
        raise Refusal("event.pasted-namesakes", name=line.name)
    return named[0] if named else None


def _mark(act: Act, stored: StoredEvent, number: int, attendance: Attendance) -> ChargeId | None:
    """Returns the charge, if it made one."""
    event, charge_id = stored.event, None
    meeting, played = event.meeting, event.rounds_of(number)
    played_today = event.has_played_this_meeting(number)
    if (attendance == "expected" and played_today) or (attendance == "removed" and played):
        raise Refusal("event.has-played")
    own = event.numbers_of(number)
    fees = act.books.all(EventFee, event_id=stored.id, number=own, meeting=meeting)
    fee = next((fee for fee in fees if till.stands(act, fee.charge_id)), None)
    if attendance in ("expected", "removed") and fee:
        till.reverse(act, act.books.get(Charge, fee.charge_id))
    elif attendance in _HERE and event.attendance(number) not in _HERE:
        # A fee that was waived at the till stays waived for someone who withdraws and returns.
        charge_id = _arrive(act, stored, number, pays=not (fee or played_today))
    stored.add(act, Marked(number=number, meeting=meeting, attendance=attendance))
    return charge_id


def _arrive(act: Act, stored: StoredEvent, number: int, *, pays: bool) -> ChargeId | None:
    act.need_open_day()
    event, person = stored.event, _person(act, stored.person_ids[number])
    if person.kind == "staff":
        return None
    visit_id, fee = floor.arrive(act, person.id).visit_id, event.plan.entry_fee
    if not (pays and fee) or event.entrants[number].is_filler:
        return None
    charge_id = till.charge(act, "entry-fee", fee, visit_id, label=event.plan.name)
    act.book(
        EventFee, event_id=stored.id, number=number, meeting=event.meeting, charge_id=charge_id
    )
    return charge_id
