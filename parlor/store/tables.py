"""The books, which are only ever added to, and the working tables beside them."""

import datetime as dt

from sqlalchemy import BigInteger, Index, UniqueConstraint
from sqlmodel import Field, SQLModel


class Row(SQLModel):
    # Rows are never validated, and building the validators would slow every start.
    model_config = {"defer_build": True}

    id: int = Field(default=None, primary_key=True)


class Booked(Row):
    """A row of the books. The database refuses to update or delete one."""

    action_id: int = Field(default=None, foreign_key="action.id")
    # No foreign key: what is done while the house is closed belongs to the next day it opens.
    day_id: int = Field(default=None, index=True)
    at: dt.datetime = Field(default=None)


class Action(Row, table=True):
    """One thing that staff did, and so one transaction. Every booked row names one."""

    day_id: int = Field(index=True)
    at: dt.datetime
    kind: str
    staff_id: int | None = Field(default=None, foreign_key="person.id")
    reason: str = ""
    subject: str = ""


class HouseVersion(Booked, table=True):
    body: str


class Terms(Booked, table=True):
    """A rule set or a tariff, exactly as some game or rental began under it."""

    digest: str = Field(unique=True)
    body: str


class RuleVersion(Booked, table=True):
    """One version of a rule set of the house's own. With no terms, the rule set is retired."""

    name: str = Field(index=True)
    terms_id: int | None = Field(default=None, foreign_key="terms.id")


class Day(Booked, table=True):
    date: dt.date = Field(index=True)
    part: int
    opening_float: int


class Closing(Booked, table=True):
    totals: str
    digest: str


class CashMove(Booked, table=True):
    yen: int


class DrawerCount(Booked, table=True):
    pieces: str
    counted: int
    expected: int


class Shift(Booked, table=True):
    """The count that was accepted at a handover or at closing."""

    count_id: int = Field(foreign_key="drawercount.id", unique=True)


class Visit(Booked, table=True):
    person_id: int = Field(foreign_key="person.id", index=True)
    for_rental: bool = False


class Rental(Booked, table=True):
    visit_id: int = Field(foreign_key="visit.id")
    tariff_id: int = Field(foreign_key="terms.id")
    tax_included: bool


class RentalEvent(Booked, table=True):
    rental_id: int = Field(foreign_key="rental.id", index=True)
    kind: str
    table: str
    guest: int | None = None


class Game(Booked, table=True):
    public_id: str = Field(unique=True)
    source: str
    table: str
    rules_id: int = Field(foreign_key="terms.id")
    options: str
    started_at: dt.datetime | None
    # When a game that was entered late or imported really ended, and the day that was.
    dated_at: dt.datetime | None = None
    business_date: dt.date | None = None
    tariff_id: int | None = Field(default=None, foreign_key="terms.id")
    tax_included: bool = True
    first_chair: int = 0
    follows_id: int | None = Field(default=None, foreign_key="game.id")
    rental_id: int | None = Field(default=None, foreign_key="rental.id")
    imported_fees: str | None = None
    fingerprint: str | None = Field(default=None, index=True)


class Seat(Booked, table=True):
    """`seat` is one past the last for the player who sits this game out."""

    game_id: int = Field(foreign_key="game.id", index=True)
    seat: int
    person_id: int = Field(foreign_key="person.id", index=True)
    visit_id: int | None = Field(default=None, foreign_key="visit.id", index=True)
    customer_class: str = "general"
    is_staff: bool = False


class GameEvent(Booked, table=True):
    """Puts `entries` in place of `removed` entries at `position`, or undoes or voids."""

    __table_args__ = (UniqueConstraint("game_id", "version"),)

    game_id: int = Field(foreign_key="game.id")
    version: int
    kind: str
    position: int = 0
    removed: int = 0
    entries: str = "[]"
    ended_at: dt.datetime | None = None


class Absence(Booked, table=True):
    game_id: int = Field(foreign_key="game.id", index=True)
    seat: int
    kind: str
    substitute_id: int | None = Field(default=None, foreign_key="person.id")
    below_start: bool = False


class Charge(Booked, table=True):
    """One line of a tab. A staff member's own fee has `staff_id` and is on no tab."""

    kind: str
    yen: int
    tax_percent: int
    reduced_rate: bool = False
    tax_included: bool = True
    label: str = ""
    visit_id: int | None = Field(default=None, foreign_key="visit.id", index=True)
    staff_id: int | None = Field(default=None, foreign_key="person.id")
    game_id: int | None = Field(default=None, foreign_key="game.id", index=True)
    for_seat: int | None = None
    rental_id: int | None = Field(default=None, foreign_key="rental.id")
    applies_to: int | None = Field(default=None, foreign_key="charge.id")
    reverses: int | None = Field(default=None, foreign_key="charge.id", unique=True)
    corrects_day: int | None = None
    ticket_holder_id: int | None = Field(default=None, foreign_key="person.id", index=True)
    tickets: int = 0


class Receipt(Booked, table=True):
    """Settles whole charges. A write-off is one with no number."""

    __table_args__ = (UniqueConstraint("series", "number"),)

    kind: str
    series: int
    number: int | None
    house_id: int = Field(foreign_key="houseversion.id")
    total: int = Field(sa_type=BigInteger)
    taxes: str
    reverses: int | None = Field(default=None, foreign_key="receipt.id", unique=True)


class ReceiptLine(Booked, table=True):
    receipt_id: int = Field(foreign_key="receipt.id", index=True)
    charge_id: int = Field(foreign_key="charge.id", index=True)
    sign: int


class Payment(Booked, table=True):
    receipt_id: int = Field(foreign_key="receipt.id", index=True)
    method: str
    yen: int = Field(sa_type=BigInteger)
    tendered: int = Field(sa_type=BigInteger)


class ReceiptPrint(Booked, table=True):
    receipt_id: int = Field(foreign_key="receipt.id", index=True)


class Head(Row, table=True):
    """The one row that every action locks, and that other counters watch."""

    action_id: int
    day_id: int
    day_is_open: bool
    house_id: int | None
    series: int
    clock: dt.datetime | None


class Person(Row, table=True):
    """Personal details stay out of the books, so that they can be edited and erased."""

    kind: str = Field(index=True)
    name: str = Field(index=True)
    search_key: str
    reading: str = ""
    number: str | None = Field(default=None, unique=True)
    customer_class: str = "general"
    notes: str = ""
    age_confirmed: bool = False
    barred: bool = False
    merged_into: int | None = Field(default=None, foreign_key="person.id", index=True)


class Presence(Row, table=True):
    """A visit that is under way."""

    visit_id: int = Field(foreign_key="visit.id", unique=True)
    person_id: int = Field(foreign_key="person.id", unique=True)
    customer_class: str
    last_call: bool = False
    waiting_for: str | None = None
    waiting_since: dt.datetime | None = None


class TableUse(Row, table=True):
    table: str = Field(unique=True)
    game_id: int | None = Field(default=None, foreign_key="game.id")
    rental_id: int | None = Field(default=None, foreign_key="rental.id")


class Reservation(Row, table=True):
    table: str
    name: str
    people: int
    starts_at: dt.datetime
    ends_at: dt.datetime = Field(index=True)
    note: str = ""


class Addressee(Row, table=True):
    receipt_id: int = Field(foreign_key="receipt.id", unique=True)
    name: str
    proviso: str


class PrintJob(Row, table=True):
    station: str
    document: str
    subject: str
    state: str = "waiting"
    problem: str = ""
    reissue: bool = False
    open_drawer: bool = False


class Pin(Row, table=True):
    """The manager's PIN. With no row, nothing asks for one."""

    pin_hash: str
    recovery_hash: str
    wrong_tries: int = 0
    last_try: dt.datetime | None = None


class GameIndex(Row, table=True):
    """A cache for searching games. Its id is the game's."""

    status: str = Field(index=True)
    date: dt.date = Field(index=True)
    table: str
    at: dt.datetime = Field(index=True)


class OpenCharge(Row, table=True):
    """A cache of the charges that are still to be paid. Its id is the charge's."""

    visit_id: int = Field(foreign_key="visit.id", index=True)


class SeatResult(Row, table=True):
    """A cache of what a finished game means for one player, and of their rating after it."""

    __table_args__ = (Index("ix_seatresult_person_id_at", "person_id", "at"),)

    game_id: int = Field(index=True)
    seat: int
    person_id: int
    at: dt.datetime = Field(index=True)
    month: int
    rules: str
    players: int
    figures: str
    stake: str
    rating: str | None = None


class ResultTotal(Row, table=True):
    """A cache of a person's figures in one month (as 202612), or in month 0 for all time."""

    __table_args__ = (UniqueConstraint("month", "person_id", "rules", "players"),)

    month: int
    person_id: int
    rules: str
    players: int
    figures: str


class YakumanWin(Row, table=True):
    """A cache of the yakuman. `win` is as in the record, from the entry at `position`."""

    game_id: int = Field(index=True)
    position: int
    win: str
    seat: int
    person_id: int = Field(index=True)
    at: dt.datetime = Field(index=True)
    month: int = Field(index=True)
    rules: str
    players: int


class Tallied(Row, table=True):
    """How far the standings have followed the books, and from when the ratings are stale."""

    event_id: int
    unrated_from: dt.datetime | None


BOOKS: tuple[type[Row], ...] = (Action, *Booked.__subclasses__())
