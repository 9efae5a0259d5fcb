"""What must hold of every event, for `parlor check`."""

from collections.abc import Iterator

from parlor.counter.core import Reader
from parlor.counter.events.stored import StoredEvent, index_fields, load
from parlor.counter.people import people_by_id
from parlor.events.standings import standings
from parlor.ids import EventId
from parlor.store.tables.event_steps import EventFee, EventStepRow
from parlor.store.tables.events import EventGame, EventIndex
from parlor.store.tables.games import GameIndex
from parlor.store.tables.till import Charge


def event_faults(reader: Reader, event_id: EventId) -> Iterator[str]:
    """Keys of the catalogue."""
    books, stored = reader.books, load(reader, event_id)
    event, index = stored.event, books.get(EventIndex, event_id)
    versions = [step.version for step in books.all(EventStepRow, event_id=event_id)]
    if versions != list(range(1, stored.version + 1)) or {*event.entrants} != {*stored.person_ids}:
        yield "check.event-steps"
        return
    if any(getattr(index, name) != value for name, value in index_fields(event).items()):
        yield "check.index"
    for drawn in event.rounds[: event.begun]:
        is_whole = all(len(table) == event.plan.seats for table in drawn.tables)
        if not is_whole or len(event.entrants.keys() & drawn.players) != len(drawn.players):
            yield "check.event-tables"
            return
    if not _games_agree(reader, stored):
        yield "check.event-games"
    fees = books.all(EventFee, event_id=event_id)
    charges = books.by_id(Charge, [fee.charge_id for fee in fees])
    undone = {charge.reverses for charge in books.having(Charge, "reverses", list(charges))}
    standing = [fee for fee in fees if fee.charge_id not in undone]
    paid = [(event.joined.get(fee.number, fee.number), fee.meeting) for fee in standing]
    if len(set(paid)) < len(paid) or any(c.kind != "entry-fee" for c in charges.values()):
        yield "check.event-fees"
    standings(event)  # They must still be there to work out.


def _games_agree(reader: Reader, stored: StoredEvent) -> bool:
    """Every game that stands is the one game of its table, and seats that table's players."""
    linked = [link.game_id for link in reader.books.all(EventGame, event_id=stored.id)]
    standing = reader.books.having(GameIndex, "id", linked, status=["running", "finished"])
    games = {key: game for key, game in stored.games.items() if game.status != "void"}
    if {row.id for row in standing} != {game.row.id for game in games.values()}:
        return False
    for (round_, table), game in games.items():
        drawn = [stored.person_ids[number] for number in stored.seated_at(round_, table)]
        seated = [seat.person_id for seat in game.players]
        people = people_by_id(reader, drawn + seated)
        if round_ >= stored.event.begun or [*map(people.get, drawn)] != [*map(people.get, seated)]:
            return False
    return True
