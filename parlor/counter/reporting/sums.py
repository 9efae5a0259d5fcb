"""Sums over many days that a closing does not keep, left to the database."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import sqlalchemy as sa

from parlor.billing.charge_kinds import CHARGE_KINDS
from parlor.counter.core import Reader
from parlor.ids import DayId, TermsId
from parlor.store.books import in_pages, table_of
from parlor.store.tables.games import GameChange, GameRow
from parlor.store.tables.till import Charge


class Charged(NamedTuple):
    day_id: DayId
    kind: str
    label: str
    tax_percent: int
    reduced_rate: bool
    whole: int | None
    """The set or the action, for a kind that counts one for each."""
    number: int
    yen: int


class ByRules(NamedTuple):
    day_id: DayId
    rules_id: TermsId
    value: int


def charged(reader: Reader, day_ids: Sequence[DayId]) -> list[Charged]:
    """What went on customers' tabs."""

    def counts_each(whole: str) -> list[str]:
        return [name for name, kind in CHARGE_KINDS.items() if kind.one_for_each == whole]

    charge = table_of(Charge)
    original = charge.alias()
    began_in = sa.select(original.c.action_id).where(original.c.id == charge.c.reverses)
    whole = sa.case(
        (charge.c.kind.in_(counts_each("set")), charge.c.rental_id),
        (
            charge.c.kind.in_(counts_each("action")),
            sa.func.coalesce(began_in.scalar_subquery(), charge.c.action_id),
        ),
    )
    c = sa.select(charge, whole.label("whole")).where(charge.c.staff_id.is_(None)).subquery().c
    keys = (c.day_id, c.kind, c.label, c.tax_percent, c.reduced_rate, c.whole)
    number = sa.case((c.reverses.is_(None), 1), else_=-1)
    sums = sa.select(*keys, sa.func.sum(number), sa.func.sum(c.yen))
    return [Charged(*row) for row in _rows(reader, sums, keys, day_ids)]


def fees_by_rules(reader: Reader, day_ids: Sequence[DayId], kind: str) -> list[ByRules]:
    charge, game = table_of(Charge), table_of(GameRow)
    keys = (charge.c.day_id, game.c.rules_id)
    sums = (
        sa.select(*keys, sa.func.sum(charge.c.yen))
        .join_from(charge, game, charge.c.game_id == game.c.id)
        .where(charge.c.staff_id.is_(None), charge.c.kind == kind)
    )
    return [ByRules(*row) for row in _rows(reader, sums, keys, day_ids)]


def games_by_rules(reader: Reader, day_ids: Sequence[DayId]) -> list[ByRules]:
    """Each change that ended a game, less each that took an ending away."""
    change, game = table_of(GameChange), table_of(GameRow)
    before = change.alias()
    just_before = (before.c.game_id == change.c.game_id) & (
        before.c.version == change.c.version - 1
    )
    keys = (change.c.day_id, game.c.rules_id)
    sums = (
        sa.select(*keys, sa.func.count(change.c.ended_at) - sa.func.count(before.c.ended_at))
        .join_from(change, game, change.c.game_id == game.c.id)
        .outerjoin(before, just_before)
        .where(game.c.source != "import")
    )
    return [ByRules(*row) for row in _rows(reader, sums, keys, day_ids)]


def _rows(
    reader: Reader, sums: sa.Select[*tuple[Any, ...]], keys: Sequence[Any], day_ids: Sequence[DayId]
) -> Iterator[Any]:
    """The first key is the day."""
    for page in in_pages(list(day_ids)):
        some = sums.where(keys[0].in_(page))
        yield from reader.books.connection.execute(some.group_by(*keys).order_by(*keys))
