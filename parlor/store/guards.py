"""The triggers by which the database itself refuses to change the books."""

import sqlalchemy as sa


def guard(connection: sa.Connection, table: str) -> None:
    """A migration that rebuilds a table drops its triggers, and must call this again."""
    for change in ("UPDATE", "DELETE"):
        connection.exec_driver_sql(
            f'CREATE TRIGGER {table}_no_{change.lower()} BEFORE {change} ON "{table}" '
            "BEGIN SELECT RAISE(ABORT, 'the books are append-only'); END"
        )


def guarded_tables(connection: sa.Connection) -> set[str]:
    triggers = (
        "SELECT tbl_name FROM sqlite_master WHERE type = 'trigger' GROUP BY 1 HAVING count(*) = 2"
    )
    return set(connection.exec_driver_sql(triggers).scalars())
