"""What goes wrong with a database, told as what to do about it."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from sqlite3 import Error as SQLiteError

from sqlalchemy.exc import DBAPIError

from parlor.refusal import Refusal

_SQLITE_FAULTS = {
    "FULL": "fault.disk-full",
    "READONLY": "fault.read-only",
    "PERM": "fault.read-only",
    "CANTOPEN": "fault.cannot-open",
    "BUSY": "fault.locked",
    "LOCKED": "fault.locked",
    "CORRUPT": "fault.damaged",
    "NOTADB": "fault.damaged",
    "IOERR": "fault.disk-error",
}


class StoreFault(Refusal):
    """The database could not do what was asked. Nothing was changed."""


@contextmanager
def plain_faults() -> Iterator[None]:
    try:
        yield
    except (DBAPIError, SQLiteError) as error:
        cause = error.orig if isinstance(error, DBAPIError) else error
        name = getattr(cause, "sqlite_errorname", "SQLITE_").split("_")[1]
        if name not in _SQLITE_FAULTS:
            raise
        logging.getLogger(__name__).error("database fault: %s", cause)
        raise StoreFault(_SQLITE_FAULTS[name]) from error
