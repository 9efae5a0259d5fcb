"""Final scores, typed as the table shows them: one number a player, and Enter."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtWidgets import QGridLayout, QWidget

from parlor.refusal import Refusal
from parlor.rules.entries import MAX_NUMBER, Final
from parlor.rules.game import Game
from parlor.text import t
from ui.kit import theme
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
        start_from: Final | None = None,
    ) -> None:
        super().__init__()
        self._game, self._suggests, self._finished = game, suggests, finished
        rules, unit = game.rules, game.rules.value.unit
        self.scores = [NumberField(f"{name} {t('result.score')}", own_keys=False) for name in names]
        self.chips = [
            NumberField(f"{name} {t('result.chips')}", own_keys=False)
            for name in names
            if rules.has_chips or (start_from and start_from.chips)
        ]
        self.deposit = NumberField(
            t("why.deposit"), game.state.deposit // unit or None, own_keys=False
        )
        self.displayed = Toggle(t("final.displayed"), changed=changed)
        self.yakuman = Toggle(t("final.yakuman"), changed=changed)
        self._zeros = [Label(ink=theme.MUTED, size=19) for _ in range(len(names) + 1)]
        self._current = self.scores[0]
        if start_from:
            self._fill(start_from)
        for field in (*self.scores, *self.chips, self.deposit):
            field.setFont(theme.font(19))
            field.setMaximumWidth(120)
            field.entered = self._advance
            field.focused.connect(partial(setattr, self, "_current", field))
            field.textChanged.connect(lambda: changed())
        self._lay_out(names)

    def take_focus(self) -> None:
        self._current.setFocus()
        self._current.selectAll()

    def read(self) -> Final | None:
        """The entry so far, or None. It also puts up the suggestions for the last of each kind."""
        rules = self._game.rules
        typed = [field.value for field in (*self.scores, self.deposit)]
        in_full = any(abs(n or 0) * rules.value.unit > _TYPED_IN_FULL_ABOVE for n in typed)
        scale = 1 if in_full else rules.value.unit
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
        return Final(
            scores=tuple(score * scale for score in scores),
            deposit=deposit,
            displayed=self.displayed.on,
            chips=chips,
            yakuman=self.yakuman.on,
        )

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

    def _fill(self, final: Final) -> None:
        unit = self._game.rules.value.unit
        for field, points in zip(
            (*self.scores, self.deposit), (*final.scores, final.deposit), strict=True
        ):
            field.setText(str(points // unit))
        for field, count in zip(self.chips, final.chips or (), strict=False):
            field.setText(str(count))
        self.displayed.set(final.displayed)
        self.yakuman.set(final.yakuman)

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
        toggles = [self.displayed, *([self.yakuman] if self._game.rules.buu else [])]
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
