"""Bringing game records in as history, and writing the house's games out."""

import hashlib
import json
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from datetime import UTC
from pathlib import Path

from sqlmodel import col

from parlor.counter.desk import Act, Counter, Look, Progress, no_progress
from parlor.counter.game_view import GameView, views_of
from parlor.counter.games import add_event
from parlor.counter.people import Details, new_person
from parlor.counter.seating import add_game
from parlor.counter.stored_game import load, load_many
from parlor.data import MAX_NAME, name_from, one_line
from parlor.exchange.records import Accepted, Record, Refused
from parlor.exchange.replay import recorded_fees
from parlor.files import replacing
from parlor.refusal import Refusal
from parlor.rules.carried import to_carry
from parlor.rules.errors import RuleError
from parlor.rules.game import Game as PlayedGame
from parlor.store.tables import Game, GameIndex, Person

MAX_ID = 100

Source = Callable[[], Iterable[Accepted | Refused]]


class BadGames(Refusal):
    def __init__(self, refused: list[Refused]) -> None:
        super().__init__("import.bad-games", n=len(refused))
        self.refused = refused


@dataclass
class Survey:
    """What an import would do, or did."""

    new: int = 0
    known: int = 0
    refused: list[Refused] = field(default_factory=list)


def survey(counter: Counter, source: Source) -> Survey:
    found = Survey()
    in_file: dict[str, str] = {}
    with counter.look() as look:
        for read in source():
            if isinstance(read, Refused):
                found.refused.append(read)
                continue
            try:
                public_id, fingerprint = _identity(read)
                if in_file.get(public_id, fingerprint) != fingerprint:
                    raise Refusal("import.id-taken", id=public_id)
                if public_id in in_file or _is_known(look, read, public_id, fingerprint):
                    found.known += 1
                else:
                    _members_named(look, read.record)
                    found.new += 1
                in_file[public_id] = fingerprint
            except Refusal as refusal:
                error = RuleError("bad-record", refusal.key, **refusal.values)
                found.refused.append(Refused(read.line, read.record.id, error))
    return found


def import_games(counter: Counter, source: Source, progress: Progress = no_progress) -> Survey:
    """Store every game, or none if any is bad. Imported games put nothing in the till."""
    found = survey(counter, source)
    if found.refused:
        raise BadGames(found.refused)
    if not found.new:
        return found
    with counter.act("import", found.new, timed=False) as act:
        for done, read in enumerate(source()):
            if isinstance(read, Refused):
                raise BadGames([read])
            public_id, fingerprint = _identity(read)
            if not _is_known(act, read, public_id, fingerprint):
                _store(act, read, public_id, fingerprint)
            progress(done + 1, found.new + found.known)
    return found


def export_games(counter: Counter, path: Path, progress: Progress = no_progress) -> int:
    """Every game but the void ones and those still being played."""
    wanted = col(GameIndex.status).in_(["finished", "unfinished"])
    written = 0
    with counter.look() as look, replacing(path) as draft:
        total = look.books.count(GameIndex, wanted)
        with draft.open("w", encoding="utf-8", newline="\n") as file:
            for page in look.books.pages(GameIndex, wanted):
                for view in views_of(look, load_many(look, [row.id for row in page])):
                    file.write(record_of(view).to_json() + "\n")
                written += len(page)
                progress(written, total)
    return written


def record_of(view: GameView) -> Record:
    guests = (seat for seat, player in enumerate(view.players) if player.person.kind != "member")
    return Record(
        id=view.public_id,
        rules=view.game.rules.name,
        players=tuple(view.names),
        guests=tuple(guests),
        table=view.table or None,
        started_at=view.started_at,
        ended_at=view.ended_at,
        options=view.game.options,
        fees=tuple(player.fee for player in view.players) if view.game.result else None,
        entries=tuple(view.game.entries),
        rule_set=to_carry(view.game.rules),
    )


def _identity(read: Accepted) -> tuple[str, str]:
    """A game's id and fingerprint. One with no id is known by what it holds."""
    record = read.record
    if record.players is None or record.ended_at is None:
        missing = "players" if record.players is None else "ended_at"
        raise Refusal("record-fault.missing", field=missing)
    if record.id is not None and (not record.id or one_line(record.id, MAX_ID) != record.id):
        raise Refusal("record.wrong-value", field="id")
    fingerprint = _fingerprint(record, read.game)
    return record.id or fingerprint[:16], fingerprint


def _fingerprint(record: Record, game: PlayedGame) -> str:
    same_game = {
        "rules": record.rules,
        "players": [name_from(name) for name in record.players or ()],
        "table": one_line(record.table or "", MAX_NAME),
        "ended_at": record.ended_at and record.ended_at.astimezone(UTC).isoformat(),
        "options": record.options.model_dump(exclude_defaults=True),
        "fees": recorded_fees(record.fees, game) if game.result else None,
        "entries": json.loads(record.to_json())["entries"],
    }
    return hashlib.sha256(json.dumps(same_game, sort_keys=True).encode()).hexdigest()


def _is_known(look: Look, read: Accepted, public_id: str, fingerprint: str) -> bool:
    stored = look.books.last(Game, public_id=public_id)
    if stored is None:
        return read.record.id is None and bool(look.books.last(Game, fingerprint=fingerprint))
    if stored.fingerprint != fingerprint:
        [view] = views_of(look, [load(look, stored.id)])
        if _fingerprint(record_of(view), view.game) != fingerprint:
            raise Refusal("import.id-taken", id=public_id)
    return True


def _members_named(look: Look, record: Record) -> dict[int, int]:
    """The member in each seat, where the house already has one of that name."""
    members = {}
    for seat, typed in enumerate(record.players or ()):
        name = name_from(typed)
        namesakes = look.books.all(Person, name=name, kind="member", merged_into=None)
        if namesakes and seat not in record.guests:
            if len(namesakes) > 1:
                raise Refusal("import.ambiguous-name", name=name, n=len(namesakes))
            members[seat] = namesakes[0].id
    return members


def _store(act: Act, read: Accepted, public_id: str, fingerprint: str) -> None:
    record, game = read.record, read.game
    members, names = _members_named(act, record), record.players or ()
    seats = []
    for seat, name in enumerate(names):
        if seat in record.guests or name in names[:seat]:
            person_id = new_person(act, "guest", Details(name=name)).id
        else:
            person_id = members.get(seat) or new_person(act, "member", Details(name=name)).id
        seats.append({"person_id": person_id})
    stored = add_game(
        act,
        game.rules,
        game.options,
        seats,
        public_id=public_id,
        fingerprint=fingerprint,
        source="import",
        table=one_line(record.table or "", MAX_NAME),
        started_at=record.started_at,
        dated_at=record.ended_at,
        business_date=act.house.business_date(record.ended_at or act.now),
        imported_fees=None if record.fees is None else json.dumps(record.fees),
    )
    add_event(act, stored, "add", game, entries=game.entries)
