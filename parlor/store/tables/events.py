"""What the floor knows of events."""

import datetime as dt

from sqlmodel import Field

from parlor.ids import EventId, GameId
from parlor.store.tables.base import Booked, Row


class EventGame(Booked, table=True):
    """The game of one table of a round. A later row for the same table takes its place."""

    event_id: EventId = Field(foreign_key="event.id", index=True)
    round: int
    table: int
    game_id: GameId = Field(foreign_key="game.id", unique=True)


class EventIndex(Row, table=True):
    """A cache for finding events, and for the rooms below them. Its id is the event's."""

    id: EventId = Field(default=None, primary_key=True)
    name: str
    date: dt.date
    format: str
    is_open: bool = Field(index=True)
    counts_in_ranking: bool
