"""Finding past games."""

from collections.abc import Sequence
from datetime import date, datetime, timedelta
from functools import partial
from typing import Any, NamedTuple

from sqlalchemy import ScalarSelect, Select, exists
from sqlmodel import col, select

from parlor.counter.core import Counter, Reader
from parlor.counter.games.stored import load, load_many
from parlor.counter.games.view import GameView, views_of
from parlor.counter.people import PersonView, found_by, people_by_id
from parlor.counter.till import Stamps, stamps_of
from parlor.ids import PersonId, VisitId
from parlor.refusal import Refusal
from parlor.store.books import table_of
from parlor.store.tables.floor import Visit
from parlor.store.tables.games import GameIndex, GameRow, Seat
from parlor.store.tables.people import Person

PAGE = 100
_ONE_NIGHT = timedelta(hours=12)
_NEWEST = [col(GameIndex.at).desc(), col(GameIndex.id).desc()]
_LATEST_GAMES = 5000


class VisitGames(NamedTuple):
    person: PersonView
    arrived_at: datetime
    games: list[tuple[GameView, int]]
    """Each finished game, with the seat that this person had."""
    stamps: Stamps | None


def search_games(
    counter: Counter, day: date | None = None, table: str = "", player: str = "", limit: int = PAGE
) -> list[GameView]:
    """The newest games that match. `player` is as typed into any search for a person."""
    conditions = [col(GameIndex.status) != "cancelled"]
    if day:
        conditions.append(col(GameIndex.date) == day)
    if table:
        conditions.append(col(GameIndex.table) == table)
    with counter.read() as reader:
        newest = partial(reader.books.where, GameIndex, *conditions, order=_NEWEST, limit=limit)
        theirs = _games_of(_people_found_by(player))
        seated = theirs.where(col(Seat.game_id) == GameIndex.id).exists()
        if not player.strip():
            rows = newest()
        elif day:
            rows = newest(seated)
        # The latest games fill a regular's page, without reading their years of seats.
        elif len(rows := newest(col(GameIndex.at) >= _start_of_the_latest(), seated)) < limit:
            rows = newest(col(GameIndex.id).in_(theirs))
        return views_of(reader, load_many(reader, [row.id for row in rows]))


def games_on(counter: Counter, day: date) -> list[GameView]:
    """Every game of a business day, the earliest first."""
    with counter.read() as reader:
        rows = [row for row in reader.books.all(GameIndex, date=day) if row.status != "cancelled"]
        rows.sort(key=lambda row: (row.status == "running", row.at))
        return views_of(reader, load_many(reader, [row.id for row in rows]))


def earlier_games(counter: Counter, view: GameView, limit: int) -> list[GameView]:
    """The games that were played out at the same table before it that night, the latest first."""
    with counter.read() as reader:
        until = view.ended_at or reader.now
        rows = reader.books.where(
            GameIndex,
            col(GameIndex.at).between(until - _ONE_NIGHT, until),
            col(GameIndex.table) == view.table,
            col(GameIndex.status).in_(["finished", "void"]),
            (col(GameIndex.at) < until) | (col(GameIndex.id) < view.id),
            col(GameIndex.id) != view.id,
            order=_NEWEST,
            limit=limit,
        )
        return views_of(reader, load_many(reader, [row.id for row in rows]))


def have_played_together(
    reader: Reader, ones: Sequence[PersonId], others: Sequence[PersonId]
) -> bool:
    shared = [col(GameIndex.id).in_(_games_of(ids)) for ids in (ones, others)]
    counts = col(GameIndex.status).not_in(["cancelled", "void"])
    return reader.books.count(GameIndex, *shared, counts) > 0


def game_by_public_id(counter: Counter, public_id: str) -> GameView:
    with counter.read() as reader:
        row = reader.books.last(GameRow, public_id=public_id)
        if row is None:
            raise Refusal("game.not-found", id=public_id)
        return views_of(reader, [load(reader, row.id)])[0]


def visit_games(counter: Counter, visit_id: VisitId) -> VisitGames:
    with counter.read() as reader:
        visit = reader.books.get(Visit, visit_id)
        game_ids = [seat.game_id for seat in reader.books.all(Seat, visit_id=visit_id)]
        finished = [stored for stored in load_many(reader, game_ids) if stored.ended_at]
        finished.sort(key=lambda stored: stored.ended_at or visit.at)
        return VisitGames(
            people_by_id(reader, [visit.person_id])[visit.person_id],
            reader.house.local(visit.at),
            [
                (view, seat)
                for view in views_of(reader, finished)
                for seat, player in enumerate(view.players)
                if player.visit_id == visit_id
            ],
            stamps_of(reader, visit.person_id),
        )


def _people_found_by(typed: str) -> Select[Any]:
    """With those merged into them. Left to itself, SQLite would read every name twice."""
    kept = found_by(typed).cte().prefix_with("MATERIALIZED").select()
    return select(Person.id).where(col(Person.id).in_(kept) | col(Person.merged_into).in_(kept))


def _start_of_the_latest() -> ScalarSelect[datetime]:
    """NULL while the house has no more games than that."""
    at = table_of(GameIndex).alias().c.at
    return select(at).order_by(at.desc()).offset(_LATEST_GAMES).limit(1).scalar_subquery()


def _games_of(person_ids: Sequence[PersonId] | Select[Any]) -> Select[Any]:
    """Less those in which they were entered by mistake, and have been replaced."""
    own, later = table_of(Seat), table_of(Seat).alias()
    same_seat = later.c.game_id == own.c.game_id, later.c.seat == own.c.seat
    replaced = exists().where(*same_seat, later.c.id > own.c.id)
    return select(own.c.game_id).where(own.c.person_id.in_(person_ids), ~replaced)
