"""Recomputes every game, tab, receipt and closed day from the stored facts."""

import json
from collections import Counter as Tally
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence

from parlor.billing.rental_fees import RentalTariff
from parlor.billing.tax import RateTotal, totals_by_rate
from parlor.counter import ledger
from parlor.counter.day_facts import DayFacts, day_facts
from parlor.counter.day_totals import DayTotals, day_totals
from parlor.counter.days import expected_cash
from parlor.counter.desk import Counter, Look
from parlor.counter.digest import day_digest
from parlor.counter.game_charges import fees_charged, fees_owed
from parlor.counter.standings import verify
from parlor.counter.stored_game import StoredGame, index_fields, load
from parlor.progress import Progress, no_progress
from parlor.refusal import Refusal
from parlor.store import integrity
from parlor.store.faults import StoreFault
from parlor.store.tables import (
    Action,
    Charge,
    Closing,
    Day,
    Game,
    GameIndex,
    OpenCharge,
    Payment,
    Pin,
    Receipt,
    ReceiptLine,
    Visit,
)
from parlor.text import t
from parlor.text.figures import date_text


def check(counter: Counter, progress: Progress = no_progress) -> list[str]:
    """Every disagreement, in words."""
    with counter.look() as look:
        found = [*integrity.faults(look.books), *_pin(look)]
        total = sum(look.books.count(table) for table in (Game, Visit, Receipt, Day)) + 1
        done = 0
        for checks in (_games, _tabs, _receipts, _days):
            for problems in checks(look):
                found += problems
                progress(done := done + 1, total)
        found += _guarded(t("screen.standings"), _standings, look)
        progress(total, total)
        return found


def _guarded(subject: str, problems: Callable[..., Iterator[str]], *args: object) -> list[str]:
    """Rows that were tampered with can fail in any way, and must not hide the rest."""
    try:
        return [f"{subject}: {t(key)}" for key in problems(*args)]
    except StoreFault:
        raise
    except (Refusal, ValueError, LookupError, TypeError, AttributeError) as error:
        return [f"{subject}: {t('check.unreadable', cause=error)}"]


def _pin(look: Look) -> Iterator[str]:
    latest = look.books.last(Action, kind=["set-pin", "remove-pin", "recover-pin"])
    if latest and latest.kind == "set-pin" and not look.books.last(Pin):
        yield t("check.pin-gone")


def _games(look: Look) -> Iterator[list[str]]:
    for page in look.books.pages(Game):
        for row in page:
            yield _guarded(t("check.game", id=row.public_id), _game, look, row.id)


def _game(look: Look, game_id: int) -> Iterator[str]:
    stored: StoredGame = load(look, game_id)
    if [event.version for event in stored.events] != list(range(1, stored.version + 1)):
        yield "check.events-missing"
    ended = stored.game.result is not None
    if stored.status in ("running", "finished") and ended != (stored.status == "finished"):
        yield "check.ending"
    index = look.books.get(GameIndex, game_id)
    if (index.status, index.date, index.table, index.at) != index_fields(look, stored):
        yield "check.index"
    charges = look.books.all(Charge, game_id=game_id)
    owed = fees_owed(look, stored)
    if set(owed) != set(fees_charged(charges)) or _yen(charges) != sum(fee.yen for fee in owed):
        yield "check.fees"


def _standings(look: Look) -> Iterator[str]:
    pages = look.books.pages(Game)
    if not all(verify.results_agree(look, [row.id for row in page]) for page in pages):
        yield "check.results"
    if not all(verify.totals_agree(look)):
        yield "check.result-totals"
    if not all(verify.ratings_agree(look)):
        yield "check.ratings"


def _tabs(look: Look) -> Iterator[list[str]]:
    for page in look.books.pages(Visit):
        ids = [visit.id for visit in page]
        by_visit = defaultdict(list)
        charges = look.books.all(Charge, visit_id=ids)
        for charge in charges:
            by_visit[charge.visit_id].append(charge)
        settled: Tally[int] = Tally()
        for line in look.books.having(ReceiptLine, "charge_id", [c.id for c in charges]):
            settled[line.charge_id] += line.sign
        cached = {row.id for row in look.books.all(OpenCharge, visit_id=ids)}
        for key in ids:
            yield _guarded(t("check.tab", id=key), _tab, by_visit[key], settled, cached)


def _tab(charges: Sequence[Charge], settled: Tally[int], cached: set[int]) -> Iterator[str]:
    by_id = {charge.id: charge for charge in charges}
    unsettled = {key for key in by_id if not settled[key]}
    for charge in charges:
        if settled[charge.id] not in (0, 1):
            yield "check.paid-twice"
        if charge.reverses and by_id[charge.reverses].yen != -charge.yen:
            yield "check.reversal"
        if charge.id in unsettled and charge.reverses in unsettled:
            unsettled -= {charge.id, charge.reverses}
    if unsettled != cached & by_id.keys():
        yield "check.open-charges"


def _receipts(look: Look) -> Iterator[list[str]]:
    last_number: Tally[int] = Tally()
    for page in look.books.pages(Receipt):
        ids = [receipt.id for receipt in page]
        lines, paid = defaultdict(list), Tally[int]()
        for line in look.books.all(ReceiptLine, receipt_id=ids):
            lines[line.receipt_id].append(line)
        for payment in look.books.all(Payment, receipt_id=ids):
            paid[payment.receipt_id] += payment.yen
        charges = look.books.by_id(Charge, [x.charge_id for own in lines.values() for x in own])
        for receipt in page:
            subject = t("check.receipt", number=ledger.number_of(receipt) or receipt.id)
            own = lines[receipt.id]
            problems = _guarded(subject, _receipt, look, receipt, own, charges, paid[receipt.id])
            if receipt.number is not None:
                if receipt.number != last_number[receipt.series] + 1:
                    problems.append(f"{subject}: {t('check.number-gap')}")
                last_number[receipt.series] = receipt.number
            yield problems


def _receipt(
    look: Look,
    receipt: Receipt,
    lines: Sequence[ReceiptLine],
    charges: dict[int, Charge],
    paid: int,
) -> Iterator[str]:
    if sum(charges[line.charge_id].yen * line.sign for line in lines) != receipt.total:
        yield "check.receipt-total"
    if paid != receipt.total:
        yield "check.receipt-payments"
    if receipt.reverses:
        original = ledger.taxes_of(look.books.get(Receipt, receipt.reverses))
        taxes = [RateTotal(rate.percent, *(-amount for amount in rate[1:])) for rate in original]
    else:
        priced = [charges[x.charge_id] for x in lines if charges[x.charge_id].kind != "added-tax"]
        taxes = totals_by_rate(priced, look.house_version(receipt.house_id).tax_rounding)
    if taxes != ledger.taxes_of(receipt):
        yield "check.receipt-tax"


def _days(look: Look) -> Iterator[list[str]]:
    unpaid: Tally[int] = Tally()
    for page in look.books.pages(Day):
        for day in page:
            yield _guarded(t("check.day", date=date_text(day.date)), _day, look, day, unpaid)


def _day(look: Look, day: Day, unpaid: Tally[int]) -> Iterator[str]:
    facts = day_facts(look, day.id)
    _carry_forward(look, facts, unpaid)
    for count in facts.counts.values():
        counted = sum(int(note) * n for note, n in json.loads(count.pieces).items())
        if (count.counted, count.expected) != (
            counted,
            expected_cash(look, day.id, count.action_id),
        ):
            yield "check.count"
    for rented in facts.rentals:
        bills = rented.clock.bills(
            look.terms(RentalTariff, rented.rental.tariff_id), look.house.zone
        )
        charged = [c for c in facts.sales if c.rental_id == rented.rental.id and not c.reverses]
        if _yen(charged) != sum(bill.yen for bill in bills):
            yield "check.rental"
    closing, before = (look.books.last(Closing, day_id=key) for key in (day.id, day.id - 1))
    if closing is None:
        if day.id != look.head.day_id:
            yield "check.not-closed"
        return
    if DayTotals.model_validate_json(closing.totals) != day_totals(facts, dict(unpaid)):
        yield "check.totals"
    if closing.digest != day_digest(look, day.id, before.digest if before else "", closing.totals):
        yield "check.digest"


def _carry_forward(look: Look, facts: DayFacts, unpaid: Tally[int]) -> None:
    for charge in facts.sales:
        unpaid[charge.visit_id or 0] += charge.yen
    lines = look.books.all(ReceiptLine, day_id=facts.day.id)
    charges = look.books.by_id(Charge, [line.charge_id for line in lines])
    for line in lines:
        unpaid[charges[line.charge_id].visit_id or 0] -= charges[line.charge_id].yen * line.sign
    for visit_id in [key for key, amount in unpaid.items() if not amount]:
        del unpaid[visit_id]


def _yen(charges: Sequence[Charge]) -> int:
    return sum(charge.yen for charge in charges)
