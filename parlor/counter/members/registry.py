"""Every table that can name a person, and what merging and erasing do to it.

`tests/counter/members/test_registry.py` fails for a column that is missing here.
"""

from collections.abc import Callable, Collection, Sequence
from typing import NamedTuple

from sqlalchemy import select

from parlor.counter import events, games, people, standings
from parlor.counter.core import Act, Reader
from parlor.counter.members import following
from parlor.ids import PersonId
from parlor.store.books import table_of
from parlor.store.tables.base import Action, Edit, Row
from parlor.store.tables.devices import Device
from parlor.store.tables.event_steps import EventEntrant
from parlor.store.tables.events import EventIndex
from parlor.store.tables.floor import Presence, Reservation, Visit
from parlor.store.tables.games import Absence, Seat
from parlor.store.tables.house import StaffPin
from parlor.store.tables.importing import ImportedPerson, ImportRun
from parlor.store.tables.people import KeptApart, Person
from parlor.store.tables.standings import ResultTotal, SeatResult, YakumanWin
from parlor.store.tables.till import Addressee, Charge, PlayedSeat


class Holder(NamedTuple):
    table: type[Row]
    ids: Sequence[str] = ()
    """The columns that hold a person's id."""
    texts: Sequence[str] = ()
    """The columns that staff type into. After an erasure, the manager sees those that name them."""
    merge: Callable[[Act, PersonId, PersonId], None] | None = None
    """Given the duplicate and the kept. With none, the link from one to the other is enough."""
    erase: Callable[[Act, Sequence[PersonId]], None] | None = None
    """Given all of one person's ids. With none, a bare id may stay."""


# Merging and erasing both work down the list. Above `Person`, the two are not yet linked and the
# details are still there.
HOLDERS = (
    Holder(EventEntrant, ["person_id"], merge=events.join_entries, erase=events.strike_entries),
    Holder(Reservation, texts=["name", "phone", "note"], erase=following.erase_bookings),
    Holder(Addressee, texts=["name", "proviso"], erase=following.erase_addressees),
    Holder(
        KeptApart,
        ["person_id", "other_id"],
        merge=people.hand_over_apart,
        erase=people.forget_apart,
    ),
    Holder(
        Person,
        ["merged_into"],
        ["notes", "emergency_contact"],
        merge=following.link,
        erase=following.erase_details,
    ),
    Holder(Edit, ["person_id"], ["old", "new"], erase=following.erase_edits),
    Holder(Presence, ["person_id"], merge=following.keep_one_presence),
    Holder(PlayedSeat, ["person_id"], merge=games.follow_merge),
    Holder(SeatResult, ["person_id"], merge=standings.hand_over),
    # These two follow `SeatResult`.
    Holder(ResultTotal, ["person_id"]),
    Holder(YakumanWin, ["person_id"]),
    Holder(ImportedPerson, ["person_id"]),
    Holder(ImportRun, texts=["title"]),
    Holder(Visit, ["person_id"]),
    Holder(Seat, ["person_id"]),
    Holder(Absence, ["substitute_id"]),
    Holder(Charge, ["staff_id", "ticket_holder_id"], ["note"]),
    Holder(Action, ["staff_id", "approved_by"], ["reason", "subject"]),
    Holder(StaffPin, ["person_id"]),
    Holder(EventIndex, texts=["name"]),
    Holder(Device, texts=["name"]),
)


def named_anywhere(
    reader: Reader, ids: Collection[PersonId], but_for: Collection[type[Row]]
) -> set[PersonId]:
    """Those of them whom some table's row names."""
    found: set[PersonId] = set()
    for holder in HOLDERS:
        for name in () if holder.table in but_for else holder.ids:
            column = table_of(holder.table).c[name]
            found.update(reader.books.connection.scalars(select(column).distinct()))
    return found.intersection(ids)
