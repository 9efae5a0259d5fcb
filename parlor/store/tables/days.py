"""Business days, and the counts of their drawer."""

import datetime as dt

from sqlmodel import Field

from parlor.ids import CountId, DayId
from parlor.store.tables.base import Booked


class Day(Booked, table=True):
    id: DayId = Field(default=None, primary_key=True)
    date: dt.date = Field(index=True)
    part: int
    opening_float: int


class Closing(Booked, table=True):
    totals: str
    digest: str


class DrawerCount(Booked, table=True):
    id: CountId = Field(default=None, primary_key=True)
    pieces: str
    counted: int
    expected: int
