"""The value of a win: this rule set's real payments for this winner, or han and fu."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QStackedWidget

from parlor.rules import values
from parlor.rules.describe import named
from parlor.text import t
from ui.game.draft import Draft
from ui.game.pad import Pad
from ui.kit.button import Button
from ui.kit.label import hint
from ui.kit.layout import box, column, grid, row

# The keys lie under the right hand as the buttons lie on the screen.
_SMALL_KEYS = "567890TYUIOPGHJKL;"
_LIMIT_KEYS = "VBNM,"
_CHIP_KEYS = "ZXC"
_MOST_HAN = 13


class WinPad(Pad):
    def __init__(self, draft: Callable[[], Draft], changed: Callable[[], None]) -> None:
        super().__init__(draft, changed)
        self._small: list[values.Payment] = []
        self.small = [
            Button("", self.doing(partial(self._press_small, n)), key=key, size=18).tall()
            for n, key in enumerate(_SMALL_KEYS)
        ]
        self.limits = {
            base: Button(
                "", self.doing(partial(Draft.set_value, base=base)), key=key, size=17
            ).tall()
            for base, key in zip(values.LIMITS.values(), _LIMIT_KEYS, strict=True)
        }
        self.yakuman = Button("", self.doing(Draft.press_yakuman), key=".", size=17).tall()
        self.han = {
            han: Button(t("hand.han", han=han), self.doing(partial(self._press_han, han))).tall()
            for han in range(1, _MOST_HAN + 1)
        }
        self.fu = {
            fu: Button(t("hand.fu", fu=fu), self.doing(partial(self._press_fu, fu))).tall()
            for fu in values.FU
        }
        self._pages = QStackedWidget()
        self._pages.addWidget(box(grid([*self.small, *self.limits.values(), self.yakuman], 6)))
        by_han = column((grid(self.han.values(), 7), 1), (grid(self.fu.values(), 9), 1), gap=12)
        self._pages.addWidget(box(by_han))

        self.chips = [
            Button("", self.doing(partial(self._press_chip, n)), key=key)
            for n, key in enumerate(_CHIP_KEYS)
        ]
        for chip in self.chips:
            chip.setMinimumWidth(84)
        self.no_chips = Button(t("pad.no-chips"), self.doing(self._clear_chips))
        self.liable = Button("", self.doing(Draft.press_liable), key="/")
        self.liable_for = Button("", self.doing(self._press_liable_for))
        self.by_han = Button(t("pad.han-fu"), self.doing(self._flip), key="-")
        self._note = hint()
        extras = row(
            *self.chips, self.no_chips, None, self.liable, self.liable_for, self.by_han, gap=6
        )
        self.setLayout(column((self._pages, 1), self._note, extras, gap=6))

    def show_draft(self, names: list[str]) -> None:
        draft = self.draft
        caller, rules = draft.caller, draft.game.rules
        if caller and caller.has_value:
            self._pages.setCurrentIndex(caller.han is not None)
        self.by_han.light(self._pages.currentIndex() == 1)
        if self.by_han.on:
            self._show_han_and_fu()
        else:
            self._show_payments()

        kinds = list(rules.chips.kinds)
        for n, button in enumerate(self.chips):
            button.setVisible(n < len(kinds))
            if n < len(kinds):
                count = caller.chips.get(kinds[n], 0) if caller else 0
                button.say(named("why", kinds[n]) + (f" ×{count}" if count else ""))
                button.light(count > 0)
                button.setEnabled(
                    caller is not None and bool(rules.riichi.stick or kinds[n] == "red")
                )
        self.no_chips.setVisible(bool(caller and caller.chips))

        liable = caller.liable if caller else None
        self.liable.setVisible(draft.may_be_liable)
        self.liable.say(t("why.liability") + ("" if liable is None else f" {names[liable]}"))
        self.liable.light(liable is not None)
        self._note.setVisible(liable is not None)
        self._note.say(str(rules.notes.get("liability", "")))
        count = (caller and caller.yakuman) or 1
        self.liable_for.setVisible(liable is not None and count > 1)
        self.liable_for.say(
            t("pad.liable-for", n=(caller and caller.liable_for) or count, of=count)
        )

    def _show_payments(self) -> None:
        caller = self.draft.caller
        payments = self.draft.payments(caller)
        chosen = self.draft.points_of(caller) if caller else None
        self._small = [payment for payment in payments if payment.base < values.MANGAN]
        for n, button in enumerate(self.small):
            payment = self._small[n] if n < len(self._small) else None
            button.say(self._written(payment) if payment else "")
            button.light(payment is not None and payment.points == chosen)
            button.setEnabled(payment is not None and caller is not None)
        by_base = {payment.base: payment for payment in payments}
        for name, base in values.LIMITS.items():
            title = t("limit.counted" if name == "yakuman" else f"limit.{name}")
            self.limits[base].say(title, self._written(by_base[base]))
            self.limits[base].light(by_base[base].points == chosen)
            self.limits[base].setEnabled(caller is not None)
        count = (caller and caller.yakuman) or 0
        title = t("limit.yakuman") + (f" ×{count}" if count > 1 else "")
        self.yakuman.say(title, self._written(by_base[values.YAKUMAN]))
        self.yakuman.light(count > 0)
        self.yakuman.setEnabled(caller is not None)

    def _written(self, payment: values.Payment) -> str:
        caller = self.draft.caller
        from_each = (
            self.draft.tsumo
            and len(payment.points) == 1
            and not (caller and caller.liable is not None)
        )
        text = "/".join(map(str, payment.points))
        return t("pad.all", points=text) if from_each else text

    def _show_han_and_fu(self) -> None:
        draft, caller = self.draft, self.draft.caller
        han = caller.han if caller else None
        possible = values.possible_fu(draft.game.rules, han or 4, draft.tsumo)
        for number, button in self.han.items():
            button.light(number == han)
            button.setEnabled(caller is not None)
        for fu, button in self.fu.items():
            button.light(caller is not None and fu == caller.fu)
            button.setEnabled(caller is not None and fu in possible and (han or 0) < 5)

    def _press_small(self, n: int, draft: Draft) -> None:
        draft.set_value(base=self._small[n].base)

    def _press_han(self, han: int, draft: Draft) -> None:
        fu = draft.caller.fu if draft.caller else None
        keeps = han < 5 and fu in values.possible_fu(draft.game.rules, han, draft.tsumo)
        draft.set_value(han=han, fu=fu if keeps else None)

    def _press_fu(self, fu: int, draft: Draft) -> None:
        draft.set_value(han=draft.caller.han if draft.caller else None, fu=fu)

    def _press_chip(self, n: int, draft: Draft) -> None:
        draft.press_chip(list(draft.game.rules.chips.kinds)[n])

    def _clear_chips(self, draft: Draft) -> None:
        if draft.caller:
            draft.caller.chips = {}

    def _press_liable_for(self, draft: Draft) -> None:
        if (caller := draft.caller) and caller.yakuman:
            caller.liable_for = (caller.liable_for or caller.yakuman) % caller.yakuman + 1

    def _flip(self, draft: Draft) -> None:
        draft.set_value()
        self._pages.setCurrentIndex(1 - self._pages.currentIndex())
