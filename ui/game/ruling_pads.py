"""The pads for a draw and for a foul, each with the house's rule beside its buttons."""

from collections.abc import Callable
from functools import partial

from parlor.rules.describe import named
from parlor.text import t
from ui.game.draft import IMPOSED, Draft
from ui.game.pad import Pad
from ui.kit import theme
from ui.kit.button import Button
from ui.kit.label import Label, heading, hint
from ui.kit.layout import Slot, card, column, grid, row, scrolling

_ABORT_KEYS = "567890"
_FOUL_KEYS = "5678TYUIGHJKVBNM"


class DrawPad(Pad):
    def __init__(self, draft: Callable[[], Draft], changed: Callable[[], None]) -> None:
        super().__init__(draft, changed)
        self._content = Slot()
        self.setLayout(column(self._content))

    def show_draft(self, names: list[str]) -> None:
        rules = self.draft.game.rules
        notes = [
            card(column(heading(t(f"seat.{key}")), Label(str(rules.notes[key]), wrap=True), gap=2))
            for key in ("tenpai", "nagashi")
            if key in rules.notes
        ]
        reasons = [r for r in rules.draw.aborts if rules.riichi.stick or not r.endswith("-riichi")]
        aborts = [
            Button(
                t(f"abort.{reason}"),
                self.doing(partial(Draft.press_abort, reason=reason)),
                key=key,
                on=reason == self.draft.abort,
            )
            for reason, key in zip(reasons, _ABORT_KEYS, strict=False)
        ]
        title = Label(t("pad.aborts" if aborts else "pad.no-aborts"), ink=theme.MUTED)
        self._content.hold(
            column(Label(t("pad.draw"), wrap=True), *notes, None, title, grid(aborts, 5))
        )


class FoulPad(Pad):
    def __init__(self, draft: Callable[[], Draft], changed: Callable[[], None]) -> None:
        super().__init__(draft, changed)
        self._fouls, self._imposed, self._note = Slot(), Slot(), hint()
        self.setLayout(column((scrolling(self._fouls), 1), self._note, self._imposed, gap=4))

    def show_draft(self, names: list[str]) -> None:
        rules, chosen = self.draft.game.rules, self.draft.foul

        def button(foul: str, title: str, note: str = "") -> Button:
            choose = self.doing(lambda draft: setattr(draft, "foul", foul))
            return Button(title, choose, note=note, on=foul == chosen, size=14)

        fouls = [
            button(foul, named("foul", foul), t(f"ruling.{ruling}")).tall()
            for foul, ruling in rules.fouls.items()
            if rules.riichi.stick or "riichi" not in foul
        ]
        for each, key in zip(fouls, _FOUL_KEYS, strict=False):
            each.key = key
        self._fouls.hold(grid(fouls, 4, gap=4))
        imposed = [button(ruling, t(f"ruling.{ruling}")) for ruling in IMPOSED]
        self._imposed.hold(row(Label(t("pad.impose"), 13, theme.MUTED), *imposed, gap=4))
        self._note.say(str(rules.notes.get(chosen or "", " ")), theme.AMBER)
