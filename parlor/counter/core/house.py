"""What the manager decides about the house."""

import re
import unicodedata
from datetime import date, datetime, time, timedelta
from typing import Annotated, Self
from zoneinfo import ZoneInfo

from pydantic import AfterValidator, Field, model_validator

from parlor.billing.game_fees import GameTariff
from parlor.billing.money import CAP_PER_PERSON, CAP_PER_TABLE
from parlor.billing.pricing import Goods, Offer, Pass, Pricing
from parlor.billing.rental_fees import RentalTariff
from parlor.billing.tax import STATUTORY_RATES, TaxRates, TaxRounding, rates_on
from parlor.counter.core.access import Access
from parlor.data import Data, Name, Note
from parlor.exchange.journal_accounts import Accounts
from parlor.refusal import Refusal
from parlor.rules.entries import WayOfEntry
from parlor.standings.choices import StandingsChoices
from parlor.text import t
from parlor.text.figures import yen

MAX_TABLES = 60


def _registration_number(typed: str) -> str:
    number = re.sub(r"[\s-]", "", unicodedata.normalize("NFKC", typed)).upper()
    if number and not re.fullmatch(r"T[0-9]{13}", number):
        raise Refusal("house.bad-registration")
    return number


class House(Data):
    name: Name = "Parlor"
    address: Note = ""
    phone: Note = ""
    registration_number: Annotated[str, AfterValidator(_registration_number)] = ""
    time_zone: str = "Asia/Tokyo"
    day_turns_at: Annotated[int, Field(ge=0, le=12)] = 6
    tables: tuple[Name, ...] = Field(default=(), max_length=MAX_TABLES)
    offers: tuple[Offer, ...] = ()
    rental_tariffs: tuple[RentalTariff, ...] = ()
    goods: tuple[Goods, ...] = ()
    pricing: Pricing = Field(default_factory=Pricing)
    prices_include_tax: bool = True
    tax_rounding: TaxRounding = "down"
    tax_rates: tuple[TaxRates, ...] = Field(default=STATUTORY_RATES, min_length=1)
    game_minutes: Annotated[int, Field(ge=5, le=240)] = 45
    usual_entry: WayOfEntry = "final"
    type_last_score: bool = False
    yaku_picker: bool = False
    table_options: bool = False
    access: Access = Field(default_factory=Access)
    standings: StandingsChoices = Field(default_factory=StandingsChoices)
    accounts: Accounts = Field(default_factory=Accounts)

    @model_validator(mode="after")
    def _names_differ(self) -> Self:
        for names in (
            self.tables,
            [offer.rules for offer in self.offers],
            [tariff.name for tariff in self.rental_tariffs],
            [goods.name for goods in self.goods],
        ):
            for name in names:
                if names.count(name) > 1:
                    raise Refusal("house.name-twice", name=name)
        return self

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.time_zone)

    def local(self, moment: datetime) -> datetime:
        return moment.astimezone(self.zone)

    def at(self, day: date, minutes: int) -> datetime:
        return datetime.combine(day, time(), self.zone) + timedelta(minutes=minutes)

    def during(self, day: date, minutes: int) -> datetime:
        """A time on a business day: 01:30 and 25:30 both fall in the night that follows it."""
        return self.at(day, minutes + (24 * 60 if minutes < self.day_turns_at * 60 else 0))

    def business_date(self, moment: datetime) -> date:
        """The date of a moment that no opened day accounts for."""
        return (self.local(moment) - timedelta(hours=self.day_turns_at)).date()

    def tax_percent(self, moment: datetime, reduced: bool = False) -> int:
        rates = rates_on(self.tax_rates, self.local(moment).date())
        return rates.reduced if reduced else rates.standard

    def offer_of(self, rules: str) -> Offer | None:
        """Of these rules, or else of those that took their place."""
        offers = sorted(self.offers, key=lambda offer: offer.rules != rules)
        return next((offer for offer in offers if rules in offer.names), None)

    def in_place_of(self, rules: str) -> str:
        """The name of the rule set that replaced these rules, or else their own."""
        return offer.rules if (offer := self.offer_of(rules)) else rules

    def tariff_for(self, rules: str) -> GameTariff:
        if offer := self.offer_of(rules):
            return offer.tariff
        raise Refusal("seating.rules-not-offered")

    def rules_under(self, pass_: Pass) -> list[str]:
        """The offered rule sets that a pass is good for."""
        return [offer.rules for offer in self.offers if pass_.is_for_any_of(offer.names)]

    def rules_for(self, pass_: Pass) -> str | None:
        """The one of those that it is most likely meant for: 健康麻雀's, or else the first."""
        under, health = self.rules_under(pass_), self.offer_of("kenko")
        return health.rules if health and health.rules in under else next(iter(under), None)

    def passes_needed_for(self, rules: str) -> list[Pass]:
        """Where these rules have no fee, the passes by which they are paid for, a day's first."""
        offer = self.offer_of(rules)
        if not (offer and self.pricing.passes) or offer.tariff.hourly_per_person(1, 1):
            return []
        passes = [p for p in self.pricing.passes if p.rules or "kenko" in offer.names]
        own = [each for each in passes if each.is_for_any_of(offer.names)]
        return sorted(own, key=lambda each: (each.span != "day", each.yen))

    def way_of_entry(self, rules: str) -> WayOfEntry:
        offer = self.offer_of(rules)
        return (offer and offer.usual_entry) or self.usual_entry

    def game_cap_warning(self, tariff: GameTariff, players: int, now: datetime) -> str:
        hourly = tariff.hourly_per_person(players, self.game_minutes)
        warning = self._cap_warning(hourly, "person", now)
        return warning and t("cap-warning.if-games-take", n=self.game_minutes, warning=warning)

    def rental_cap_warning(self, tariff: RentalTariff, now: datetime) -> str:
        return self._cap_warning(tariff.dearest_hour, tariff.per, now)

    def _cap_warning(self, hourly: int, per: str, now: datetime) -> str:
        cap = CAP_PER_PERSON if per == "person" else CAP_PER_TABLE
        if self.prices_include_tax:
            cap += cap * self.tax_percent(now) // 100
        return t(f"cap-warning.{per}", hourly=yen(hourly), cap=yen(cap)) if hourly > cap else ""
