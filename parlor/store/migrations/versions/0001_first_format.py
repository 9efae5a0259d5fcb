"""The first format."""

from functools import partial

import sqlalchemy as sa
from alembic import op
from sqlalchemy.schema import SchemaItem

from parlor.store.guards import guard

revision = "0001"
down_revision = None

_required = partial(sa.Column, nullable=False)
_optional = partial(sa.Column, nullable=True)


def upgrade() -> None:
    _table(
        "gameindex",
        _required("status", sa.String, index=True),
        _required("date", sa.Date, index=True),
        _required("table", sa.String),
        _required("at", sa.DateTime(timezone=True), index=True),
    )
    _table(
        "head",
        _required("action_id", sa.Integer),
        _required("day_id", sa.Integer),
        _required("day_is_open", sa.Boolean),
        _optional("house_id", sa.Integer),
        _required("series", sa.Integer),
        _optional("clock", sa.DateTime(timezone=True)),
    )
    _table(
        "person",
        _required("kind", sa.String, index=True),
        _required("name", sa.String, index=True),
        _required("search_key", sa.String),
        _required("reading", sa.String),
        _optional("number", sa.String, unique=True),
        _required("customer_class", sa.String),
        _required("notes", sa.String),
        _required("age_confirmed", sa.Boolean),
        _required("barred", sa.Boolean),
        _optional("merged_into", sa.Integer, sa.ForeignKey("person.id"), index=True),
    )
    _table(
        "printjob",
        _required("station", sa.String),
        _required("document", sa.String),
        _required("subject", sa.String),
        _required("state", sa.String),
        _required("problem", sa.String),
        _required("reissue", sa.Boolean),
        _required("open_drawer", sa.Boolean),
    )
    _table(
        "reservation",
        _required("table", sa.String),
        _required("name", sa.String),
        _required("people", sa.Integer),
        _required("starts_at", sa.DateTime(timezone=True)),
        _required("ends_at", sa.DateTime(timezone=True), index=True),
        _required("note", sa.String),
    )
    _table(
        "action",
        _required("day_id", sa.Integer, index=True),
        _required("at", sa.DateTime(timezone=True)),
        _required("kind", sa.String),
        _optional("staff_id", sa.Integer, sa.ForeignKey("person.id")),
        _required("reason", sa.String),
        _required("subject", sa.String),
    )
    _book("cashmove", _required("yen", sa.Integer))
    _book("closing", _required("totals", sa.String), _required("digest", sa.String))
    _book(
        "day",
        _required("date", sa.Date, index=True),
        _required("part", sa.Integer),
        _required("opening_float", sa.Integer),
    )
    _book(
        "drawercount",
        _required("pieces", sa.String),
        _required("counted", sa.Integer),
        _required("expected", sa.Integer),
    )
    _book("houseversion", _required("body", sa.String))
    _book("terms", _required("digest", sa.String, unique=True), _required("body", sa.String))
    _book(
        "visit",
        _required("person_id", sa.Integer, sa.ForeignKey("person.id"), index=True),
        _required("for_rental", sa.Boolean),
    )
    _table("opencharge", _required("visit_id", sa.Integer, sa.ForeignKey("visit.id"), index=True))
    _table(
        "presence",
        _required("visit_id", sa.Integer, sa.ForeignKey("visit.id"), unique=True),
        _required("person_id", sa.Integer, sa.ForeignKey("person.id"), unique=True),
        _required("customer_class", sa.String),
        _required("last_call", sa.Boolean),
        _optional("waiting_for", sa.String),
        _optional("waiting_since", sa.DateTime(timezone=True)),
    )
    _book(
        "receipt",
        _required("kind", sa.String),
        _required("series", sa.Integer),
        _optional("number", sa.Integer),
        _required("house_id", sa.Integer, sa.ForeignKey("houseversion.id")),
        _required("total", sa.BigInteger),
        _required("taxes", sa.String),
        _optional("reverses", sa.Integer, sa.ForeignKey("receipt.id"), unique=True),
        sa.UniqueConstraint("series", "number"),
    )
    _book(
        "rental",
        _required("visit_id", sa.Integer, sa.ForeignKey("visit.id")),
        _required("tariff_id", sa.Integer, sa.ForeignKey("terms.id")),
        _required("tax_included", sa.Boolean),
    )
    _book("shift", _required("count_id", sa.Integer, sa.ForeignKey("drawercount.id"), unique=True))
    _table(
        "addressee",
        _required("receipt_id", sa.Integer, sa.ForeignKey("receipt.id"), unique=True),
        _required("name", sa.String),
        _required("proviso", sa.String),
    )
    _book(
        "game",
        _required("public_id", sa.String, unique=True),
        _required("source", sa.String),
        _required("table", sa.String),
        _required("rules_id", sa.Integer, sa.ForeignKey("terms.id")),
        _required("options", sa.String),
        _optional("started_at", sa.DateTime(timezone=True)),
        _optional("dated_at", sa.DateTime(timezone=True)),
        _optional("business_date", sa.Date),
        _optional("tariff_id", sa.Integer, sa.ForeignKey("terms.id")),
        _required("tax_included", sa.Boolean),
        _required("first_chair", sa.Integer),
        _optional("follows_id", sa.Integer, sa.ForeignKey("game.id")),
        _optional("rental_id", sa.Integer, sa.ForeignKey("rental.id")),
        _optional("imported_fees", sa.String),
        _optional("fingerprint", sa.String, index=True),
    )
    _book(
        "payment",
        _required("receipt_id", sa.Integer, sa.ForeignKey("receipt.id"), index=True),
        _required("method", sa.String),
        _required("yen", sa.BigInteger),
        _required("tendered", sa.BigInteger),
    )
    _book(
        "receiptprint", _required("receipt_id", sa.Integer, sa.ForeignKey("receipt.id"), index=True)
    )
    _book(
        "rentalevent",
        _required("rental_id", sa.Integer, sa.ForeignKey("rental.id"), index=True),
        _required("kind", sa.String),
        _required("table", sa.String),
        _optional("guest", sa.Integer),
    )
    _book(
        "absence",
        _required("game_id", sa.Integer, sa.ForeignKey("game.id"), index=True),
        _required("seat", sa.Integer),
        _required("kind", sa.String),
        _optional("substitute_id", sa.Integer, sa.ForeignKey("person.id")),
        _required("below_start", sa.Boolean),
    )
    _book(
        "charge",
        _required("kind", sa.String),
        _required("yen", sa.Integer),
        _required("tax_percent", sa.Integer),
        _required("reduced_rate", sa.Boolean),
        _required("tax_included", sa.Boolean),
        _required("label", sa.String),
        _optional("visit_id", sa.Integer, sa.ForeignKey("visit.id"), index=True),
        _optional("staff_id", sa.Integer, sa.ForeignKey("person.id")),
        _optional("game_id", sa.Integer, sa.ForeignKey("game.id"), index=True),
        _optional("for_seat", sa.Integer),
        _optional("rental_id", sa.Integer, sa.ForeignKey("rental.id")),
        _optional("applies_to", sa.Integer, sa.ForeignKey("charge.id")),
        _optional("reverses", sa.Integer, sa.ForeignKey("charge.id"), unique=True),
        _optional("corrects_day", sa.Integer),
        _optional("ticket_holder_id", sa.Integer, sa.ForeignKey("person.id"), index=True),
        _required("tickets", sa.Integer),
    )
    _book(
        "gameevent",
        _required("game_id", sa.Integer, sa.ForeignKey("game.id")),
        _required("version", sa.Integer),
        _required("kind", sa.String),
        _required("position", sa.Integer),
        _required("removed", sa.Integer),
        _required("entries", sa.String),
        _optional("ended_at", sa.DateTime(timezone=True)),
        sa.UniqueConstraint("game_id", "version"),
    )
    _book(
        "seat",
        _required("game_id", sa.Integer, sa.ForeignKey("game.id"), index=True),
        _required("seat", sa.Integer),
        _required("person_id", sa.Integer, sa.ForeignKey("person.id"), index=True),
        _optional("visit_id", sa.Integer, sa.ForeignKey("visit.id"), index=True),
        _required("customer_class", sa.String),
        _required("is_staff", sa.Boolean),
    )
    _table(
        "tableuse",
        _required("table", sa.String, unique=True),
        _optional("game_id", sa.Integer, sa.ForeignKey("game.id")),
        _optional("rental_id", sa.Integer, sa.ForeignKey("rental.id")),
    )
    _book(
        "receiptline",
        _required("receipt_id", sa.Integer, sa.ForeignKey("receipt.id"), index=True),
        _required("charge_id", sa.Integer, sa.ForeignKey("charge.id"), index=True),
        _required("sign", sa.Integer),
    )
    _book(
        "ruleversion",
        _required("name", sa.String, index=True),
        _optional("terms_id", sa.Integer, sa.ForeignKey("terms.id")),
    )
    _table(
        "pin",
        _required("pin_hash", sa.String),
        _required("recovery_hash", sa.String),
        _required("wrong_tries", sa.Integer),
        _optional("last_try", sa.DateTime(timezone=True)),
    )
    _table(
        "seatresult",
        _required("game_id", sa.Integer, index=True),
        _required("seat", sa.Integer),
        _required("person_id", sa.Integer),
        _required("at", sa.DateTime(timezone=True), index=True),
        _required("month", sa.Integer),
        _required("rules", sa.String),
        _required("players", sa.Integer),
        _required("figures", sa.String),
        _required("stake", sa.String),
        _optional("rating", sa.String),
        sa.Index("ix_seatresult_person_id_at", "person_id", "at"),
    )
    _table(
        "resulttotal",
        _required("month", sa.Integer),
        _required("person_id", sa.Integer),
        _required("rules", sa.String),
        _required("players", sa.Integer),
        _required("figures", sa.String),
        sa.UniqueConstraint("month", "person_id", "rules", "players"),
    )
    _table(
        "yakumanwin",
        _required("game_id", sa.Integer, index=True),
        _required("position", sa.Integer),
        _required("win", sa.String),
        _required("seat", sa.Integer),
        _required("person_id", sa.Integer, index=True),
        _required("at", sa.DateTime(timezone=True), index=True),
        _required("month", sa.Integer, index=True),
        _required("rules", sa.String),
        _required("players", sa.Integer),
    )
    _table(
        "tallied",
        _required("event_id", sa.Integer),
        _optional("unrated_from", sa.DateTime(timezone=True)),
    )
    op.execute("INSERT INTO tallied (id, event_id) VALUES (1, 0)")
    guard(op.get_bind(), "action")
    op.execute(
        "INSERT INTO head (id, action_id, day_id, day_is_open, series) VALUES (1, 0, 1, FALSE, 1)"
    )


def _table(name: str, *items: SchemaItem) -> None:
    op.create_table(name, sa.Column("id", sa.Integer, primary_key=True), *items)


def _book(name: str, *items: SchemaItem) -> None:
    _table(
        name,
        _required("action_id", sa.Integer, sa.ForeignKey("action.id")),
        _required("day_id", sa.Integer, index=True),
        _required("at", sa.DateTime(timezone=True)),
        *items,
    )
    guard(op.get_bind(), name)
