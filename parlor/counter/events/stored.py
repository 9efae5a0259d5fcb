"""An event as the books hold it: its steps, its people and its games."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any

from parlor.counter import games
from parlor.counter.core import Act, Reader
from parlor.counter.games import StoredGame
from parlor.events.draw import MOST_ROUNDS
from parlor.events.event import Event, Score, folded
from parlor.events.plan import Plan
from parlor.events.steps import Entered, EventStep, step_from_json
from parlor.ids import EventId, PersonId
from parlor.refusal import Refusal
from parlor.store.tables.event_steps import EventEntrant, EventRow, EventStepRow
from parlor.store.tables.events import EventGame, EventIndex

_parsed = lru_cache(maxsize=1024)(step_from_json)


@dataclass
class StoredEvent:
    id: EventId
    version: int
    event: Event
    person_ids: Mapping[int, PersonId]
    games: Mapping[tuple[int, int], StoredGame]
    """By round and table. A table whose game was taken back has none."""

    def add(self, act: Act, *steps: EventStep) -> None:
        for step in steps:
            self.version, self.event = self.version + 1, self.event.then(step)
            act.book(
                EventStepRow, event_id=self.id, version=self.version, body=step.model_dump_json()
            )
        act.books.update(EventIndex, self.id, **index_fields(self.event))

    def entrant(self, number: int) -> Entered:
        if number not in self.event.entrants or self.event.attendance(number) == "removed":
            raise Refusal("request.unknown")
        return self.event.entrants[number]

    def seated_at(self, round_: int, table: int) -> tuple[int, ...]:
        rounds = self.event.rounds
        if not (0 <= round_ < len(rounds) and 0 <= table < len(rounds[round_].tables)):
            raise Refusal("request.unknown")
        return rounds[round_].tables[table]


def load(reader: Reader, event_id: EventId, *, latest_round_only: bool = False) -> StoredEvent:
    """The latest round's games tell how far the event has got, though not the standings."""
    books = reader.books
    row, history = books.get(EventRow, event_id), books.all(EventStepRow, event_id=event_id)
    event = folded(row.lots, [_parsed(step.body) for step in history])
    rounds = [event.begun - 1] if latest_round_only else list(range(MOST_ROUNDS))
    links = books.all(EventGame, event_id=event_id, round=rounds)
    latest = {(link.round, link.table): link.game_id for link in links}
    loaded = zip(latest, games.load_many(reader, list(latest.values())), strict=True)
    played = {key: game for key, game in loaded if game.status != "cancelled"}
    scored = {
        key: _scores(event.plan, game) for key, game in played.items() if key[0] < event.begun
    }
    results = {key: scores for key, scores in scored.items() if scores is not None}
    entrants = {each.number: each.person_id for each in books.all(EventEntrant, event_id=event_id)}
    return StoredEvent(event_id, len(history), replace(event, results=results), entrants, played)


def still_open(reader: Reader, event_id: EventId, version: int | None = None) -> StoredEvent:
    """Without `version`, for what several counters do side by side, such as the check-in."""
    stored = load(reader, event_id)
    if version not in (None, stored.version):
        raise Refusal("event.stale")
    if stored.event.is_closed:
        raise Refusal("event.is-closed")
    return stored


def _scores(plan: Plan, game: StoredGame) -> Sequence[Score] | None:
    """None until the game has a result that says enough for this event."""
    if game.status == "void":
        return ()
    if (result := game.game.result) is None:
        return None
    scores = []
    for seat in game.rules.seats:
        place = result.place_of(seat)
        if place is None or (worth := plan.worth(place, result.points_of(seat))) is None:
            return None
        scores.append(Score(place, worth))
    return scores


def index_fields(event: Event) -> dict[str, Any]:
    return {
        "name": event.plan.name,
        "date": event.plan.dates[0],
        "format": event.plan.format,
        "is_open": not event.is_closed,
        "counts_in_ranking": event.counts_in_ranking,
    }
