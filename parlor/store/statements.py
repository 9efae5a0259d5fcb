"""The everyday statements, compiled once by SQLAlchemy and then run on the driver's own cursor.

An action is dozens of lookups by key, and SQLAlchemy's work for each call costs several times
what the lookup does.
"""

from collections import namedtuple
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import lru_cache
from typing import Any, Literal, cast

import sqlalchemy as sa
from sqlalchemy.sql.compiler import SQLCompiler

Verb = Literal["all", "last", "insert", "update", "delete"]
# For each column named: None for IS NULL, 0 for one value, or how many values it may equal.
Shape = tuple[tuple[str, int | None], ...]
_Convert = Callable[[Any], Any]


class Statement:
    def __init__(self, dialect: sa.Dialect, table: sa.Table, verb: Verb, shape: Shape) -> None:
        names = [name for name, _ in shape]
        self._defaults = {
            column.name: column.default.arg
            for column in table.columns
            if verb == "insert" and isinstance(column.default, sa.ColumnDefault)
        }
        written = [*self._defaults, *names] if verb in ("insert", "update") else None
        compiled = _built(table, verb, shape).compile(dialect=dialect, column_keys=written)
        assert isinstance(compiled, SQLCompiler)
        self.sql = compiled.string
        if verb == "last":
            self._defaults = {
                n: bind.value for n, bind in compiled.binds.items() if not bind.required
            }
        self._order = compiled.positiontup or []
        self._lists = [(name, size) for name, size in shape if size]
        binds = (compiled.binds[name].type.dialect_impl(dialect) for name in self._order)
        self._to_driver = _needed(kind.bind_processor(dialect) for kind in binds)

    def values(self, given: Mapping[str, Any]) -> list[Any]:
        named = {**self._defaults, **given}
        for name, size in self._lists:
            members = [*given[name], *[None] * (size - len(given[name]))]
            named.update(zip(_member_names(name, size), members, strict=True))
        return _converted([named[name] for name in self._order], self._to_driver)


statement = lru_cache(maxsize=1024)(Statement)


def shape_of(equal: Mapping[str, object]) -> Shape:
    """A list is padded with NULL, which equals nothing, so that a few sizes serve for all."""
    return tuple(
        [
            (
                name,
                1 << len(value).bit_length()
                if type(value) is list
                else None
                if value is None
                else 0,
            )
            for name, value in equal.items()
        ]
    )


@lru_cache(maxsize=128)
def row_maker(dialect: sa.Dialect, table: sa.Table) -> Callable[[Sequence[Any]], Any]:
    make = cast(Any, namedtuple)(table.name, table.columns.keys())._make
    kinds = (column.type.dialect_impl(dialect) for column in table.columns)
    from_driver = _needed(kind.result_processor(dialect, None) for kind in kinds)
    return lambda fetched: make(_converted(list(fetched), from_driver))


def _built(table: sa.Table, verb: Verb, shape: Shape) -> sa.ClauseElement:
    if verb == "insert":
        return table.insert()
    if verb == "update":
        return table.update().where(table.c.id == sa.bindparam("row_id"))
    conditions = [_condition(table.c[name], size) for name, size in shape]
    if verb == "delete":
        return table.delete().where(*conditions)
    rows = sa.select(table).where(*conditions)
    return rows.order_by(table.c.id.desc()).limit(1) if verb == "last" else rows.order_by("id")


def _condition(column: sa.ColumnElement[Any], size: int | None) -> sa.ColumnElement[bool]:
    if size is None:
        return column.is_(None)
    if size == 0:
        return column == sa.bindparam(column.name)
    return column.in_(
        [sa.bindparam(name, type_=column.type) for name in _member_names(column.name, size)]
    )


@lru_cache(maxsize=256)
def _member_names(name: str, size: int) -> list[str]:
    return [f"{name}_{index}" for index in range(size)]


def _needed(converters: Iterable[_Convert | None]) -> list[tuple[int, _Convert]]:
    return [(index, convert) for index, convert in enumerate(converters) if convert]


def _converted(values: list[Any], converters: Sequence[tuple[int, _Convert]]) -> list[Any]:
    for index, convert in converters:
        if values[index] is not None:
            values[index] = convert(values[index])
    return values
