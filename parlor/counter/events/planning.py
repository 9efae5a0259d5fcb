"""Setting an event up, changing its plan, and closing it."""

import secrets

from parlor.counter import standings
from parlor.counter.core import ActionKind, Counter, Reader
from parlor.counter.events.rounds import clear_tables
from parlor.counter.events.stored import StoredEvent, index_fields, load, still_open
from parlor.counter.house import rules_named
from parlor.events.event import Event
from parlor.events.plan import Plan
from parlor.events.steps import Closed, Counted, Planned
from parlor.ids import EventId
from parlor.refusal import Refusal
from parlor.store.tables.event_steps import EventRow
from parlor.store.tables.events import EventIndex


def create_event(counter: Counter, plan: Plan, lots: int | None = None) -> EventId:
    """Give `lots` to get the same draws again."""
    with counter.act(ActionKind.PLAN_EVENT, plan.name) as act:
        _check_rules(act, plan)
        lots = secrets.randbelow(10**9) if lots is None else lots
        event_id, event = act.book(EventRow, lots=lots), Event(plan, lots)
        act.books.add(EventIndex, id=event_id, **index_fields(event))
        StoredEvent(event_id, 0, event, {}, {}).add(act, Planned(plan=plan))
        return event_id


def change_plan(counter: Counter, event_id: EventId, version: int, plan: Plan) -> None:
    with counter.act(ActionKind.PLAN_EVENT, plan.name) as act:
        stored = still_open(act, event_id, version)
        _check_rules(act, plan)
        old, begun = stored.event.plan, stored.event.begun
        if plan.format != old.format or (begun and _played(plan, begun) != _played(old, begun)):
            raise Refusal("event.already-played")
        if plan != old:
            stored.add(act, Planned(plan=plan))


def set_closed(counter: Counter, event_id: EventId, version: int, is_closed: bool = True) -> None:
    """An event can be closed with rounds unplayed, and opened again."""
    with counter.act(ActionKind.CLOSE_EVENT) as act:
        stored = load(act, event_id)
        act.subject = stored.event.plan.name
        if stored.version != version or stored.event.is_closed == is_closed:
            raise Refusal("event.stale")
        if is_closed and stored.event.is_in_play:
            raise Refusal("event.tables-out")
        clear_tables(act, stored)
        stored.add(act, Closed(is_closed=is_closed))


def count_in_ranking(counter: Counter, event_id: EventId, counts: bool) -> None:
    """Whether the event's games are in the house's own standings."""
    with counter.act(ActionKind.RANK_EVENT) as act:
        stored = load(act, event_id)
        act.subject = stored.event.plan.name
        if stored.event.counts_in_ranking != counts:
            stored.add(act, Counted(counts_in_ranking=counts))
            standings.recount(act, [game.row.id for game in stored.games.values()])


def _played(plan: Plan, rounds: int) -> object:
    """What cannot change once so many rounds have begun."""
    begun = [(each.seating, each.cut, plan.meeting_of(n)) for n, each in enumerate(plan.rounds)]
    return plan.rules, plan.has_teams, begun[:rounds]


def _check_rules(reader: Reader, plan: Plan) -> None:
    rules = rules_named(reader, plan.rules)
    if rules.players != plan.seats:
        raise Refusal("event.wrong-seats", seats=rules.players)
    if rules.buu and plan.measure in ("points", "streak"):
        raise Refusal("event.rules-lack-points")
    if plan.charges_games or plan.format == "ranking":
        reader.house.tariff_for(plan.rules)
