"""Tournaments, leagues and ranking events, as their own room keeps them."""

from sqlalchemy import UniqueConstraint
from sqlmodel import Field

from parlor.ids import ChargeId, EventId, PersonId
from parlor.store.tables.base import Booked


class EventRow(Booked, table=True):
    __tablename__ = "event"

    id: EventId = Field(default=None, primary_key=True)
    lots: int
    """Seeds the event's draws, and the lots that split its ties."""


class EventStepRow(Booked, table=True):
    """One thing that happened in an event. The event is the fold of its steps."""

    __tablename__ = "eventstep"
    __table_args__ = (UniqueConstraint("event_id", "version"),)

    event_id: EventId = Field(foreign_key="event.id")
    version: int
    body: str


class EventEntrant(Booked, table=True):
    """Steps know an entrant by number alone."""

    __table_args__ = (UniqueConstraint("event_id", "number"),)

    event_id: EventId = Field(foreign_key="event.id")
    number: int
    person_id: PersonId = Field(foreign_key="person.id", index=True)


class EventFee(Booked, table=True):
    event_id: EventId = Field(foreign_key="event.id", index=True)
    number: int
    meeting: int
    charge_id: ChargeId = Field(foreign_key="charge.id", unique=True)
