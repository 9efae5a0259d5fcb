"""The value of a win: this rule set's real payments for this winner, or han and fu."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from itertools import zip_longest

from PySide6.QtWidgets import QStackedWidget

from parlor.rules import values
from parlor.rules.describe import named, payment_text, yaku_text
from parlor.rules.yaku import house_yaku, yaku_name
from parlor.text import t
from ui.game.draft import Caller, Draft
from ui.game.pad import Pad
from ui.kit.button import Button
from ui.kit.label import hint
from ui.kit.layout import box, column, grid, row

# The keys lie under the right hand as the buttons lie on the screen.
_SMALL_KEYS = "567890TYUIOPGHJKL;"
_LIMIT_KEYS = "VBNM,"
_CHIP_KEYS = ("Z", "X", "C", "Ctrl+G", "Ctrl+H", "Ctrl+J", "Ctrl+K")
_CHIPS_IN_THE_LAST_ROW = 3
_MOST_HAN = 13


class WinPad(Pad):
    def __init__(
        self, draft: Callable[[], Draft], changed: Callable[[], None], pick_yaku: Callable[[], None]
    ) -> None:
        super().__init__(draft, changed)
        self._yakuman_names: list[str] = []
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
        self.by_yaku = Button(t("pad.yaku"), pick_yaku, key="F2")
        self.open = Button(t("pad.open"), self.doing(Draft.press_open), key="F3")
        self._note = hint()
        usual, more = self.chips[:_CHIPS_IN_THE_LAST_ROW], self.chips[_CHIPS_IN_THE_LAST_ROW:]
        self._more = box(row(*more, self.open, None, gap=6))
        ways = (self.liable, self.liable_for, self.by_yaku, self.by_han)
        extras = row(*usual, self.no_chips, None, *ways, gap=6)
        self.setLayout(column((self._pages, 1), self._note, self._more, extras, gap=6))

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
        self.by_yaku.setEnabled(caller is not None)
        self.by_yaku.light(bool(caller and caller.yaku and not caller.yakuman))
        self._show_chips()

        liable = caller.liable if caller else None
        self.liable.setVisible(draft.may_be_liable)
        self.liable.say(t("why.liability") + ("" if liable is None else f" {names[liable]}"))
        self.liable.light(liable is not None)
        note = str(rules.notes.get("liability", "")) if liable is not None else ""
        if caller and self.by_yaku.on and not note:
            note = yaku_text(rules, draft.win_of(caller))
        self._note.setVisible(bool(note))
        self._note.say(note)
        count = (caller and caller.yakuman) or 1
        self.liable_for.setVisible(liable is not None and count > 1)
        self.liable_for.say(
            t("pad.liable-for", n=(caller and caller.liable_for) or count, of=count)
        )

    def _show_chips(self) -> None:
        draft, caller, chips = self.draft, self.draft.caller, self.draft.game.rules.chips
        kinds = list(chips.kinds)
        for n, button in enumerate(self.chips):
            button.setVisible(n < len(kinds))
            if n < len(kinds):
                count = caller.chips.get(kinds[n], 0) if caller else 0
                button.say(named("why", kinds[n]) + (f" ×{count}" if count else ""))
                button.light(count > 0)
                button.setEnabled(draft.earns(kinds[n]))
        self.no_chips.setVisible(bool(caller and caller.chips))
        self._more.setVisible(len(kinds) > _CHIPS_IN_THE_LAST_ROW or bool(chips.closed_only))
        self.open.setVisible(bool(chips.closed_only))
        self.open.light(bool(caller and caller.open))
        self.open.setEnabled(caller is not None and caller.seat not in draft.sticks)

    def _show_payments(self) -> None:
        draft, caller = self.draft, self.draft.caller
        chosen = draft.points_of(caller) if caller else None
        if caller and caller.yakuman:
            self._show_yakuman_names(caller)
        else:
            self._show_small_payments(chosen)
        counted = values.counted_limits(draft.game.rules)
        for name, base in values.LIMITS.items():
            points, button = draft.announced(base), self.limits[base]
            title = t("limit.counted" if name == "yakuman" else f"limit.{name}")
            button.say(*((title, self._written(points)) if name in counted else ("", "")))
            button.light(points == chosen)
            button.setEnabled(caller is not None and name in counted)
        count = (caller and caller.yakuman) or 0
        title = t("limit.yakuman") + (f" ×{count}" if count > 1 else "")
        self.yakuman.say(title, self._written(draft.announced(values.YAKUMAN)))
        self.yakuman.light(count > 0)
        self.yakuman.setEnabled(caller is not None)

    def _show_small_payments(self, chosen: tuple[int, ...] | None) -> None:
        caller = self.draft.caller
        self._small = [own for own in self.draft.payments(caller) if own.base < values.MANGAN]
        for n, button in enumerate(self.small):
            payment = self._small[n] if n < len(self._small) else None
            button.say(self._written(payment.points) if payment else "")
            button.light(payment is not None and payment.points == chosen)
            button.setEnabled(payment is not None and caller is not None)

    def _show_yakuman_names(self, caller: Caller) -> None:
        """They take the small payments' buttons, so that naming one is a single press."""
        hand = self.draft.hand_of(caller)
        bare, rules = replace(hand, yaku=()), hand.rules
        great = [name for name, value in house_yaku(rules).items() if value == "yakuman"]
        self._yakuman_names = list(filter(bare.can_tick, great))
        *buttons, back = self.small
        for button, name in zip_longest(buttons, self._yakuman_names):
            button.say(yaku_name(name) if name else "")
            button.light(name in hand.yaku)
            button.setEnabled(
                bool(name) and (hand.can_tick(name) or not rules.value.yakuman_add_up)
            )
        back.say(t("pad.back-to-points"))
        back.light(False)
        back.setEnabled(True)

    def _written(self, points: tuple[int, ...]) -> str:
        return payment_text(points, shared=self.draft.is_shared)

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
        if not (draft.caller and draft.caller.yakuman):
            draft.set_value(base=self._small[n].base)
        elif n < len(self._yakuman_names):
            draft.name_yakuman(self._yakuman_names[n])
        else:
            draft.set_value()

    def _press_han(self, han: int, draft: Draft) -> None:
        fu = draft.caller.fu if draft.caller else None
        keeps = han < 5 and fu in values.possible_fu(draft.game.rules, han, draft.tsumo)
        draft.set_value(han=han, fu=fu if keeps else None)

    def _press_fu(self, fu: int, draft: Draft) -> None:
        if draft.caller and draft.caller.han:
            draft.caller.fu = fu
        else:
            draft.set_value(fu=fu)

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
