"""Final scores, typed as the table shows them: one number a player, and Enter."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtWidgets import QApplication, QGridLayout, QWidget

from parlor.refusal import Refusal
from parlor.rules.entries import MAX_NUMBER, Final
from parlor.rules.game import Game
from parlor.text import t
from ui.game.draft import HalfTyped
from ui.kit import theme
from ui.kit.button import Button
from ui.kit.choices import Toggle
from ui.kit.fields import NumberField
from ui.kit.keyboards import Keypad
from ui.kit.label import Label
from ui.kit.layout import column, row

# Nobody ends on this many points, so a number that would mean it was typed in full.
_TYPED_IN_FULL_ABOVE = 300_000


class FinalForm(QWidget):
    def __init__(
        self,
        game: Game,
        names: Sequence[str],
        *,
        suggests: bool,
        changed: Callable[[], object],
        finished: Callable[[], object],
        start_from: Final | HalfTyped | None = None,
    ) -> None:
        super().__init__()
        self._game, self._suggests, self._finished = game, suggests, finished
        self._names, self._changed = names, changed
        rules, unit = game.rules, game.rules.score_unit
        self.scores = [NumberField(f"{name} {t('result.score')}", own_keys=False) for name in names]
        self.chips = [
            NumberField(f"{name} {t('result.chips')}", own_keys=False)
            for name in names
            if rules.has_chips or (isinstance(start_from, Final) and start_from.chips)
        ]
        self.deposit = NumberField(
            t("why.deposit"), game.state.deposit // unit or None, own_keys=False
        )
        self.displayed = Toggle(t("final.displayed"), changed=self._pressed)
        self.yakuman = Toggle(t("final.yakuman"), changed=self._pressed)
        have_won = game.state.have_won or rules.seats
        self.yakitori = [
            Toggle(t("result.yakitori"), seat not in have_won, self._pressed)
            for seat in rules.seats
            if rules.has_yakitori
        ]
        self._busted_by = game.state.busted_by if self._asks_who_busted else None
        self.busted_by = Button(pressed=self._next_buster)
        self._zeros = [Label(ink=theme.MUTED, size=19) for _ in range(len(names) + 1)]
        self._current = self.scores[0]
        self._fields = [*self.scores, *self.chips, self.deposit]
        self._toggles = [self.displayed, self.yakuman, *self.yakitori]
        if isinstance(start_from, HalfTyped):
            self._carry_on(start_from)
        elif start_from:
            self._fill(start_from)
        for field in self._fields:
            field.setFont(theme.font(19))
            field.setMaximumWidth(120)
            field.entered = self._advance
            field.focused.connect(partial(setattr, self, "_current", field))
            field.textChanged.connect(lambda: changed())
        self._lay_out(names)

    @property
    def _asks_who_busted(self) -> bool:
        rules = self._game.rules
        return bool(rules.settlement.bust_prize) and rules.ending.bust != "none" and not rules.buu

    def take_focus(self) -> None:
        self._current.setFocus()
        self._current.selectAll()

    def half_typed(self) -> HalfTyped:
        return HalfTyped(
            [field.text() for field in self._fields],
            self._fields.index(self._current),
            [toggle.on for toggle in self._toggles],
            self._busted_by,
        )

    def read(self) -> Final | None:
        """The entry so far, or None. It also puts up the suggestions for the last of each kind."""
        rules, unit = self._game.rules, self._game.rules.score_unit
        buster = t("final.top") if self._busted_by is None else self._names[self._busted_by]
        self.busted_by.say(t("final.busted-by", name=buster))
        typed = [field.value for field in (*self.scores, self.deposit)]
        most = max(_TYPED_IN_FULL_ABOVE, rules.start * rules.players)
        scale = 1 if any(abs(n or 0) * unit > most for n in typed) else unit
        for zeros in self._zeros:
            zeros.say(str(scale)[1:] + t("final.points"))
        deposit = (typed[-1] or 0) * scale
        total = (rules.start * rules.players - deposit) // scale
        scores = _completed(self.scores, total, self._suggests and not self.displayed.on)
        chips = self._read_chips()
        if scores is None:
            return None
        if any(abs(n) > MAX_NUMBER for n in (*scores, deposit, *(chips or ()))):
            raise Refusal("final.too-big")
        grilled = tuple(seat for seat, toggle in enumerate(self.yakitori) if toggle.on)
        return Final(
            scores=tuple(score * scale for score in scores),
            deposit=deposit,
            displayed=self.displayed.on,
            chips=chips,
            yakuman=self.yakuman.on,
            yakitori=grilled if self.yakitori else None,
            busted_by=self._busted_by,
        )

    def _next_buster(self) -> None:
        turn = list(dict.fromkeys([self._game.state.busted_by, *self._game.rules.seats]))
        self._busted_by = turn[(turn.index(self._busted_by) + 1) % len(turn)]
        self._pressed()

    def _pressed(self) -> None:
        """A tap takes the focus out of the form, where digits would press the seats' buttons."""
        self._changed()
        if not self.isAncestorOf(QApplication.focusWidget() or self.window()):
            self.take_focus()

    def _read_chips(self) -> tuple[int, ...] | None:
        """Left empty, the chips stay as recorded. Otherwise an empty one is 0, or the balance."""
        typed = [field.value for field in self.chips]
        untouched = all(count is None for count in typed)
        counts = list(self._game.state.chips) if untouched else [count or 0 for count in typed]
        if not untouched and typed[-1] is None and self._suggests:
            counts[-1] = -sum(counts)
        for field, count in zip(self.chips, counts, strict=False):
            field.setPlaceholderText(str(count))
        return None if untouched else tuple(counts)

    def _advance(self) -> None:
        order = [*self.scores, *self.chips]
        if self._current in order[:-1]:
            self._current = order[order.index(self._current) + 1]
            self.take_focus()
        else:
            self._finished()

    def _carry_on(self, left: HalfTyped) -> None:
        for field, text in zip(self._fields, left.texts, strict=True):
            field.setText(text)
        for toggle, on in zip(self._toggles, left.toggles, strict=True):
            toggle.set(on)
        self._current, self._busted_by = self._fields[left.cursor], left.busted_by

    def _fill(self, final: Final) -> None:
        unit = self._game.rules.score_unit
        for field, points in zip(
            (*self.scores, self.deposit), (*final.scores, final.deposit), strict=True
        ):
            field.setText(str(points // unit))
        for field, count in zip(self.chips, final.chips or (), strict=False):
            field.setText(str(count))
        self.displayed.set(final.displayed)
        self.yakuman.set(final.yakuman)
        if final.yakitori is not None:
            for seat, toggle in enumerate(self.yakitori):
                toggle.set(seat in final.yakitori)
        if final.busted_by is not None:
            self._busted_by = final.busted_by

    def _lay_out(self, names: Sequence[str]) -> None:
        lines = QGridLayout()
        lines.setSpacing(5)
        lines.setColumnStretch(0, 1)
        lines.addWidget(Label(t("result.score"), 13, theme.MUTED, right=True), 0, 1)
        titles = [*names, t("why.deposit")]
        for line, (title, field) in enumerate(
            zip(titles, (*self.scores, self.deposit), strict=True)
        ):
            lines.addWidget(Label(title, 17, bold=field is not self.deposit), line + 1, 0)
            lines.addWidget(field, line + 1, 1)
            lines.addWidget(self._zeros[line], line + 1, 2)
        if self.chips:
            title = t("final.chips", unit=str(self._game.rules.chips.unit).strip())
            lines.addWidget(Label(title, 13, theme.MUTED, right=True), 0, 3)
        for line, field in enumerate(self.chips):
            lines.addWidget(field, line + 1, 3)
        for line, toggle in enumerate(self.yakitori):
            lines.addWidget(toggle, line + 1, 4)
        toggles: list[Button] = [self.displayed, *([self.yakuman] if self._game.rules.buu else [])]
        toggles += [self.busted_by] if self._asks_who_busted else []
        keypad = Keypad(lambda: self._current, "±", self._advance)
        keypad.setFixedWidth(230)
        self.setLayout(row((column(lines, None, row(*toggles, None), gap=4), 1), keypad, gap=18))


def _completed(fields: Sequence[NumberField], total: int, suggests: bool) -> list[int] | None:
    typed = [field.value for field in fields]
    rest = total - sum(number or 0 for number in typed)
    can_suggest = suggests and typed.count(None) == 1
    for field in fields:
        field.setPlaceholderText(str(rest) if can_suggest else "")
    if None in typed and not can_suggest:
        return None
    return [rest if number is None else number for number in typed]
