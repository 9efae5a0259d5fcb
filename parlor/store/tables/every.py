"""All the tables at once. A start loads only those that the floor needs."""

from parlor.store.tables import (  # noqa: F401
    cash,
    days,
    devices,
    event_steps,
    events,
    floor,
    games,
    house,
    importing,
    owner,
    people,
    printing,
    standings,
    till,
)
from parlor.store.tables.base import Action, Booked, Row

METADATA = Row.metadata
BOOKS: tuple[type[Row], ...] = (Action, *Booked.__subclasses__())
