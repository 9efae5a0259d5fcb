"""The triggers by which the database itself refuses to change the books."""

import sqlalchemy as sa

_REFUSAL = "'the books are append-only'"
_GUARDED = {
    "sqlite": "SELECT tbl_name FROM sqlite_master WHERE type = 'trigger' "
    "GROUP BY 1 HAVING count(*) = 2",
    "postgresql": "SELECT relname FROM pg_trigger JOIN pg_class ON pg_class.oid = tgrelid "
    "WHERE tgname = 'append_only' AND tgenabled <> 'D' AND pg_table_is_visible(tgrelid)",
}


def guard(connection: sa.Connection, table: str) -> None:
    """A migration that rebuilds a table drops its triggers, and must call this again."""
    run = connection.exec_driver_sql
    if connection.dialect.name == "sqlite":
        for change in ("UPDATE", "DELETE"):
            run(
                f'CREATE TRIGGER {table}_no_{change.lower()} BEFORE {change} ON "{table}" '
                f"BEGIN SELECT RAISE(ABORT, {_REFUSAL}); END"
            )
        return
    run(
        "CREATE OR REPLACE FUNCTION refuse_change() RETURNS trigger LANGUAGE plpgsql AS "
        f"$$ BEGIN RAISE integrity_constraint_violation USING MESSAGE = {_REFUSAL}; END $$"
    )
    run(
        f'CREATE TRIGGER append_only BEFORE UPDATE OR DELETE OR TRUNCATE ON "{table}" '
        "EXECUTE FUNCTION refuse_change()"
    )


def guarded_tables(connection: sa.Connection) -> set[str]:
    return set(connection.exec_driver_sql(_GUARDED[connection.dialect.name]).scalars())
