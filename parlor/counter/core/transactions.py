"""One transaction: a view of the books, or an action on them."""

import hashlib
from collections.abc import Callable
from datetime import date, datetime, timedelta
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple, ParamSpec

from sqlmodel import col

from parlor.counter.core.access import Duty
from parlor.counter.core.documents import Documents
from parlor.counter.core.house import House
from parlor.counter.core.kinds import ActionKind, Trait
from parlor.counter.core.price_list import in_force
from parlor.counter.core.refusals import (
    ClockBehind,
    ClockInDoubt,
    DayNotOpen,
    NotAllowed,
    PinNeeded,
)
from parlor.counter.core.roles import Role
from parlor.counter.core.session import Session
from parlor.counter.station import Station
from parlor.data import D, Data, one_line
from parlor.ids import ActionId, DayId, HouseId, Id, PersonId, TermsId
from parlor.store.books import Books, HasId
from parlor.store.tables.base import Action, Edit, Head
from parlor.store.tables.days import Closing, Day
from parlor.store.tables.games import GameIndex
from parlor.store.tables.house import HouseVersion, Pin, StaffPin, Terms
from parlor.text.figures import moment_text

P = ParamSpec("P")

# Time services nudge a clock back by seconds, and two counters never quite agree.
_CLOCK_SLACK = timedelta(minutes=2)
_ONE_DAY = timedelta(days=1)
_LONGEST_LULL, _LONGEST_HOLIDAY = timedelta(hours=36), timedelta(days=10)
_PLAY = (ActionKind.OPEN_DAY, ActionKind.START_GAME, ActionKind.RECORD, ActionKind.RUN_EVENT)
_PLAY_STOPS = timedelta(hours=2)


class Caller(NamedTuple):
    """Who opens a transaction, where, and when."""

    session: Session
    station: Station
    documents: Documents
    now: datetime


class Reader:
    """A consistent view of the books."""

    def __init__(self, caller: Caller, books: Books) -> None:
        self.session, self.station, self._documents, self.now = caller
        self.books = books
        self.head = books.get(Head, 1)
        self._dates: dict[DayId, date] = {}
        self._documents.follow(self.head.series)

    @property
    def role(self) -> Role:
        """In a house with no PIN, everyone is the manager."""
        return self.session.approval.role if self.books.last(Pin) else Role.MANAGER

    @property
    def is_manager(self) -> bool:
        return self.role == Role.MANAGER

    def may(self, duty: Duty) -> bool:
        return self.role >= self._role_for(duty)

    def need_right(self, duty: Duty) -> None:
        self.need_role(self._role_for(duty))

    def need_manager(self) -> None:
        self.need_role(Role.MANAGER)

    def need_role(self, role: Role) -> None:
        if role > Role.STAFF and self.role < role:
            raise PinNeeded(role)

    def _role_for(self, duty: Duty) -> Role:
        leads = duty == ActionKind.CLOSE_DAY and self.books.last(StaffPin, role=Role.LEADER.value)
        return self.house.access.role_for(duty, has_a_leader=bool(leads))

    @cached_property
    def house(self) -> House:
        """With today's prices."""
        stored = self.stored_house
        return in_force(stored, self.date_at(self.now)) if stored.pricing.changes else stored

    @property
    def stored_house(self) -> House:
        return House() if self.head.house_id is None else self.house_version(self.head.house_id)

    def date_at(self, moment: datetime, *, with_paper: bool = False) -> date:
        """The business date of a moment: that of the day that was open then, or else the clock's.

        A day that was opened by a wrong clock accounts for no moment, and one that is overdue only
        for as long as play runs on from before the turn. `with_paper` takes the games that have
        been copied from paper for play too, so its answer can change, and must be stored.
        """
        by_clock = self.stored_house.business_date(moment)
        near = self.books.all(Day, date=[by_clock - _ONE_DAY, by_clock, by_clock + _ONE_DAY])
        if opened := [each for each in near if moment - _ONE_DAY < each.at <= moment]:
            day = opened[-1]
            closing = day.id != self.head.day_id and self.books.last(Closing, day_id=day.id)
            if not closing or closing.at >= moment:
                return day.date if self._is_in_play(day, moment, with_paper) else by_clock
        return by_clock

    def _is_in_play(self, day: Day, moment: datetime, with_paper: bool) -> bool:
        house, at = self.stored_house, col(Action.at)
        turn = max(house.at(day.date + _ONE_DAY, house.day_turns_at * 60), day.at)
        if moment < turn:
            return True
        of_play = col(Action.day_id) == day.id, col(Action.kind).in_(_PLAY)
        played = self.books.where(Action, *of_play, at > turn - _PLAY_STOPS, at <= moment)
        ended = col(GameIndex.at) > turn - _PLAY_STOPS, col(GameIndex.at) <= moment
        copied = self.books.where(GameIndex, *ended) if with_paper else []
        times = sorted([action.at for action in played] + [game.at for game in copied])
        gaps = (later - earlier for earlier, later in pairwise([*times, moment]))
        return bool(times) and times[0] <= turn and max(gaps) < _PLAY_STOPS

    def date_of(self, day_id: DayId) -> date | None:
        """None for the day that has yet to be opened."""
        if day_id not in self._dates and (day := self.books.last(Day, id=day_id)):
            self._dates[day_id] = day.date
        return self._dates.get(day_id)

    def house_version(self, version: HouseId) -> House:
        return self._documents.get(self.books, House, HouseVersion, version)

    def terms(self, model: type[D], terms_id: TermsId) -> D:
        return self._documents.get(self.books, model, Terms, terms_id)


class Act(Reader):
    """One action under way. Its rows are stored together or not at all."""

    def __init__(
        self,
        caller: Caller,
        books: Books,
        kind: ActionKind,
        subject: object,
        reason: str,
        request_key: str | None,
    ) -> None:
        super().__init__(caller, books)
        self.kind, self.subject, self.reason = kind, str(subject), one_line(reason)
        self._action_id: ActionId | None = None
        self._request_key = request_key
        if kind not in self.session.rights:
            raise NotAllowed("request.not-allowed")
        self.need_right(kind)
        if Trait.UNTIMED not in kind.traits and self.head.clock:
            self._query_the_clock(self.head.clock)
            self.now = max(self.now, self.head.clock)

    @property
    def action_id(self) -> ActionId:
        return self._action_id or self.leave_a_trace()

    def leave_a_trace(self) -> ActionId:
        """The action's own row. It waits for a change, so that doing nothing leaves none."""
        if self._action_id is None:
            self._action_id = self.books.add(
                Action,
                day_id=self.head.day_id,
                at=self.now,
                kind=self.kind.value,
                staff_id=self.session.staff_id,
                reason=self.reason,
                subject=self.subject,
                device=self.session.device or None,
                request_key=self._request_key,
                approved_by=self.session.approval.staff_id,
            )
            clock = {} if Trait.UNTIMED in self.kind.traits else {"clock": self.now}
            self.books.update(Head, 1, action_id=self._action_id, **clock)
        return self._action_id

    def note_change(
        self, field: str, old: object, new: object, person_id: PersonId | None = None
    ) -> None:
        """For the audit, which words it as `field.NAME`. A person's go when they are erased."""
        if (before := _as_text(old)) != (after := _as_text(new)):
            self.books.add(
                Edit,
                action_id=self.action_id,
                person_id=person_id,
                field=field,
                old=before,
                new=after,
            )

    def book(self, model: Callable[P, HasId[Id]], /, *args: P.args, **fields: P.kwargs) -> Id:
        fields.update(action_id=self.action_id, day_id=self.head.day_id, at=self.now)
        return self.books.add(model, *args, **fields)

    def keep_terms(self, terms: Data) -> TermsId:
        body = terms.model_dump_json()
        digest = hashlib.sha256(body.encode()).hexdigest()
        known = self.books.last(Terms, digest=digest)
        return known.id if known else self.book(Terms, digest=digest, body=body)

    def _query_the_clock(self, last: datetime) -> None:
        if self.now < last - _CLOCK_SLACK:
            raise ClockBehind("clock.behind", last=moment_text(self.house.local(last)))
        if self.now - last > (_LONGEST_LULL if self.head.day_is_open else _LONGEST_HOLIDAY):
            now, then = (moment_text(self.house.local(each)) for each in (self.now, last))
            raise ClockInDoubt("clock.ahead", now=now, last=then, days=(self.now - last).days)

    def need_open_day(self) -> None:
        if not self.head.day_is_open:
            raise DayNotOpen("day.not-open")


def _as_text(value: object) -> str:
    if isinstance(value, bool):
        return "✓" if value else "□"
    return "" if value is None else str(value)
