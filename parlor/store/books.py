"""Typed reads and writes inside one transaction.

Rows come back as plain immutable rows with the model's attributes.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cache
from itertools import cycle
from typing import Any, Literal, ParamSpec, Protocol, TypeVar, cast

import sqlalchemy as sa

from parlor.ids import Id
from parlor.refusal import Refusal
from parlor.store.statements import Query, Written, fetch, write
from parlor.store.tables.base import Row

R = TypeVar("R", bound=Row)
V = TypeVar("V")
P = ParamSpec("P")
Id_co = TypeVar("Id_co", bound=int, covariant=True)

_PAGE = 500
_ANSWERS_KEPT = 200
# SQLAlchemy writes a statement with a list out afresh each time, so short lists get fixed slots.
_SLOTS = (4, 16)
# A column is to equal one value, any of a list, NULL, or what is in one of so many slots.
_Match = Literal["one", "any", "null"] | int
_Shape = tuple[tuple[str, _Match], ...]
_Selector = Callable[[sa.Table, _Shape], Query]


class HasId(Protocol[Id_co]):
    @property
    def id(self) -> Id_co: ...


def table_of(model: type[Row]) -> sa.Table:
    return model.__table__


def in_pages(values: list[V]) -> Iterator[list[V]]:
    """Each short enough for one statement."""
    return (values[start : start + _PAGE] for start in range(0, len(values), _PAGE))


class Books:
    def __init__(self, connection: sa.Connection) -> None:
        self.connection = connection
        self.changes = 0
        """How many writes have changed anything."""

    def all(self, model: type[R], /, **equal: object) -> list[R]:
        """The rows with these values, oldest first. A list matches any of its members."""
        return self._rows(_select, table_of(model), equal)

    def last(self, model: type[R], /, **equal: object) -> R | None:
        return next(iter(self._rows(_select_last, table_of(model), equal)), None)

    def get(self, model: type[R], row_id: int) -> R:
        if not (0 <= row_id < 2**31 and (rows := self.all(model, id=row_id))):
            raise Refusal("request.unknown")
        return rows[0]

    def by_id(self, model: type[R], ids: Iterable[Id | None]) -> dict[Id, R]:
        rows = self.having(model, "id", [key for key in ids if key is not None])
        return {cast(Id, row.id): row for row in rows}

    def having(
        self, model: type[R], column: str, values: Sequence[object], **equal: object
    ) -> list[R]:
        """Like `all` with a list, for a list of any length."""
        distinct = list(dict.fromkeys(values))
        if len(distinct) == 1 and distinct[0] is not None:  # As `get` asks it, to be remembered.
            return self.all(model, **{column: distinct[0]}, **equal)
        pages = in_pages(distinct)
        return [row for page in pages for row in self.all(model, **{column: page}, **equal)]

    def grouped(self, model: type[R], column: str, values: Sequence[Id]) -> dict[Id, list[R]]:
        """The rows that have each value, oldest first."""
        groups: dict[Id, list[R]] = {value: [] for value in values}
        for row in self.having(model, column, values):
            groups[getattr(row, column)].append(row)
        return groups

    def where(
        self, model: type[R], /, *conditions: Any, order: Any = None, limit: int | None = None
    ) -> list[R]:
        table = table_of(model)
        order_by = [table.c.id] if order is None else order
        statement = sa.select(table).where(*conditions).order_by(*order_by).limit(limit)
        return cast(list[R], self.connection.execute(statement).all())

    def ask(self, query: Query, model: type[Row], /, **equal: object) -> list[Any]:
        """A query kept to the model's rows with these values. It must be a module's constant."""
        shape, values = _shaped(equal)
        return fetch(self.connection, _narrowed(query, table_of(model), shape), values)

    def pages(self, model: type[R], /, *conditions: Any) -> Iterator[list[R]]:
        """A table of any size, oldest first, in flat memory."""
        after = 0
        while page := self.where(model, table_of(model).c.id > after, *conditions, limit=_PAGE):
            yield page
            if len(page) < _PAGE:
                break
            after = page[-1].id

    def count(self, model: type[Row], /, *conditions: Any) -> int:
        statement = sa.select(sa.func.count()).select_from(table_of(model)).where(*conditions)
        return self.connection.execute(statement).scalar_one()

    def add(self, model: Callable[P, HasId[Id]], /, *_: P.args, **fields: P.kwargs) -> Id:
        return cast(Id, self._write(_insert(table_of(cast(type[Row], model))), [fields]).new_id)

    def add_many(self, model: type[Row], rows: Sequence[Mapping[str, object]]) -> None:
        if rows:
            self._write(_insert(table_of(model)), rows)

    def update(self, model: type[Row], row_id: int, /, **fields: object) -> None:
        self.update_many(model, {row_id: fields})

    def update_many(self, model: type[Row], rows: Mapping[int, Mapping[str, object]]) -> None:
        """Each row must name the same columns."""
        values = [
            {"row_id": key, **{f"new_{name}": value for name, value in fields.items()}}
            for key, fields in rows.items()
        ]
        if values:
            self._write(_update(table_of(model), tuple(next(iter(rows.values())))), values)

    def delete(self, model: type[Row], /, **equal: object) -> None:
        shape, values = _shaped(equal)
        self._write(_delete(table_of(model), shape), [values])

    def _rows(self, select: _Selector, table: sa.Table, equal: Mapping[str, object]) -> list[Any]:
        if [] in equal.values():
            return []
        shape, values = _shaped(equal)
        return fetch(self.connection, select(table, shape), values)

    def _write(self, statement: sa.UpdateBase, rows: Sequence[Mapping[str, object]]) -> Written:
        written = write(self.connection, statement, rows)
        self.changes += written.has_changed
        return written


class RememberingBooks(Books):
    """For a transaction that wants the same rows many times. A write forgets its table's."""

    def __init__(self, connection: sa.Connection) -> None:
        super().__init__(connection)
        self._answers: dict[object, dict[object, list[Any]]] = defaultdict(dict)

    def _rows(self, select: _Selector, table: sa.Table, equal: Mapping[str, object]) -> list[Any]:
        answers = self._answers[table]
        values = (frozenset(each) if isinstance(each, list) else each for each in equal.values())
        question = select, *equal, *values
        if question not in answers:
            if len(answers) == _ANSWERS_KEPT:
                answers.clear()
            answers[question] = super()._rows(select, table, equal)
        return list(answers[question])

    def _write(self, statement: sa.UpdateBase, rows: Sequence[Mapping[str, object]]) -> Written:
        self._answers.pop(statement.table, None)
        return super()._write(statement, rows)


# Building a statement costs more than running it, so each shape is built once.
@cache
def _select(table: sa.Table, shape: _Shape) -> Query:
    return sa.select(table).where(*_conditions(table, shape)).order_by(table.c.id)


@cache
def _select_last(table: sa.Table, shape: _Shape) -> Query:
    return _select(table, shape).order_by(None).order_by(table.c.id.desc()).limit(1)


@cache
def _narrowed(query: Query, table: sa.Table, shape: _Shape) -> Query:
    return query.where(*_conditions(table, shape))


@cache
def _insert(table: sa.Table) -> sa.Insert:
    return table.insert()


@cache
def _update(table: sa.Table, names: tuple[str, ...]) -> sa.Update:
    new = {name: sa.bindparam(f"new_{name}", type_=table.c[name].type) for name in names}
    differs = sa.or_(*(table.c[name].is_distinct_from(value) for name, value in new.items()))
    return table.update().where(table.c.id == sa.bindparam("row_id"), differs).values(new)


@cache
def _delete(table: sa.Table, shape: _Shape) -> sa.Delete:
    return table.delete().where(*_conditions(table, shape))


def _shaped(equal: Mapping[str, object]) -> tuple[_Shape, dict[str, object]]:
    shape: list[tuple[str, _Match]] = []
    values = dict(equal)
    for name, value in equal.items():
        if not isinstance(value, list):
            shape.append((name, "null" if value is None else "one"))
        elif 0 < len(value) <= _SLOTS[-1]:
            shape.append((name, slots := next(n for n in _SLOTS if n >= len(value))))
            values.update(zip(_slot_names(name, slots), cycle(value)))
        else:
            shape.append((name, "any"))
    return tuple(shape), values


@cache
def _slot_names(name: str, slots: int) -> list[str]:
    return [f"{name}_{slot}" for slot in range(slots)]


def _conditions(table: sa.Table, shape: _Shape) -> Iterator[sa.ColumnElement[bool]]:
    for name, match in shape:
        if match == "null":
            yield table.c[name].is_(None)
        elif match == "one":
            yield table.c[name] == sa.bindparam(name)
        elif match == "any":
            yield table.c[name].in_(sa.bindparam(name, expanding=True))
        else:
            column = table.c[name]
            yield column.in_([sa.bindparam(s, type_=column.type) for s in _slot_names(name, match)])
