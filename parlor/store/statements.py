"""Running a statement that is built once and used for the life of the process.

SQLite answers a short one in microseconds, and a SQLAlchemy connection takes several times as long
to pass it on. So there SQLAlchemy only writes the SQL and converts the values, and sqlite3 runs it.
"""

import sqlite3
from collections import namedtuple
from collections.abc import Callable, Mapping, Sequence
from functools import cache, lru_cache
from typing import Any, NamedTuple, cast

import sqlalchemy as sa
from sqlalchemy.dialects import sqlite

Query = sa.Select[*tuple[Any, ...]]
Values = Mapping[str, object]
_Statement = Query | sa.UpdateBase

_SQLITE = sqlite.dialect(paramstyle="named")
_VALUES_KEPT = 500


class Written(NamedTuple):
    has_changed: bool
    new_id: int | None = None
    """Of a single inserted row."""


def fetch(connection: sa.Connection, query: Query, values: Values) -> list[Any]:
    if direct := _direct(connection.dialect.name, query):
        return list(map(direct.row, direct.run(connection, [values]).fetchall()))
    return list(connection.execute(query, values).all())


def write(connection: sa.Connection, statement: sa.UpdateBase, rows: Sequence[Values]) -> Written:
    """Once for each row. Each must name the same parameters."""
    if direct := _direct(connection.dialect.name, statement, *rows[0]):
        cursor = direct.run(connection, rows)
        return Written(cursor.rowcount != 0, cursor.lastrowid)
    result = connection.execute(statement, rows)
    key = result.inserted_primary_key if result.is_insert and len(rows) == 1 else None
    return Written(result.is_insert or result.rowcount != 0, key[0] if key else None)


@cache
def _direct(engine: str, statement: _Statement, *names: str) -> "_Direct | None":
    """None for a server, and for SQL that must be written afresh for each length of a list."""
    if engine != "sqlite":
        return None
    compiled = statement.compile(dialect=_SQLITE, column_keys=names)
    return None if compiled.post_compile_params else _Direct(statement, compiled)


class _Direct:
    def __init__(self, statement: _Statement, compiled: sa.sql.compiler.SQLCompiler) -> None:
        binds = {name: bind for bind, name in compiled.bind_names.items()}
        self._sql = str(compiled)
        self._given = {name: bind.value for name, bind in binds.items() if not bind.required}
        for column in compiled.insert_prefetch:
            self._given[column.name] = cast(sa.ColumnDefault, column.default).arg
        self._writers = [
            (name, convert)
            for name, bind in binds.items()
            if (convert := bind.type.dialect_impl(_SQLITE).bind_processor(_SQLITE))
        ]
        self._readers = [
            (place, read)
            for place, column in enumerate(statement.exported_columns)
            if (read := _reader_of(type(column.type)))  # type: ignore[arg-type]
        ]
        self._make = _row_type(*statement.exported_columns.keys())._make

    def run(self, connection: sa.Connection, rows: Sequence[Values]) -> sqlite3.Cursor:
        driver = cast(sqlite3.Connection, connection.connection.driver_connection)
        if len(rows) == 1:
            return driver.execute(self._sql, self._parameters(rows[0]))
        return driver.executemany(self._sql, map(self._parameters, rows))

    def row(self, stored: Sequence[object]) -> Any:
        cells = list(stored)
        for place, convert in self._readers:
            cells[place] = convert(cells[place])
        return self._make(cells)

    def _parameters(self, values: Values) -> Values:
        parameters = {**self._given, **values}
        for name, convert in self._writers:
            parameters[name] = convert(parameters[name])
        return parameters


@cache
def _reader_of(kind: Callable[[], sa.types.TypeEngine[Any]]) -> Callable[[Any], object] | None:
    """It remembers, since tonight's times are read again after every press."""
    convert = kind().dialect_impl(_SQLITE).result_processor(_SQLITE, None)
    return lru_cache(_VALUES_KEPT)(convert) if convert else None


@cache
def _row_type(*columns: str) -> Any:
    return namedtuple("Row", columns)
