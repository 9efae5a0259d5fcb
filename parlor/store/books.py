"""Typed reads and writes inside one transaction.

Rows come back as plain immutable rows with the model's attributes. Statements are built once
and skip the ORM's unit of work, which would cost more than the queries themselves.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cache
from typing import Any, ParamSpec, TypeVar, cast

import sqlalchemy as sa
from sqlmodel import SQLModel

from parlor.store.tables import Row

R = TypeVar("R", bound=Row)
P = ParamSpec("P")

_PAGE = 500


def table_of(model: type[Row]) -> sa.Table:
    return SQLModel.metadata.tables[model.__name__.lower()]


class Books:
    def __init__(self, connection: sa.Connection) -> None:
        self.connection = connection

    def all(self, model: type[R], /, **equal: object) -> list[R]:
        """The rows with these values, oldest first. A list matches any of its members."""
        statement = _select(model, _shape(equal), False)
        return cast(list[R], self.connection.execute(statement, equal).all())

    def last(self, model: type[R], /, **equal: object) -> R | None:
        statement = _select(model, _shape(equal), True)
        return cast(R | None, self.connection.execute(statement, equal).first())

    def get(self, model: type[R], row_id: int) -> R:
        [row] = self.all(model, id=row_id)
        return row

    def by_id(self, model: type[R], ids: Sequence[int]) -> dict[int, R]:
        return {row.id: row for row in self.having(model, "id", ids)}

    def having(
        self, model: type[R], column: str, values: Sequence[object], **equal: object
    ) -> list[R]:
        """Like `all` with a list, for a list of any length."""
        distinct = list(dict.fromkeys(values))
        pages = (distinct[start : start + _PAGE] for start in range(0, len(distinct), _PAGE))
        return [row for page in pages for row in self.all(model, **{column: page}, **equal)]

    def where(
        self, model: type[R], /, *conditions: Any, order: Any = None, limit: int | None = None
    ) -> list[R]:
        table = table_of(model)
        order_by = [table.c.id] if order is None else order
        statement = sa.select(table).where(*conditions).order_by(*order_by).limit(limit)
        return cast(list[R], self.connection.execute(statement).all())

    def pages(self, model: type[R], /, *conditions: Any) -> Iterator[list[R]]:
        """A table of any size, oldest first, in flat memory."""
        after = 0
        while page := self.where(model, table_of(model).c.id > after, *conditions, limit=_PAGE):
            yield page
            after = page[-1].id

    def count(self, model: type[Row], /, *conditions: Any) -> int:
        statement = sa.select(sa.func.count()).select_from(table_of(model)).where(*conditions)
        return self.connection.execute(statement).scalar_one()

    def add(self, model: Callable[P, Row], /, *_: P.args, **fields: P.kwargs) -> int:
        result = self.connection.execute(_insert(model), fields)
        return int(cast(Sequence[int], result.inserted_primary_key)[0])

    def add_many(self, model: type[Row], rows: Sequence[Mapping[str, object]]) -> None:
        if rows:
            self.connection.execute(_insert(model), rows)

    def update_many(self, model: type[Row], rows: Mapping[int, Mapping[str, object]]) -> None:
        if rows:
            changes = [{"row_id": row_id, **fields} for row_id, fields in rows.items()]
            self.connection.execute(_update(model), changes)

    def update(self, model: type[Row], row_id: int, /, **fields: object) -> None:
        self.connection.execute(_update(model), {"row_id": row_id, **fields})

    def delete(self, model: type[Row], /, **equal: object) -> None:
        self.connection.execute(_delete(model, _shape(equal)), equal)


_Shape = tuple[tuple[str, str], ...]


def _shape(equal: dict[str, object]) -> _Shape:
    return tuple(
        (name, "null" if value is None else "any" if isinstance(value, list) else "equal")
        for name, value in equal.items()
    )


def _conditions(table: sa.Table, shape: _Shape) -> Iterator[sa.ColumnElement[bool]]:
    for name, test in shape:
        if test == "null":
            yield table.c[name].is_(None)
        elif test == "any":
            yield table.c[name].in_(sa.bindparam(name, expanding=True))
        else:
            yield table.c[name] == sa.bindparam(name)


@cache
def _select(model: type[Row], shape: _Shape, last: bool) -> sa.Executable:
    table = table_of(model)
    statement = sa.select(table).where(*_conditions(table, shape))
    return statement.order_by(table.c.id.desc()).limit(1) if last else statement.order_by("id")


@cache
def _insert(model: type[Row]) -> sa.Insert:
    return table_of(model).insert()


@cache
def _update(model: type[Row]) -> sa.Update:
    table = table_of(model)
    return table.update().where(table.c.id == sa.bindparam("row_id"))


@cache
def _delete(model: type[Row], shape: _Shape) -> sa.Delete:
    table = table_of(model)
    return table.delete().where(*_conditions(table, shape))
