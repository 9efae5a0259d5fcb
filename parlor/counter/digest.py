"""A fingerprint of each day's books, chained to the day before and printed on its report."""

import hashlib
import json
from datetime import UTC, datetime

from parlor.counter.desk import Look
from parlor.store.books import table_of
from parlor.store.tables import BOOKS, Closing


def day_digest(look: Look, day_id: int, previous: str, totals: str) -> str:
    """Empty columns are left out, so that a later format can add one without breaking the chain."""
    digest = hashlib.sha256((previous + totals).encode())
    for model in sorted(BOOKS, key=lambda model: model.__name__):
        if model is Closing:
            continue
        table = table_of(model)
        for page in look.books.pages(model, table.c.day_id == day_id):
            for row in page:
                values = ((name, getattr(row, name)) for name in table.columns.keys())  # noqa: SIM118
                filled = {name: value for name, value in values if value is not None}
                digest.update(
                    json.dumps([table.name, filled], sort_keys=True, default=_iso).encode()
                )
    return digest.hexdigest()


def printed(digest: str) -> str:
    return "-".join(digest[start : start + 4] for start in range(0, 24, 4)).upper()


def _iso(moment: object) -> str:
    return moment.astimezone(UTC).isoformat() if isinstance(moment, datetime) else str(moment)
