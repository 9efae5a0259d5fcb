"""Whether the database itself is sound, before anything in it is believed."""

from collections.abc import Iterator

from parlor.store.books import Books, table_of
from parlor.store.guards import guarded_tables
from parlor.store.tables import BOOKS
from parlor.text import t


def faults(books: Books) -> Iterator[str]:
    run = books.connection.exec_driver_sql
    for (finding,) in run("PRAGMA integrity_check"):
        if finding != "ok":
            yield t("check.damaged", finding=finding)
    for table, row, *_ in run("PRAGMA foreign_key_check"):
        yield t("check.dangling", table=table, row=row)
    for table in sorted(
        {table_of(model).name for model in BOOKS} - guarded_tables(books.connection)
    ):
        yield t("check.unguarded", table=table)
