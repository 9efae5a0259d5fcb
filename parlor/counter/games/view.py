"""A game as screens and slips show it."""

import json
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from typing import NamedTuple

from parlor.billing.game_fees import recorded_fees
from parlor.billing.pricing import Pass
from parlor.counter.core import Counter, Reader
from parlor.counter.games.riichi import sticks_in_play
from parlor.counter.games.stored import Source, Status, StoredGame, load
from parlor.counter.people import PersonView, people_by_id
from parlor.counter.till import fees_charged, pass_lacking
from parlor.ids import EventId, GameId, RentalId, VisitId, named_by
from parlor.rules.game import Game
from parlor.rules.seats import Stick
from parlor.store.tables.base import Action
from parlor.store.tables.events import EventGame
from parlor.store.tables.floor import Presence, TableUse
from parlor.store.tables.games import Seat
from parlor.store.tables.till import Charge


class Player(NamedTuple):
    person: PersonView
    visit_id: VisitId | None
    is_staff: bool
    present: bool
    last_call: bool
    absence: str
    substitute: str
    fee: int
    pass_lacking: Pass | None
    """For a game on a table: what they must buy, or else they play it for nothing."""

    @property
    def name(self) -> str:
        return self.person.name


@dataclass(frozen=True)
class GameView:
    id: GameId
    public_id: str
    version: int
    source: Source
    status: Status
    table: str
    on_table: bool
    game: Game
    players: Sequence[Player]
    resting: Player | None
    first_chair: int
    started_at: datetime | None
    ended_at: datetime | None
    sticks: Mapping[int, Stick]
    """The riichi of the hand in play, by seat."""
    corrected: bool
    void_reason: str
    rental_id: RentalId | None
    event_id: EventId | None
    follows_id: GameId | None
    next_rules: str
    """The name of the rule set that its table goes on with."""

    @cached_property
    def names(self) -> list[str]:
        return [player.name for player in self.players]

    @property
    def everyone(self) -> list[Player]:
        """By seat, and then whoever is sitting this game out."""
        return [*self.players, *([self.resting] if self.resting else [])]

    @property
    def chairs(self) -> list[int]:
        """The seat of each chair. People keep their chairs while the first dealer goes round."""
        count = len(self.players)
        return [(chair - self.first_chair) % count for chair in range(count)]

    @property
    def has_hands(self) -> bool:
        return any(step.hand or step.ruling for step in self.game.steps)


def game_view(counter: Counter, game_id: GameId) -> GameView:
    with counter.read() as reader:
        return views_of(reader, [load(reader, game_id)])[0]


def views_of(reader: Reader, games: Sequence[StoredGame]) -> list[GameView]:
    seats = [seat for stored in games for seat in stored.seats]
    substitutes = [absence.substitute_id for stored in games for absence in stored.absences]
    people = people_by_id(reader, [*(seat.person_id for seat in seats), *substitutes])
    present = {row.visit_id: row for row in reader.books.all(Presence)}
    on_tables = {use.game_id for use in reader.books.all(TableUse)}
    sticks = sticks_in_play(reader, [g.row.id for g in games if g.status == "running"])
    in_events = reader.books.having(EventGame, "game_id", [stored.row.id for stored in games])
    events = {row.game_id: row.event_id for row in in_events}
    charges = defaultdict(list)
    for charge in reader.books.having(Charge, "game_id", [g.row.id for g in games if g.ended_at]):
        charges[charge.game_id].append(charge)

    def player(stored: StoredGame, seat: Seat, fee: int) -> Player:
        absence, presence = stored.absence(seat.seat), named_by(present, seat.visit_id)
        substitute = named_by(people, absence.substitute_id) if absence else None
        row, lacking = stored.row, None
        if presence and row.id in on_tables and not (row.rental_id or row.id in events):
            since = row.started_at or row.at
            lacking = pass_lacking(reader, presence.person_id, stored.rules.name, since)
        return Player(
            person=people[seat.person_id],
            visit_id=seat.visit_id,
            is_staff=seat.is_staff,
            present=presence is not None,
            last_call=presence is not None and presence.last_call,
            absence=absence.kind if absence else "",
            substitute=substitute.name if substitute else "",
            fee=fee,
            pass_lacking=lacking,
        )

    views = []
    for stored in games:
        row = stored.row
        fees = _fees(stored, charges[row.id])
        players = [player(stored, seat, fees.get(seat.seat, 0)) for seat in stored.seats]
        voided = stored.status == "void"
        views.append(
            GameView(
                id=row.id,
                public_id=row.public_id,
                version=stored.version,
                source=stored.source,
                status=stored.status,
                table=row.table,
                on_table=row.id in on_tables,
                game=stored.game,
                players=players[: stored.rules.players],
                resting=players[-1] if len(players) > stored.rules.players else None,
                first_chair=row.first_chair,
                started_at=row.started_at and reader.house.local(row.started_at),
                ended_at=_ended_at(reader, stored),
                sticks=sticks[row.id],
                corrected=_is_corrected(stored),
                void_reason=(
                    reader.books.get(Action, stored.changes[-1].action_id).reason if voided else ""
                ),
                rental_id=row.rental_id,
                event_id=events.get(row.id),
                follows_id=row.follows_id,
                next_rules=reader.house.in_place_of(stored.rules.name),
            )
        )
    return views


def _is_corrected(stored: StoredGame) -> bool:
    """A change of players while the game was under way corrected no result."""
    made = (revision.change for revision in stored.revisions if revision.change)
    return any(c.kind == "correct" or (c.kind == "player" and c.ended_at) for c in made)


def _ended_at(reader: Reader, stored: StoredGame) -> datetime | None:
    moment = stored.last_ended_at if stored.status == "void" else stored.ended_at
    moment = moment or stored.row.dated_at
    return moment and reader.house.local(moment)


def _fees(stored: StoredGame, charges: Sequence[Charge]) -> dict[int, int]:
    if stored.source == Source.IMPORT and stored.status == "finished":
        carried = stored.row.imported_fees
        return dict(enumerate(recorded_fees(json.loads(carried or "null"), stored.game)))
    fees: dict[int, int] = defaultdict(int)
    for fee in fees_charged(charges):
        for seat in stored.players:
            if seat.visit_id == fee.visit_id and fee.staff_id in (None, seat.person_id):
                fees[seat.seat] += fee.yen
    return fees
