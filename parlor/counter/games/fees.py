"""Tells the till what a game's fees depend on, whenever the game changes."""

from collections.abc import Iterator, Sequence
from datetime import date
from typing import Any

from sqlmodel import col, select

from parlor.counter import till
from parlor.counter.core import Act, Reader
from parlor.counter.games.prices import prices_agree
from parlor.counter.games.stored import Source, StoredGame, index_fields, load_many
from parlor.ids import DayId
from parlor.store.tables.days import Day
from parlor.store.tables.games import GameIndex, GameRow
from parlor.store.tables.till import Charge, PlayedSeat

_UNTOLD = (
    select(GameIndex.id)
    .join(GameRow, col(GameRow.id) == GameIndex.id)
    .where(col(GameRow.house_id).is_(None), col(GameRow.tariff_id).is_not(None))
    .where(~select(PlayedSeat.id).where(PlayedSeat.game_id == GameIndex.id).exists())
)


def tell_the_till(act: Act, stored: StoredGame, day: date) -> None:
    for older in _untold(act, stored, day):
        act.books.add_many(PlayedSeat, _rows(act, older))
    till.follow_game(act, stored.row.id, _rows(act, stored))


def fees_agree(reader: Reader, games: Sequence[StoredGame]) -> bool:
    """With the prices. Games of formats before 0014 name none, and stay as they were charged."""
    priced = [stored for stored in games if stored.row.house_id or not stored.ended_at]
    ids = [stored.row.id for stored in priced]
    costs, charges = till.SeatCosts(reader, ids), reader.books.grouped(Charge, "game_id", ids)

    def holds(stored: StoredGame) -> Iterator[bool]:
        key, facts = stored.row.id, _facts(reader, stored)
        seats, owed = costs.seats[key], costs.owed(key)
        names = facts[0].keys() if facts else ()
        yield prices_agree(reader, stored.row, stored.rules.name)
        yield facts == [{name: getattr(seat, name) for name in names} for seat in seats]
        yield all(seat.stamp == costs.stamp_of(seat) for seat in seats)
        yield not any(till.differences(till.fees_charged(charges[key]), owed))
        yield sum(fee.yen for fee in owed) == sum(charge.yen for charge in charges[key])

    return all(all(holds(stored)) for stored in priced)


def earlier_day_of(reader: Reader, stored: StoredGame, day_id: DayId) -> DayId | None:
    """The day before `day_id` on which the game was played out, if there is one."""
    if stored.source == Source.LATE:
        played = reader.books.last(Day, date=stored.row.business_date)
        return played.id if played and played.id < day_id else None
    return next((e.day_id for e in stored.changes if e.ended_at and e.day_id < day_id), None)


def _rows(act: Act, stored: StoredGame) -> list[dict[str, Any]]:
    played_in = earlier_day_of(act, stored, act.head.day_id) or act.head.day_id
    return [seat | {"played_in": played_in} for seat in _facts(act, stored)]


def _facts(reader: Reader, stored: StoredGame) -> list[dict[str, Any]]:
    row = stored.row
    if stored.status != "finished" or row.tariff_id is None or not stored.game.result:
        return []
    game = {
        "game_id": row.id,
        "rules": stored.rules.name,
        "date": row.priced_on or index_fields(reader, stored)[1],
        "started_at": row.started_at or row.at,
        "ended_at": stored.ended_at,
        "house_id": row.house_id,
        "tariff_id": row.tariff_id,
        "tax_included": row.tax_included,
    }
    own = ("seat", "person_id", "visit_id", "customer_class", "is_staff")
    top = stored.game.result.top
    return [
        game | {name: getattr(seat, name) for name in own} | {"is_top": seat.seat == top}
        for seat in stored.players
    ]


def _untold(reader: Reader, stored: StoredGame, day: date) -> list[StoredGame]:
    """The games of its date from before the till kept count, which it must now count too."""
    ids = [row.id for row in reader.books.ask(_UNTOLD, GameIndex, date=day)]
    # This one too, as it was, so that the games after it follow if it is now void.
    return [
        older.after_changes(stored.version - 1) if older.row.id == stored.row.id else older
        for older in load_many(reader, ids)
    ]
