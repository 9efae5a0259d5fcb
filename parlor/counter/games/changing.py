"""The one path by which a game changes, with everything that must follow it."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import datetime
from typing import Any

from parlor.counter.core import Act
from parlor.counter.games.fees import tell_the_till
from parlor.counter.games.on_the_floor import follow_on_the_floor
from parlor.counter.games.prices import prices_at
from parlor.counter.games.stored import (
    Arrangement,
    ChangeKind,
    StoredGame,
    entries_json,
    index_fields,
)
from parlor.refusal import Refusal
from parlor.rules.entries import Entry
from parlor.rules.game import Game
from parlor.store.tables.floor import TableUse
from parlor.store.tables.games import GameChange, GameIndex, Seat


def change_game(
    act: Act,
    stored: StoredGame,
    kind: ChangeKind,
    game: Game | None,
    position: int = 0,
    removed: int = 0,
    entries: Sequence[Entry] = (),
    arrangement: Arrangement | None = None,
) -> None:
    """`game` is as it stands after the change, and None once it is void or cancelled."""
    row, was, version = stored.row, stored.arrangement, stored.version + 1
    new = arrangement or was
    ended_at = _ended_at(act, stored) if game and game.result else None
    change_id = act.book(
        GameChange,
        game_id=row.id,
        version=version,
        kind=kind,
        position=position,
        removed=removed,
        entries=entries_json(entries),
        ended_at=ended_at,
        table=None if new.table == was.table else new.table,
        **({} if new.started_at == was.started_at else _new_start(act, stored, new.started_at)),
    )
    if game and stored.status == "running" and ended_at is None and new == was:
        return
    seat_ids = [
        act.book(Seat, game_id=row.id, seat=seat, version=version, **occupant._asdict())
        for seat, occupant in enumerate(new.occupants)
        if occupant != was.occupants[seat]
    ]
    after = replace(
        stored,
        changes=[*stored.changes, act.books.get(GameChange, change_id)],
        every_seat=[*stored.every_seat, *act.books.having(Seat, "id", seat_ids)],
    )
    if new != was or (stored.status, after.status) == ("finished", "running"):
        follow_on_the_floor(act, stored, after)
    status, day, table, at = index_fields(act, after)
    act.books.update(GameIndex, row.id, status=status, date=day, table=table, at=at)
    if row.tariff_id is not None:
        tell_the_till(act, after, day)


def _new_start(act: Act, stored: StoredGame, started_at: datetime | None) -> dict[str, Any]:
    """With the prices of that time. If its rules were no longer offered, it keeps its own."""
    fields: dict[str, Any] = {"started_at": started_at}
    if started_at and stored.row.tariff_id:
        with suppress(Refusal):
            fields |= prices_at(act, stored.rules.name, started_at)._asdict()
    return fields


def _ended_at(act: Act, stored: StoredGame) -> datetime:
    """A game that is ended again after its table has moved on keeps its first time."""
    played_on = act.books.last(TableUse, game_id=stored.row.id) is not None
    earlier = stored.ended_at or (None if played_on else stored.last_ended_at)
    return earlier or stored.row.dated_at or act.now
