"""Recomputes every game, tab, receipt and closed day from the stored facts."""

from collections.abc import Callable, Iterator
from itertools import chain

from parlor.counter import events, floor, standings
from parlor.counter.core import ActionKind, Counter, Reader
from parlor.counter.games import riichi_agree
from parlor.counter.upkeep.check_days import check_days
from parlor.counter.upkeep.check_games import check_games
from parlor.counter.upkeep.check_till import check_prepaid, check_receipts, check_tabs
from parlor.counter.upkeep.findings import findings
from parlor.progress import Progress, no_progress
from parlor.store import integrity
from parlor.store.tables.base import Action, Row
from parlor.store.tables.days import Day
from parlor.store.tables.event_steps import EventRow
from parlor.store.tables.events import EventIndex
from parlor.store.tables.floor import Rental, Visit
from parlor.store.tables.games import GameRow
from parlor.store.tables.house import Pin
from parlor.store.tables.till import Receipt
from parlor.text import t
from parlor.text.figures import moment_text


def check(
    counter: Counter, progress: Progress = no_progress, *, with_totals: bool = True
) -> list[str]:
    """Every disagreement, in words. Without the totals, those are left to `check_only_totals`."""
    parts: dict[type[Row], Callable[[Reader], Iterator[list[str]]]] = {
        GameRow: check_games,
        Rental: check_sets,
        Visit: check_tabs,
        Receipt: check_receipts,
        **({Day: check_days} if with_totals else {}),
    }
    with counter.read() as reader:
        found = [*integrity.faults(reader.books), *_pin(reader)]
        found += [] if riichi_agree(reader) else [t("check.riichi")]
        done, total = 0, sum(map(reader.books.count, parts)) + 1
        for checks in parts.values():
            for problems in checks(reader):
                found += problems
                progress(done := done + 1, total)
        found += check_prepaid(reader)
        found += _events(reader)
        found += _check_standings(reader) if with_totals else []
        progress(total, total)
        return found


def check_only_totals(counter: Counter) -> list[str]:
    """Those of the closed days, and those of the standings."""
    with counter.read() as reader:
        return [*chain.from_iterable(check_days(reader)), *_check_standings(reader)]


def count_days(counter: Counter) -> int:
    with counter.read() as reader:
        return reader.books.count(Day)


def _pin(reader: Reader) -> Iterator[str]:
    latest = reader.books.last(
        Action, kind=[ActionKind.SET_PIN, ActionKind.REMOVE_PIN, ActionKind.RECOVER_PIN]
    )
    if latest and latest.kind == ActionKind.SET_PIN and not reader.books.last(Pin):
        yield t("check.pin-gone")


def _events(reader: Reader) -> Iterator[str]:
    names = {row.id: row.name for row in reader.books.all(EventIndex)}
    for row in reader.books.all(EventRow):
        subject = t("check.event", name=names.get(row.id, row.id))
        yield from findings(subject, events.event_faults, reader, row.id)


def check_sets(reader: Reader, *only: object) -> Iterator[list[str]]:
    for page in reader.books.pages(Rental, *only):
        for row in page:
            subject = f"{t('rental.title')} {moment_text(reader.house.local(row.at))}"
            yield findings(subject, _set, reader, row)


def _set(reader: Reader, rental: Rental) -> Iterator[str]:
    if not floor.set_agrees(reader, rental):
        yield "check.rental"


def _check_standings(reader: Reader) -> list[str]:
    return findings(t("screen.standings"), _standings, reader)


def _standings(reader: Reader) -> Iterator[str]:
    if not all(standings.totals_agree(reader)):
        yield "check.result-totals"
    if not all(standings.ratings_agree(reader)):
        yield "check.ratings"
