"""健康麻雀 passes: who holds which, and who came on one."""

from collections.abc import Sequence
from datetime import datetime, timedelta
from functools import cached_property

from sqlmodel import col, or_, select

from parlor.billing.passes import HeldPass, Occasion, PassSale, pass_for, passes_held
from parlor.billing.pricing import Pass
from parlor.counter.core import Act, ActionKind, Counter, House, Reader
from parlor.counter.people import all_ids_of
from parlor.counter.till.charges import customer_of, settled_on, standing, stands
from parlor.counter.till.fast_clock import Corrections, Entered
from parlor.ids import ChargeId, PersonId, VisitId, known
from parlor.store.books import in_pages
from parlor.store.tables.base import Action
from parlor.store.tables.floor import Visit
from parlor.store.tables.till import Charge, PassUse, ReceiptLine

# Longer than any run of half-day passes that follow on from one another.
_A_WEEK = timedelta(days=7)
_KINDS_BOUGHT = select(Charge.terms_id, Charge.label).where(Charge.kind == "pass").distinct()


class PassSales:
    """One person's passes, as `passes_sold` gives them."""

    def __init__(self, reader: Reader, sold: Sequence[Charge], clock: Corrections) -> None:
        self._reader, self.sold, self._clock = reader, sold, clock
        lost = _written_off_at(reader, [each.id for each in self.sold]) if self.sold else {}
        self._sales = {each.id: _sale(reader, each, lost.get(each.id)) for each in self.sold}

    @cached_property
    def as_dated(self) -> list[HeldPass]:
        return passes_held(self._sales.values())

    def may_be_misdated(self, moment: datetime) -> bool:
        return any(self._clock.on(each.day_id) for each in self.sold if _lasts_to(each, moment))

    def seen_from(self, then: Entered, sold: Sequence[Charge]) -> list[PassSale]:
        """One that was sold under a fast clock runs from when the clock was put right."""
        sales = []
        for each in sold:
            sale = self._sales[each.id]
            at = _lasts_to(each, then.at) and self._clock.latest_true_time(Entered.sale(each), then)
            if at and not sale.fixed_end:
                day, since = self._reader.date_at(at), self._reader.house.local(at)
                sale = sale._replace(date=min(sale.date, day), at=min(sale.at, since))
            sales.append(sale)
        return sales


def passes_of(reader: Reader, person_id: PersonId, since: datetime | None) -> list[HeldPass]:
    return passes_held(pass_sales(reader, person_id, since))


def pass_sales(reader: Reader, person_id: PersonId, since: datetime | None) -> list[PassSale]:
    sold = passes_sold(reader, all_ids_of(reader, person_id), since)
    return PassSales(reader, sold, Corrections(reader)).seen_from(Entered.now(reader), sold)


def passes_sold(reader: Reader, holders: list[PersonId], since: datetime | None) -> list[Charge]:
    """Those that have not been cancelled, the oldest first.

    With `since`, a regular's years of day passes that had run out by then are not read.
    """
    sold = (each for page in in_pages(holders) for each in _sold(reader, page, since))
    return sorted(sold, key=lambda each: each.id)


def _sold(reader: Reader, holders: list[PersonId], since: datetime | None) -> list[Charge]:
    books = reader.books
    if since is None:
        return standing(books.all(Charge, ticket_holder_id=holders, kind="pass"))
    if not (bought := books.ask(_KINDS_BOUGHT, Charge, ticket_holder_id=holders)):
        return []
    # A month's dates depend on every one of its name before it.
    months = [name for key, name in bought if key and reader.terms(Pass, key).is_monthly]
    matters = or_(col(Charge.valid_until) > since - _A_WEEK, col(Charge.label).in_(months))
    theirs = col(Charge.ticket_holder_id).in_(holders), col(Charge.kind) == "pass"
    rows = books.where(Charge, *theirs, matters)
    return standing([*rows, *books.having(Charge, "reverses", [row.id for row in rows])])


def _lasts_to(sold: Charge, moment: datetime) -> bool:
    """A correction only brings a pass forward, so the days of spent ones need not be searched."""
    return sold.valid_until is not None and sold.valid_until > moment


def valid_passes(reader: Reader, person_id: PersonId) -> list[HeldPass]:
    """Those that have not run out."""
    if not (passes := passes_of(reader, person_id, reader.now)):
        return []
    today = reader.date_at(reader.now)
    return [each for each in passes if not each.has_run_out(today, reader.now)]


def current_passes(reader: Reader, person_id: PersonId) -> list[HeldPass]:
    """Those that have also begun."""
    passes = valid_passes(reader, person_id)
    return [each for each in passes if each.first <= reader.date_at(reader.now)]


def pass_held(counter: Counter, visit_id: VisitId) -> str:
    """The name of the pass that this visitor holds, if they do."""
    with counter.read() as reader:
        passes = current_passes(reader, customer_of(reader, visit_id))
        return passes[0].terms.name if passes else ""


def pass_lacking(reader: Reader, person_id: PersonId, rules: str, since: datetime) -> Pass | None:
    """The pass to sell to someone who would otherwise play these rules for nothing."""
    house = reader.house
    offer, needed = house.offer_of(rules), house.passes_needed_for(rules)
    if not (offer and needed):
        return None
    game = Occasion(offer.names, reader.date_at(since), house.local(since), house.local(reader.now))
    if pass_for(passes_of(reader, person_id, since), game):
        return None
    return next((each for each in needed if each.hours.holds(game.started_at)), None)


def end_of(house: House, held: HeldPass) -> datetime:
    return held.until or house.at(held.last + timedelta(days=1), house.day_turns_at * 60)


def end_now(reader: Reader, sold: Charge) -> datetime:
    """When a pass runs out: sooner than it was sold for, if the one before it was cancelled."""
    passes = passes_of(reader, customer_of(reader, known(sold.visit_id)), sold.at)
    ends = (end_of(reader.house, held) for held in passes if held.id == sold.id)
    return next(ends, sold.valid_until or sold.at)


def admit(act: Act, visit_id: VisitId) -> None:
    """Put a visit on the attendance list, if its visitor holds a pass for this hour."""
    if act.books.get(Visit, visit_id).for_rental:
        return
    for held in current_passes(act, customer_of(act, visit_id)):
        if held.terms.hours.holds(act.house.local(act.now)):
            attend(act, visit_id, held.id)


def attend(act: Act, visit_id: VisitId, pass_id: ChargeId) -> None:
    """Once for each visit. The list of a closed day stays as it was."""
    if any(stands(act, use.charge_id) for use in act.books.all(PassUse, visit_id=visit_id)):
        return
    if act.books.get(Visit, visit_id).day_id == act.head.day_id:
        act.book(PassUse, visit_id=visit_id, charge_id=pass_id)


def _sale(reader: Reader, sold: Charge, written_off_at: datetime | None) -> PassSale:
    house = reader.house
    if sold.terms_id and sold.valid_from:
        terms, since = reader.terms(Pass, sold.terms_id), house.local(sold.valid_from)
        return PassSale(sold.id, terms, since.date(), since, None, written_off_at)
    good_for_anything = Pass(name=sold.label, yen=sold.yen)
    day, end = house.business_date(sold.at), house.local(sold.valid_until or sold.at)
    return PassSale(sold.id, good_for_anything, day, sold.at, end, written_off_at)


def _written_off_at(reader: Reader, ids: Sequence[ChargeId]) -> dict[ChargeId, datetime]:
    """When staff gave up on each pass. A write-off that is only made again keeps that time."""
    query = (
        select(ReceiptLine.charge_id, ReceiptLine.at)
        .join(Action, col(Action.id) == ReceiptLine.action_id)
        .where(col(ReceiptLine.charge_id).in_(ids))
        .where(Action.kind == ActionKind.WRITE_OFF.value)
        .order_by(col(ReceiptLine.id))
    )
    given_up = {ChargeId(key): at for key, at in reader.books.connection.execute(query)}
    settled = settled_on(reader, list(given_up))
    return {key: given_up[key] for key, receipt in settled.items() if receipt.number is None}
