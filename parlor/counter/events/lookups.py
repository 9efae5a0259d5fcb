"""Finding events: all of them, today's on the floor, and one member's."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from datetime import date

from sqlmodel import col

from parlor.counter.core import Counter
from parlor.counter.events.report import total_of
from parlor.counter.events.stored import load
from parlor.counter.events.view import event_view
from parlor.counter.events.wording import round_title, stage_text
from parlor.counter.floor import EventNote
from parlor.counter.house import todays_date
from parlor.counter.people import all_ids_of
from parlor.events.steps import Closed, step_from_json
from parlor.ids import EventId, GameId, PersonId
from parlor.store.tables.event_steps import EventEntrant, EventStepRow
from parlor.store.tables.events import EventIndex
from parlor.tabular import Cell, Section
from parlor.text import t
from parlor.text.figures import date_text

_MOST_ON_A_MEMBERS_PAGE = 12
# Each is worked out from every game between its dates.
_RANKING_EVENTS_LOOKED_AT = 2


@dataclass(frozen=True)
class EventSummary:
    id: EventId
    name: str
    date: date
    is_open: bool
    format: str


@dataclass(frozen=True)
class EventOnFloor:
    id: EventId
    name: str
    stage: str
    tables: Mapping[GameId, EventNote]
    """By the game's id."""


def all_events(counter: Counter) -> list[EventSummary]:
    """The open ones first, and then the newest."""
    order = [col(EventIndex.is_open).desc(), col(EventIndex.date).desc(), col(EventIndex.id).desc()]
    with counter.read() as reader:
        rows = reader.books.where(EventIndex, order=order)
    return list(map(_summary, rows))


def on_floor(counter: Counter) -> list[EventOnFloor]:
    """The tournaments and leagues that meet today, or have people at their tables."""
    found, today = [], todays_date(counter)
    with counter.read() as reader:
        for row in reader.books.all(EventIndex, is_open=True):
            stored = load(reader, row.id, latest_round_only=True)
            event, plan, last = stored.event, stored.event.plan, stored.event.begun - 1
            if plan.rounds and (today in plan.dates or event.is_in_play or event.having("present")):
                tables = {
                    game.row.id: EventNote(plan.name, round_title(plan, last), event.countdown(n))
                    for (_, n), game in stored.games.items()
                }
                found.append(EventOnFloor(row.id, plan.name, stage_text(event), tables))
    return found


def notes_of(events: Iterable[EventOnFloor]) -> dict[GameId, EventNote]:
    return {game_id: note for event in events for game_id, note in event.tables.items()}


def shown_today(counter: Counter) -> list[EventSummary]:
    """For a board: those on the floor, ranking events under way, and today's final results."""
    meeting, today = {event.id for event in on_floor(counter)}, todays_date(counter)
    with counter.read() as reader:
        books = reader.books
        steps = books.all(EventStepRow, day_id=reader.head.day_id)
        closed = [step.event_id for step in steps if isinstance(step_from_json(step.body), Closed)]
        counting = [
            row
            for row in books.all(EventIndex, is_open=True)
            if row.id in meeting or (row.format == "ranking" and row.date <= today)
        ]
        return list(map(_summary, counting + books.having(EventIndex, "id", closed, is_open=False)))


def events_of(counter: Counter, person_id: PersonId) -> Section:
    """The latest events in which the person has a rank."""
    rows: list[list[Cell]] = []
    with counter.snapshot(), counter.read() as reader:
        books, own = reader.books, all_ids_of(reader, person_id)
        entered = [entry.event_id for entry in books.all(EventEntrant, person_id=own)]
        open_to_all = books.all(EventIndex, format="ranking")[-_RANKING_EVENTS_LOOKED_AT:]
        found = books.by_id(EventIndex, entered) | {row.id: row for row in open_to_all}
        for row in sorted(found.values(), key=lambda row: (row.date, row.id), reverse=True):
            view = event_view(counter, row.id)
            ranked = [(line, person) for line, person in view.standings if line.rank]
            rows += [
                [
                    date_text(row.date),
                    row.name,
                    t("event.rank-of", rank=line.rank, n=len(ranked)),
                    total_of(view.event.plan, line),
                    stage_text(view.event) if row.is_open else "",
                ]
                for line, person in ranked
                if person.id in own
            ]
            if len(rows) >= _MOST_ON_A_MEMBERS_PAGE:
                break
    heads = [t("column.date"), t("event.title"), t("standings.rank"), t("event.total")]
    return Section(t("event.title"), [*heads, t("column.note")], rows, wide=True)


def _summary(row: EventIndex) -> EventSummary:
    return EventSummary(row.id, row.name, row.date, row.is_open, row.format)
