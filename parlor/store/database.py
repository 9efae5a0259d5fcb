"""An open database, and its transactions."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import sqlalchemy as sa

from parlor.store import schema
from parlor.store.books import Books
from parlor.store.faults import StoreFault, plain_faults

FILE_NAME = "parlor.sqlite3"

_SECONDS_TO_WAIT_FOR_A_LOCK = 3


class Database:
    def __init__(self, folder: Path) -> None:
        try:
            folder.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise StoreFault("fault.no-folder", folder=folder) from error
        self.path = folder / FILE_NAME
        self.engine = sqlite_engine(self.path)
        with plain_faults():
            schema.bring_up_to_date(self.engine)

    @contextmanager
    def reading(self) -> Iterator[Books]:
        with plain_faults(), self.engine.connect() as connection:
            connection.exec_driver_sql("BEGIN")
            yield Books(connection)

    @contextmanager
    def writing(self) -> Iterator[Books]:
        """One writer at a time. The rows are on disk when the block ends."""
        with plain_faults(), self.engine.begin() as connection:
            connection.exec_driver_sql("BEGIN IMMEDIATE")
            yield Books(connection)

    def forget_old_pages(self) -> None:
        """What was erased must not linger in the write-ahead log."""
        with plain_faults(), self.engine.connect() as connection:
            connection.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)")

    def close(self) -> None:
        self.engine.dispose()


def sqlite_engine(path: Path) -> sa.Engine:
    engine = sa.create_engine(
        sa.URL.create("sqlite", database=str(path)),
        connect_args={"timeout": _SECONDS_TO_WAIT_FOR_A_LOCK, "isolation_level": None},
        hide_parameters=True,
    )

    @sa.event.listens_for(engine, "connect")
    def _set_up(connection: sqlite3.Connection, _record: object) -> None:
        # Without recursive triggers, INSERT OR REPLACE would slip past the guards on the books.
        connection.executescript(
            "PRAGMA synchronous=FULL; PRAGMA foreign_keys=ON; PRAGMA recursive_triggers=ON;"
            "PRAGMA secure_delete=ON;"
        )

    return engine
