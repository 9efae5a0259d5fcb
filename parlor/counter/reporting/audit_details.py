"""What some actions wrote, in the words that staff know. Each detail comes with its action's id."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from datetime import datetime
from functools import cache, partial
from typing import TypeVar

from sqlmodel import col

from parlor.billing.rental_fees import RentalTariff
from parlor.billing.rental_history import RentalStep
from parlor.counter import till
from parlor.counter.core import ActionKind, Reader, Trait
from parlor.counter.days import is_blind, purpose_text
from parlor.counter.people import PRIVATE_DETAILS, people_by_id, person_view
from parlor.counter.reporting.audit_changes import (
    change_line,
    edit_line,
    house_changes,
    rule_changes,
)
from parlor.ids import ActionId, GameId, PersonId, ReceiptId, VisitId
from parlor.store.tables.base import Action, Booked, Edit
from parlor.store.tables.cash import CashMove, TerminalTotal
from parlor.store.tables.days import Day, DrawerCount
from parlor.store.tables.floor import Rental, RentalPress, Visit
from parlor.store.tables.games import GameChange, GameIndex, GameRow, Seat
from parlor.store.tables.house import HouseVersion, RuleVersion
from parlor.store.tables.people import Person
from parlor.store.tables.till import Charge, Receipt, ReceiptLine
from parlor.text import t
from parlor.text.figures import date_text, listed, moment_text, table_text, yen

B = TypeVar("B", bound=Booked)
_Details = Iterator[tuple[ActionId, str]]


class Written:
    def __init__(self, reader: Reader, actions: Sequence[Action]) -> None:
        self._reader, self._books = reader, reader.books
        self._is_blind = cache(partial(is_blind, reader))
        # One import can hold thousands of games, and its subject says how many.
        importing = ActionKind.IMPORT, ActionKind.TAKE_BACK_IMPORT
        self._actions = [action for action in actions if action.kind not in importing]
        self.game_changes = {change.action_id: change for change in self._booked(GameChange)}
        self.game_ids = {key: change.game_id for key, change in self.game_changes.items()}
        self.game_ids |= {seat.action_id: seat.game_id for seat in self._booked(Seat)}

    def details(self) -> dict[ActionId, list[str]]:
        details = defaultdict(list)
        for part in (
            self._people,
            self._games,
            self._sets,
            self._tabs,
            self._drawer,
            self._changes,
        ):
            for action_id, detail in part():
                details[action_id].append(detail)
        return details

    def _people(self) -> _Details:
        kinds = ActionKind.having(Trait.ABOUT_PEOPLE)
        for action in self._actions:
            if action.kind in kinds and action.subject:
                rows = [self._books.get(Person, int(key)) for key in action.subject.split()]
                yield action.id, " → ".join(person_view(row).name for row in rows)

    def _games(self) -> _Details:
        ids = sorted(set(self.game_ids.values()))
        rows, index = self._books.by_id(GameRow, ids), self._books.by_id(GameIndex, ids)
        seated: dict[GameId, dict[int, PersonId]] = defaultdict(dict)
        for seat in self._books.having(Seat, "game_id", ids):
            seated[seat.game_id][seat.seat] = seat.person_id
        people = people_by_id(
            self._reader, [key for own in seated.values() for key in own.values()]
        )
        for action_id, game_id in self.game_ids.items():
            began = self._reader.house.local(rows[game_id].started_at or index[game_id].at)
            names = listed(people[key].name for key in seated[game_id].values())
            yield action_id, f"{table_text(index[game_id].table)} {began:%H:%M} {names}"

    def _sets(self) -> _Details:
        presses = self._booked(RentalPress)
        rentals = self._books.by_id(Rental, [press.rental_id for press in presses])
        hosts = self._customers([rental.visit_id for rental in rentals.values()])
        for action_id, press in {press.action_id: press for press in presses}.items():
            host = hosts[rentals[press.rental_id].visit_id]
            yield action_id, f"{table_text(press.table)} {host}"
        corrections = {
            action.id for action in self._actions if action.kind == ActionKind.CORRECT_RENTAL
        }
        for press in presses:
            if press.action_id in corrections and (press.moment or press.tariff_id):
                yield press.action_id, self._set_correction(rentals[press.rental_id], press)

    def _set_correction(self, rental: Rental, press: RentalPress) -> str:
        def time(moment: datetime | None) -> str | None:
            return moment_text(self._reader.house.local(moment)) if moment else None

        alike = self._books.all(RentalPress, rental_id=rental.id, kind=press.kind)
        last = next((each for each in reversed(alike) if each.id < press.id), None)
        if press.tariff_id:
            ids = (last.tariff_id if last else None) or rental.tariff_id, press.tariff_id
            old, new = (self._reader.terms(RentalTariff, key).name for key in ids)
            return change_line(t("field.rental_tariffs"), old, new)
        was = (last.moment or last.at) if last else None
        if press.kind == RentalStep.RETIME:
            return change_line(t("field.start"), time(was or rental.at), time(press.moment))
        return change_line(t("field.end"), time(was), time(press.moment))

    def _tabs(self) -> _Details:
        charges, lines = self._booked(Charge), self._booked(ReceiptLine)
        paid = self._books.by_id(Charge, [line.charge_id for line in lines])
        names = self._customers([charge.visit_id for charge in (*charges, *paid.values())])
        for charge in charges:
            words = (names.get(charge.visit_id, ""), till.charge_label(charge))
            yield charge.action_id, " ".join((*words, self._yen(charge, charge.yen))).strip()
        payers: dict[ReceiptId, dict[str, None]] = defaultdict(dict)
        for line in lines:
            payers[line.receipt_id][names[paid[line.charge_id].visit_id]] = None
        for receipt in self._booked(Receipt):
            kind, number = t(f"receipt-kind.{receipt.kind}"), till.number_of(receipt)
            parts = (listed(payers[receipt.id]), kind, number, self._yen(receipt, receipt.total))
            yield receipt.action_id, " ".join(filter(None, parts))

    def _drawer(self) -> _Details:
        for day in self._booked(Day):
            yield (
                day.action_id,
                f"{date_text(day.date)} {t('daily.float')} {self._yen(day, day.opening_float)}",
            )
        for move in self._booked(CashMove):
            yield move.action_id, f"{purpose_text(move)} {self._yen(move, move.yen)}"
        for count in self._booked(DrawerCount):
            yield count.action_id, f"{t('column.counted')} {self._yen(count, count.counted)}"
            amiss = self._yen(count, count.counted - count.expected)
            yield count.action_id, f"{t('column.over-short')} {amiss}"
        for total in self._booked(TerminalTotal):
            method = self._reader.house.pricing.method(total.method)
            yield total.action_id, f"{method.title} {self._yen(total, total.yen)}"

    def _yen(self, row: Booked, amount: int) -> str:
        return t("blind.amount") if self._is_blind(row.day_id) else yen(amount)

    def _changes(self) -> _Details:
        hidden = () if self._reader.may("member-details") else PRIVATE_DETAILS
        for edit in self._books.having(Edit, "action_id", [a.id for a in self._actions]):
            is_hidden = edit.person_id and edit.field in hidden
            yield edit.action_id, t(f"field.{edit.field}") if is_hidden else edit_line(edit)
        for house in self._booked(HouseVersion):
            yield from ((house.action_id, line) for line in house_changes(self._reader, house))
        for rules in self._booked(RuleVersion):
            yield from ((rules.action_id, line) for line in rule_changes(self._reader, rules))

    def _customers(self, visit_ids: Sequence[VisitId | None]) -> dict[VisitId | None, str]:
        visits = self._books.by_id(Visit, visit_ids)
        people = people_by_id(self._reader, [visit.person_id for visit in visits.values()])
        return {key: people[visit.person_id].name for key, visit in visits.items()}

    def _booked(self, table: type[B]) -> list[B]:
        days = col(table.day_id).in_({action.day_id for action in self._actions})
        ids = col(table.action_id).in_([action.id for action in self._actions])
        return self._books.where(table, days, ids)
