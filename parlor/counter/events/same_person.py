"""How events follow a merge or an erasure."""

from collections.abc import Iterator, Sequence

from parlor.counter import till
from parlor.counter.core import Act
from parlor.counter.events.stored import StoredEvent, load
from parlor.counter.people import all_ids_of
from parlor.events.steps import Joined, Marked
from parlor.ids import PersonId
from parlor.refusal import Refusal
from parlor.store.tables.event_steps import EventEntrant, EventFee
from parlor.store.tables.till import Charge


def join_entries(act: Act, duplicate_id: PersonId, kept_id: PersonId) -> None:
    """Someone who entered twice keeps one number, all their results, and one fee a meeting."""
    ids = all_ids_of(act, kept_id) + all_ids_of(act, duplicate_id)
    for stored, numbers in _entries(act, ids, at_least=2):
        event = stored.event
        rounds = [round_ for number in numbers for round_ in event.rounds_of(number)]
        if len(set(rounds)) < len(rounds):
            raise Refusal("event.two-people", event=event.plan.name)
        into, *others = sorted(numbers, key=lambda number: _claim(stored, number))
        for number in others:
            _join(act, stored, number, into)
        _give_back_second_fees(act, stored, into)


def strike_entries(act: Act, ids: Sequence[PersonId]) -> None:
    """Nobody waits for an erased entrant. What they have played stays in the standings."""
    for stored, numbers in _entries(act, ids):
        event = stored.event
        for number in () if event.is_closed else numbers:
            if event.attendance(number) not in ("withdrawn", "removed"):
                gone = "withdrawn" if event.rounds_of(number) else "removed"
                stored.add(act, Marked(number=number, meeting=event.meeting, attendance=gone))


def _entries(
    act: Act, ids: Sequence[PersonId], at_least: int = 1
) -> Iterator[tuple[StoredEvent, list[int]]]:
    rows = act.books.all(EventEntrant, person_id=list(ids))
    for event_id in sorted({row.event_id for row in rows}):
        if len(numbers := [row.number for row in rows if row.event_id == event_id]) >= at_least:
            stored = load(act, event_id)
            yield stored, [number for number in numbers if number not in stored.event.joined]


def _claim(stored: StoredEvent, number: int) -> tuple[bool, bool, bool, int]:
    """The lowest is the number that is kept: best of all, one that is on a score sheet."""
    event = stored.event
    is_removed = event.attendance(number) == "removed"
    return is_removed, event.entrants[number].is_filler, not event.rounds_of(number), number


def _join(act: Act, stored: StoredEvent, number: int, into: int) -> None:
    event = stored.event
    attendance, own = event.attendance(number), event.entrants[into]
    stored.add(act, Joined(number=number, into=into))
    if attendance in ("present", "resting") and event.attendance(into) != "present":
        stored.add(act, Marked(number=into, meeting=event.meeting, attendance=attendance))
    if (team := event.entrants[number].team) and not own.team:
        stored.add(act, own.model_copy(update={"team": team}))


def _give_back_second_fees(act: Act, stored: StoredEvent, number: int) -> None:
    """One that has been paid is the one that stays."""
    fees = act.books.all(EventFee, event_id=stored.id, number=stored.event.numbers_of(number))
    standing = [fee for fee in fees if till.stands(act, fee.charge_id)]
    standing.sort(key=lambda fee: (not till.is_paid(act, fee.charge_id), fee.number != number))
    meetings = set()
    for fee in standing:
        if fee.meeting in meetings:
            till.reverse(act, act.books.get(Charge, fee.charge_id))
        meetings.add(fee.meeting)
