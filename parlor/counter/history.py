"""Finding past games, and everything that was ever entered in one."""

from dataclasses import dataclass
from datetime import date, datetime

from sqlmodel import col, select

from parlor.counter.desk import Counter
from parlor.counter.game_view import GameView, views_of
from parlor.counter.people import Someone, people_by_id
from parlor.counter.stored_game import load, load_many
from parlor.refusal import Refusal
from parlor.rules.game import Step, play
from parlor.store.tables import Action, Game, GameIndex, Person, Seat, Visit
from parlor.text.search import search_key

PAGE = 100


@dataclass(frozen=True)
class Change:
    at: datetime
    kind: str
    staff: str
    reason: str
    removed: tuple[Step, ...]
    added: tuple[Step, ...]


@dataclass(frozen=True)
class VisitGames:
    person: Someone
    arrived_at: datetime
    games: list[tuple[GameView, int]]
    """Each finished game, with the seat that this person had."""


def search_games(
    counter: Counter, day: date | None = None, table: str = "", player: str = "", limit: int = PAGE
) -> list[GameView]:
    """The newest games that match. `player` is any part of a name, reading or number."""
    conditions = [col(GameIndex.status) != "cancelled"]
    if day:
        conditions.append(col(GameIndex.date) == day)
    if table:
        conditions.append(col(GameIndex.table) == table)
    if key := search_key(player):
        named = select(Person.id).where(col(Person.search_key).contains(key, autoescape=True))
        anyone = named.union(select(Person.id).where(col(Person.merged_into).in_(named)))
        games = select(Seat.game_id).where(col(Seat.person_id).in_(anyone))
        conditions.append(col(GameIndex.id).in_(games))
    newest = [col(GameIndex.at).desc(), col(GameIndex.id).desc()]
    with counter.look() as look:
        rows = look.books.where(GameIndex, *conditions, order=newest, limit=limit)
        return views_of(look, load_many(look, [row.id for row in rows]))


def game_by_public_id(counter: Counter, public_id: str) -> GameView:
    with counter.look() as look:
        row = look.books.last(Game, public_id=public_id)
        if row is None:
            raise Refusal("game.not-found", id=public_id)
        return views_of(look, [load(look, row.id)])[0]


def visit_games(counter: Counter, visit_id: int) -> VisitGames:
    with counter.look() as look:
        visit = look.books.get(Visit, visit_id)
        seats = {seat.game_id: seat.seat for seat in look.books.all(Seat, visit_id=visit_id)}
        finished = [stored for stored in load_many(look, list(seats)) if stored.ended_at]
        finished.sort(key=lambda stored: stored.ended_at or visit.at)
        views = views_of(look, finished)
        return VisitGames(
            people_by_id(look, [visit.person_id])[visit.person_id],
            look.house.local(visit.at),
            [(view, seats[view.id]) for view in views if seats[view.id] < len(view.players)],
        )


def changes(counter: Counter, game_id: int) -> list[Change]:
    """Every change to a game, with what it took out and what it put in."""
    with counter.look() as look:
        stored = load(look, game_id)
        actions = look.books.by_id(Action, [event.action_id for event in stored.events])
        people = people_by_id(look, [action.staff_id for action in actions.values()])
        found = []
        before: tuple[Step, ...] = ()
        for count, event in enumerate(stored.events, start=1):
            entries = stored.after_events(count).revisions[-1].entries
            after = play(stored.rules, stored.options, entries).steps
            action = actions[event.action_id]
            staff = people[action.staff_id].name if action.staff_id else ""
            at = look.house.local(event.at)
            found.append(Change(at, event.kind, staff, action.reason, *_differing(before, after)))
            before = after
        return found


def _differing(
    before: tuple[Step, ...], after: tuple[Step, ...]
) -> tuple[tuple[Step, ...], tuple[Step, ...]]:
    while before and after and before[0].entry == after[0].entry:
        before, after = before[1:], after[1:]
    while before and after and before[-1].entry == after[-1].entry:
        before, after = before[:-1], after[:-1]
    return before, after
