"""Which rule sets the house plays, and what a game of each costs."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any, get_args

from parlor.billing.game_fees import FeeBand, GameTariff, fees_by_seat, plain_fees
from parlor.billing.pricing import Offer, class_text
from parlor.billing.rental_fees import Hours
from parlor.billing.tariff_text import fee_band_text, game_prices
from parlor.counter.house import change_house, offered_rules
from parlor.data import changed, checked
from parlor.refusal import Refusal
from parlor.rules.entries import WayOfEntry
from parlor.rules.ruleset import RuleSet
from parlor.text import t
from parlor.text.figures import listed, yen
from ui.kit import theme
from ui.kit.button import Button
from ui.kit.fields import NumberField
from ui.kit.form import Form, worded
from ui.kit.label import Label, heading, hint
from ui.kit.layout import Slot, box, card, column, row, scrolling
from ui.kit.sheet import Sheet, main_button
from ui.rules.choice import choose_rules
from ui.settings.price_fields import StartDate, ask_hours, take_hours
from ui.settings.price_kind import PriceKind
from ui.shell import Shell
from ui.shell.settings_page import put, remove_button


def game_fees(shell: Shell) -> PriceKind:
    house, offered = shell.counter.house, offered_rules(shell.counter)
    offers = house.offers

    def price(offer: Offer) -> str:
        passes = (f"{each.name} {yen(each.yen)}" for each in house.passes_needed_for(offer.rules))
        return listed(passes) or fees_text(offer.tariff)

    def add(rules: RuleSet) -> None:
        shell.open(_FeeSheet(shell, None, rules, GameTariff.of(rules)))

    return PriceKind(
        t("settings.fees"),
        t("settings.fees-about"),
        [(str(rules.title), price(o)) for o, rules in zip(offers, offered, strict=True)],
        lambda index: shell.open(_FeeSheet(shell, index, offered[index], offers[index].tariff)),
        partial(choose_rules, shell, add, offered),
    )


def fees_text(tariff: GameTariff) -> str:
    return listed(game_prices(tariff))


class _FeeSheet(Sheet):
    def __init__(self, shell: Shell, index: int | None, rules: RuleSet, old: GameTariff) -> None:
        self._shell, self._index, self._rules = shell, index, rules
        self._house, self._bands = shell.counter.house, old.bands
        self._classes = self._house.pricing.classes[1:]
        self._form = form = Form()
        form.number("seat", old.seat)
        form.number("top_surcharge", old.top_surcharge)
        form.toggle("top_pays_all", old.top_pays_all)
        form.number("free_from_game", old.free_from_game, blank=t("common.none"))
        _ask_class_prices(form, self._classes, old.class_seats, t("tariff.same"))
        form.changed.connect(self._show_example)
        self._entry = Form()
        ways = {None: t("usual-entry.as-the-house"), **worded("usual-entry", *get_args(WayOfEntry))}
        way = None if index is None else self._house.offers[index].usual_entry
        self._entry.choice("usual_entry", ways, way, columns=3)
        self._example = Label(wrap=True)
        self._warning = Label(ink=theme.AMBER, bold=True, wrap=True)
        self._band_list = Slot()
        self._start = StartDate(shell, self._house, is_new=index is None)
        halves = (
            (scrolling(box(column(form, None))), 1),
            (column((scrolling(self._band_list), 1), self._entry), 1),
        )
        example = card(column(self._example, self._warning, gap=2))
        save = main_button(t("button.save"), partial(shell.attempt, self._save, closing=self))
        super().__init__(
            str(rules.title),
            column((row(*halves, gap=20), 1), example, self._start),
            [*remove_button(shell, index, partial(self._keep, None)), save],
            width=1100,
            tall=True,
        )
        self._show_bands()

    def _typed(self) -> GameTariff:
        got = self._form.values()
        by_class = _take_class_prices(got, self._classes)
        return checked(GameTariff, class_seats=by_class, bands=self._bands, **got)

    def _save(self) -> None:
        tariff, index = self._typed(), self._index
        old = (
            Offer(rules=self._rules.name, tariff=tariff)
            if index is None
            else self._house.offers[index]
        )
        self._start.save(changed(old, tariff=tariff, **self._entry.values()), self._keep)

    def _keep(self, offer: Offer | None) -> None:
        offers = put(self._house.offers, self._index, offer)
        change_house(self._shell.counter, self._house, offers=offers)

    def _show_example(self) -> None:
        try:
            new, players = self._typed(), self._rules.players
        except Refusal as refusal:
            self._example.say(str(refusal), theme.RED)
            return
        fees = fees_by_seat(plain_fees(new, players, top=0), players)
        each = listed(f"{t('result.place', place=n)} {yen(fee)}" for n, fee in enumerate(fees, 1))
        self._example.say(t("tariff.example", each=each, total=yen(sum(fees))), theme.INK)
        self._warning.say(self._house.game_cap_warning(new, players, self._shell.counter.clock()))

    def _show_bands(self) -> None:
        add = Button(t("button.add"), partial(self._edit_band, None))
        bands = [
            Button(fee_band_text(band), partial(self._edit_band, n))
            for n, band in enumerate(self._bands)
        ]
        title = row(heading(t("pricing.bands")), None, add)
        self._band_list.hold(column(title, *bands, hint(t("pricing.bands-help")), None, gap=4))
        self._show_example()

    def _edit_band(self, index: int | None) -> None:
        old, form = None if index is None else self._bands[index], Form()
        seat = form.number("seat", old.seat if old else None)
        form.number(
            "top_surcharge", old.top_surcharge if old else None, blank=t("pricing.as-usual")
        )
        ask_hours(form, old.hours if old else Hours())
        by_class, usual = Form(), t("pricing.as-usual")
        _ask_class_prices(by_class, self._classes, old.class_seats if old else {}, usual)

        def keep(band: FeeBand | None) -> None:
            self._bands = put(self._bands, index, band)
            self._show_bands()

        def keep_typed() -> None:
            got, prices = form.values(), _take_class_prices(by_class.values(), self._classes)
            got["seat"] = seat.value  # Left empty, it is a slip and not a free game.
            keep(checked(FeeBand, hours=take_hours(got), class_seats=prices, **got))

        shell = self._shell
        done = main_button(t("button.ok"), lambda: shell.attempt(keep_typed, closing=sheet))
        halves = (column(form, None), 3), (scrolling(box(column(by_class, None))), 2)
        sheet = Sheet(
            t("pricing.bands"),
            column(row(*halves, gap=20), hint(t("pricing.hours-help"))),
            [*remove_button(shell, index, partial(keep, None)), done],
            width=1100,
        )
        shell.open(sheet)


def _ask_class_prices(
    form: Form, classes: Sequence[str], prices: Mapping[str, int], blank: str
) -> None:
    for name in classes:
        field = NumberField(t("pricing.class-price", name=class_text(name)), prices.get(name))
        field.setPlaceholderText(blank)
        field.textChanged.connect(lambda: form.changed.emit())
        form.add(f"class {name}", field, partial(getattr, field, "value"))


def _take_class_prices(got: dict[str, Any], classes: Sequence[str]) -> dict[str, int]:
    return {name: price for name in classes if (price := got.pop(f"class {name}")) is not None}
