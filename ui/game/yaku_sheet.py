"""The third way to enter a win: tick its yaku and dora, and the han are counted."""

from collections.abc import Callable
from functools import partial
from itertools import chain, repeat

from parlor.refusal import Refusal
from parlor.rules import values
from parlor.rules.describe import payment_text
from parlor.rules.entries import FU_COUNTS_BELOW_HAN
from parlor.rules.yaku import MOST_DORA, Hand, house_dora, house_yaku, yaku_name
from parlor.text import t
from ui.game.draft import Caller, Draft
from ui.kit import theme
from ui.kit.button import Button
from ui.kit.label import Label
from ui.kit.layout import column, grid, row
from ui.kit.sheet import Sheet, main_button

# Ten a row, as on the keyboard. The rarest yaku are reached with the arrows.
_COLUMNS = 10
_YAKU_KEYS = "1234567890QWERTYUIOPASDFGHJKL;ZXCVBNM,./"
_DORA_KEYS = ("F4", "F5", "F6", "F7", "F8", "F9")
_FU_KEYS = {fu: f"Ctrl+{fu // 10}" for fu in range(30, 91, 10)}


class YakuSheet(Sheet):
    def __init__(self, draft: Draft, caller: Caller, name: str, done: Callable[[], None]) -> None:
        self._draft, self._done, self._fu = draft, done, caller.fu
        self._hand = draft.hand_of(caller).with_stick(draft.sticks.get(caller.seat))
        rules, keys = self._hand.rules, chain(_YAKU_KEYS, repeat(""))
        if not caller.yaku:
            for kind in house_dora(rules):
                self._hand = self._hand.counted(kind, caller.chips.get(kind, 0))
            if caller.chips.get("ippatsu") and self._hand.can_tick("ippatsu"):
                self._hand = self._hand.ticked("ippatsu")

        played = house_yaku(rules)
        ordinary = [name for name, value in played.items() if value != "yakuman"]
        great = [name for name, value in played.items() if value == "yakuman"]
        self.yaku = {
            name: Button(
                yaku_name(name),
                partial(self._tick, name),
                key=next(keys) if name in ordinary else "",
                size=14,
            ).tall()
            for name in (*ordinary, *great)
        }
        self.open = Button(t("pad.open"), self._flip_open, key="F3", tone="warning")
        self.dora = {
            kind: Button("", partial(self._count, kind), key=key)
            for kind, key in zip(house_dora(rules), _DORA_KEYS, strict=False)
        }
        self._no_dora = Button(t("pad.no-dora"), self._clear_dora, key="Del")
        self.fu = {
            fu: Button(t("hand.fu", fu=fu), partial(self._choose_fu, fu), key=_FU_KEYS.get(fu, ""))
            for fu in values.FU
        }
        self.total = Label(size=19, bold=True)
        self._ok = main_button(t("button.ok"), self._take)
        counters = ((button, 1) for button in (self.open, *self.dora.values(), self._no_dora))
        body = column(
            (grid((self.yaku[name] for name in ordinary), _COLUMNS, gap=4), 5),
            (grid((self.yaku[name] for name in great), _COLUMNS, gap=4), 2),
            row(*counters, gap=4),
            grid(self.fu.values(), len(self.fu), gap=4),
            self.total,
            gap=10,
        )
        super().__init__(t("pad.yaku-title", name=name), body, [self._ok], width=1320, tall=True)
        self._show(self._hand)

    @property
    def _chosen_fu(self) -> int | None:
        """None where fu do not count, or are still to be chosen."""
        return next((fu for fu in (self._hand.fu, self._fu) if fu in self._possible_fu), None)

    @property
    def _possible_fu(self) -> list[int]:
        hand = self._hand
        if hand.yakuman or hand.han >= FU_COUNTS_BELOW_HAN:
            return []
        # Only pinfu makes 20 fu, and only seven pairs 25.
        return [hand.fu] if hand.fu else [fu for fu in values.FU if fu >= 30]

    def _tick(self, name: str) -> None:
        self._show(self._hand.ticked(name))

    def _flip_open(self) -> None:
        self._show(self._hand.opened(not self._hand.open))

    def _count(self, kind: str) -> None:
        count = self._hand.dora.get(kind, 0) + 1
        self._show(self._hand.counted(kind, count % (MOST_DORA[kind] + 1)))

    def _clear_dora(self) -> None:
        for kind in self.dora:
            self._hand = self._hand.counted(kind, 0)
        self._show(self._hand)

    def _choose_fu(self, fu: int) -> None:
        self._fu = fu
        self._show(self._hand)

    def _show(self, hand: Hand) -> None:
        self._hand = hand
        for name, button in self.yaku.items():
            han = hand.han_of(name)
            button.say(button.title, t("hand.han", han=han) if han else "")
            button.light(name in hand.yaku)
            button.setEnabled(hand.can_tick(name))
        for kind, button in self.dora.items():
            count = hand.dora.get(kind, 0)
            button.say(t(f"dora.{kind}") + (f" ×{count}" if count else ""))
            button.light(count > 0)
            button.setEnabled(hand.can_count(kind))
        self.open.light(hand.open)
        self._no_dora.setEnabled(bool(hand.dora))
        possible, chosen = self._possible_fu, self._chosen_fu
        for fu, button in self.fu.items():
            button.light(fu == chosen)
            button.setEnabled(fu in possible)
        try:
            hand.check()
            if possible and chosen is None:
                raise Refusal("pad.fu-needed", han=hand.han)
        except Refusal as refusal:
            self.total.say(str(refusal), theme.MUTED)
            self._ok.setEnabled(False)
        else:
            self.total.say(self._value_text(hand, chosen), theme.FELT)
            self._ok.setEnabled(True)

    def _value_text(self, hand: Hand, fu: int | None) -> str:
        if hand.yakuman:
            times = hand.yakuman if hand.rules.value.yakuman_add_up else 1
            return t("limit.yakuman") + (f" ×{times}" if times > 1 else "")
        base = values.base_points(hand.rules, hand.han, fu or 0)
        count = t("hand.han-fu", han=hand.han, fu=fu) if fu else t("hand.han", han=hand.han)
        limit = [t(f"limit.{name}") for name, own in values.LIMITS.items() if own == base]
        points = payment_text(self._draft.announced(base), shared=self._draft.is_shared)
        return "　".join([count, *limit, points])

    def _take(self) -> None:
        self._draft.take_hand(self._hand, self._chosen_fu)
        self.dismiss()
        self._done()
