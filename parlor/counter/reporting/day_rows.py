"""The rows behind a daily report's figures."""

import json
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from datetime import datetime
from typing import NamedTuple

from parlor.billing.rental_fees import Span
from parlor.counter import till
from parlor.counter.core import Reader
from parlor.counter.days import Owing, Play, day_facts
from parlor.counter.games import StoredGame, earlier_day_of, load_many
from parlor.counter.people import people_by_id
from parlor.counter.reporting.attendance import attendance_on
from parlor.counter.reporting.figures import DayFigures
from parlor.counter.reporting.lines import columns
from parlor.counter.till import charge_label
from parlor.ids import ActionId, DayId, PersonId, ReceiptId, VisitId, named_by
from parlor.store.tables.cash import CashMove
from parlor.store.tables.days import Closing, Day, DrawerCount
from parlor.store.tables.floor import Visit
from parlor.store.tables.games import GameRow
from parlor.store.tables.till import Charge, PaymentRow, Receipt, ReceiptLine
from parlor.tabular import Cell, Figure, Section, Unit
from parlor.text import t
from parlor.text.figures import date_text, listed, table_text, yen


class Use(NamedTuple):
    table: str
    span: Span
    what: str


class DayRows:
    """Makes figures that can list their rows later, without going back to the store."""

    def __init__(self, reader: Reader, figures: DayFigures, closing: Closing | None) -> None:
        self.figures, facts = figures, day_facts(reader, figures.id)
        self.facts, self.house, self.is_closed = facts, reader.house, closing is not None
        self.until = closing.at if closing else reader.now
        lines = reader.books.all(ReceiptLine, day_id=facts.day.id)
        charges = {charge.id: charge for charge in facts.charges}
        mentioned = [line.charge_id for line in lines] + [c.applies_to for c in facts.charges]
        charges |= reader.books.by_id(Charge, [k for k in mentioned if k and k not in charges])
        self._charges = charges
        self.receipt_charges: dict[ReceiptId, list[Charge]] = defaultdict(list)
        for line in lines:
            self.receipt_charges[line.receipt_id].append(charges[line.charge_id])
        others = {charge.game_id for charge in charges.values()}
        others |= {row.id for row in reader.books.all(GameRow, day_id=facts.day.id)}
        loaded = load_many(reader, sorted(key for key in others - facts.games.keys() if key))
        self.games = {g.row.id: g.as_of(facts.day.id) for g in (*facts.games.values(), *loaded)}
        self.attendance = attendance_on(reader, [facts.day.id], until_day=facts.day.id)
        visit_ids = [
            *figures.totals.unpaid,
            *(charge.visit_id for charge in charges.values() if charge.visit_id),
            *(visit.id for visit in facts.visits),
            *(each.rental.visit_id for each in facts.sets),
        ]
        self.visits = reader.books.by_id(Visit, visit_ids)
        self._people = people_by_id(
            reader,
            [
                *(visit.person_id for visit in self.visits.values()),
                *(seat.person_id for game in self.games.values() for seat in game.seats),
                *(action.staff_id for action in facts.actions.values()),
                *(charge.staff_id for charge in facts.charges),
                *(attended.person_id for attended in self.attendance),
            ],
            as_of=closing.action_id if closing else None,
        )
        self.game_days = {
            key: earlier_day_of(reader, game, facts.day.id) for key, game in facts.games.items()
        }
        undone = [receipt.reverses for receipt in facts.receipts.values() if receipt.reverses]
        self.receipt_days = {
            receipt.id: receipt.day_id
            for receipt in reader.books.having(Receipt, "id", undone)
            if receipt.day_id != facts.day.id
        }
        days = [*self.game_days.values(), *self.receipt_days.values()]
        days += [charge.corrects_day for charge in facts.charges]
        days += [visit.day_id for visit in self.visits.values()]
        self._days = reader.books.by_id(Day, [day for day in days if day])

    def time(self, moment: datetime) -> str:
        local = self.house.local(moment)
        return f"{local:%H:%M}" if local.date() == self.facts.day.date else f"{local:%m/%d %H:%M}"

    def name(self, person_id: PersonId | None) -> str:
        return self._people[person_id].name if person_id else ""

    def customer(self, visit_id: VisitId | None) -> str:
        return self.name(self.visits[visit_id].person_id) if visit_id else ""

    def staff(self, action_id: ActionId) -> str:
        return self.name(self.facts.actions[action_id].staff_id)

    def date(self, day_id: DayId | None) -> str:
        return date_text(self._days[day_id].date) if day_id else ""

    def corrects(self, day_id: DayId | None) -> str:
        return t("daily.corrects", date=self.date(day_id)) if day_id else ""

    def table_of(self, charge: Charge) -> str:
        """Where it was charged, or else where its customer last sat."""
        if game_id := (named_by(self._charges, charge.applies_to) or charge).game_id:
            return table_text(self.games[game_id].row.table)
        for each in self.facts.sets:
            if each.rental.visit_id == charge.visit_id:
                return table_text(each.clock.table)
        played = [
            game.row
            for game in self.games.values()
            if game.row.action_id < charge.action_id
            and any(seat.visit_id == charge.visit_id for seat in game.seats)
        ]
        return table_text(max(played, key=lambda row: row.id).table) if played else ""

    def players(self, game: StoredGame) -> str:
        return listed(self.name(seat.person_id) for seat in game.players)

    def charges(self, title: str, charges: Sequence[Charge]) -> Figure:
        def row(charge: Charge) -> list[Cell]:
            return [
                self.time(charge.at),
                self.customer(charge.visit_id) or self.name(charge.staff_id),
                charge_label(charge),
                f"{self.table_of(charge)} {self.corrects(charge.corrects_day)}".strip(),
                Figure(charge.yen, "yen"),
            ]

        heads = ("time", "name", "item", "note", "amount")
        total = sum(charge.yen for charge in charges)
        return _figure(total, "yen", title, heads, lambda: map(row, charges))

    def tab(self, title: str, owing: Owing) -> Figure:
        def rows() -> Iterable[list[Cell]]:
            for charge in owing.charges:
                yield [self.time(charge.at), charge_label(charge), Figure(charge.yen, "yen")]
            if tax := sum(owing.tax_to_add.values()):
                yield ["", t("charge.added-tax"), Figure(tax, "yen")]

        return _figure(owing.due, "yen", title, ("time", "item", "amount"), rows)

    def plays(self, title: str, plays: Sequence[Play], counted: Callable[[Play], int]) -> Figure:
        def row(play: Play) -> list[Cell]:
            stored = play.stored
            late = t("game.late") if stored.row.source == "late" else ""
            return [
                self.time(play.ended_at),
                table_text(stored.row.table),
                str(stored.rules.title),
                self.players(stored),
                f"{late} {self.corrects(play.corrects_day)}".strip(),
                Figure(counted(play)),
            ]

        counting = [play for play in plays if counted(play)]
        heads = ("time", "table", "rules", "players", "note", "count")
        return _figure(sum(map(counted, plays)), "count", title, heads, lambda: map(row, counting))

    def games_played(self, title: str) -> Figure:
        return self.plays(title, self.facts.plays, lambda play: play.sign)

    def payments(self, title: str, payments: Sequence[PaymentRow]) -> Figure:
        def row(payment: PaymentRow) -> list[Cell]:
            receipt = self.facts.receipts[payment.receipt_id]
            return [
                self.time(payment.at),
                till.number_of(receipt),
                t(f"receipt-kind.{receipt.kind}"),
                self.house.pricing.method(payment.method).title,
                self.staff(payment.action_id),
                Figure(payment.yen, "yen"),
            ]

        heads = ("time", "receipt", "item", "method", "staff", "amount")
        total = sum(payment.yen for payment in payments)
        return _figure(total, "yen", title, heads, lambda: map(row, payments))

    def receipted(self, title: str, percent: int, *, tax: bool = False) -> Figure:
        found = [
            (receipt, rate.tax if tax else rate.total)
            for receipt in self.facts.receipts.values()
            for rate in till.taxes_of(receipt)
            if receipt.number and rate.percent == percent
        ]
        return _figure(
            sum(amount for _, amount in found),
            "yen",
            title,
            ("time", "receipt", "amount"),
            lambda: ([self.time(r.at), till.number_of(r), Figure(n, "yen")] for r, n in found),
        )

    def drawer(self, title: str, moves: Sequence[Day | CashMove | PaymentRow]) -> Figure:
        def row(move: Day | CashMove | PaymentRow) -> list[Cell]:
            action = self.facts.actions[move.action_id]
            what = action.reason or t(f"action.{action.kind}")
            return [self.time(move.at), what, self.staff(action.id), Figure(amount(move), "yen")]

        def amount(move: Day | CashMove | PaymentRow) -> int:
            return int(getattr(move, "yen", self.facts.day.opening_float))

        heads = ("time", "item", "staff", "amount")
        in_order = sorted(moves, key=lambda move: move.action_id)
        return _figure(sum(map(amount, moves)), "yen", title, heads, lambda: map(row, in_order))

    def counts(self, title: str, value: int, counts: Sequence[DrawerCount]) -> Figure:
        def row(count: DrawerCount) -> list[Cell]:
            pieces = json.loads(count.pieces).items()
            amounts = (count.expected, count.counted, count.counted - count.expected)
            return [
                self.time(count.at),
                self.staff(count.action_id),
                listed(f"{yen(int(note))}×{n}" for note, n in pieces if n),
                *(Figure(amount, "yen") for amount in amounts),
            ]

        heads = ("time", "staff", "pieces", "expected", "counted", "over-short")
        return _figure(value, "yen", title, heads, lambda: map(row, counts))

    def accepted_counts(self, title: str) -> Figure:
        accepted = [self.facts.counts[shift.count_id] for shift in self.facts.shifts]
        return self.counts(title, sum(each.counted - each.expected for each in accepted), accepted)

    def uses(self, title: str, uses: Sequence[Use], total: int | None = None) -> Figure:
        def row(use: Use) -> list[Cell]:
            times = f"{self.time(use.span.start)} – {self.time(use.span.end)}"
            return [times, table_text(use.table), use.what, Figure(use.span.minutes, "minutes")]

        minutes = sum(use.span.minutes for use in uses) if total is None else total
        heads = ("time", "table", "item", "duration")
        return _figure(minutes, "minutes", title, heads, lambda: map(row, uses))

    def visitors(self, title: str, *, free: bool = True, rental: bool = True) -> Figure:
        rows = [(visit.at, self.customer(visit.id)) for visit in self.facts.visits if free]
        rows += [
            (join.at, f"{t('rental.title')} {table_text(join.table)}")
            for join in self.facts.rental_joins
            if rental
        ]
        return _figure(
            len(rows),
            "count",
            title,
            ("time", "name"),
            lambda: ([self.time(at), name] for at, name in sorted(rows)),
        )

    def pass_holders(self, title: str) -> Figure:
        rows = [[self.time(a.at), self.name(a.person_id), a.pass_name] for a in self.attendance]
        return _figure(len(rows), "count", title, ("time", "name", "pass"), lambda: rows)


def _figure(
    value: int,
    unit: Unit,
    title: str,
    heads: Sequence[str],
    rows: Callable[[], Iterable[Sequence[Cell]]],
) -> Figure:
    return Figure(value, unit, lambda: Section(title, columns(*heads), list(rows())))
