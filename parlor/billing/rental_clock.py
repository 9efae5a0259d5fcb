"""A set table's time, as a fold over what happened to it."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import datetime, tzinfo
from typing import Protocol

from parlor.billing.rental_fees import Metered, RentalTariff, Span, meter, minutes_in


class Happening(Protocol):
    """`kind` is start, pause, resume, move, join, leave, end or cancel."""

    @property
    def kind(self) -> str: ...
    @property
    def at(self) -> datetime: ...
    @property
    def table(self) -> str: ...
    @property
    def guest(self) -> int | None: ...


@dataclass
class Stay:
    joined: datetime
    left: datetime | None = None


@dataclass
class RentalClock:
    running: list[tuple[str, Span]] = field(default_factory=list)
    """Each stretch that the clock ran, with its table."""
    stays: list[Stay] = field(default_factory=list)
    table: str = ""
    paused: bool = False
    ended_at: datetime | None = None

    @property
    def minutes(self) -> int:
        return minutes_in([span for _, span in self.running])

    @property
    def started_at(self) -> datetime:
        return self.running[0][1].start

    @property
    def present(self) -> list[int]:
        return [guest for guest, stay in enumerate(self.stays) if stay.left is None]

    def bills(self, tariff: RentalTariff, zone: tzinfo) -> list[Metered]:
        spans = [span for _, span in self.running]
        if tariff.per == "table":
            return [meter(tariff, spans, zone)]
        played = [_during(spans, stay) for stay in self.stays]
        return [meter(tariff, own, zone) for own in played if own]


def run_clock(happenings: Iterable[Happening], now: datetime) -> RentalClock:
    clock = RentalClock()
    since: datetime | None = None
    for happening in happenings:
        if happening.kind == "join":
            clock.stays.append(Stay(happening.at))
        elif happening.guest is not None:
            clock.stays[happening.guest].left = happening.at
        else:
            if since is not None:
                clock.running.append((clock.table, Span(since, max(since, happening.at))))
            clock.table = happening.table
            if happening.kind in ("pause", "resume"):
                clock.paused = happening.kind == "pause"
            clock.ended_at = happening.at if happening.kind in ("end", "cancel") else None
            since = None if clock.paused or clock.ended_at else happening.at
    if since is not None:
        clock.running.append((clock.table, Span(since, max(since, now))))
    return clock


def _during(spans: list[Span], stay: Stay) -> list[Span]:
    clipped = (
        Span(max(span.start, stay.joined), min(span.end, stay.left or span.end)) for span in spans
    )
    return [span for span in clipped if span.start <= span.end]
