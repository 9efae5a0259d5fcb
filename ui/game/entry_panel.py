"""Entering the next hand of a game or its end, or correcting an earlier entry."""

from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import Signal
from PySide6.QtGui import QHideEvent
from PySide6.QtWidgets import QWidget

from parlor.counter import games
from parlor.counter.games import GameView
from parlor.entry.corrections import Correction, Edit
from parlor.entry.form import EntryForm
from parlor.entry.pad import Key, Mode, Pad
from parlor.entry.preview import Preview
from parlor.ids import GameId
from parlor.rules.entries import Entry, Stop
from parlor.text import t
from ui.game.ending_pad import EndingPad
from ui.game.keys import KeyButton, show_only
from ui.game.last_call import LastCallButton
from ui.game.log import EarlierGames, HandLog
from ui.game.preview import PreviewCard
from ui.game.ruling_pads import DrawPad, FoulPad
from ui.game.seats import Seats
from ui.game.win_pad import WinPad
from ui.kit import theme
from ui.kit.button import Button
from ui.kit.label import Label
from ui.kit.layout import Slot, box, column, laid_out_once, row
from ui.kit.menu import Item, Menu
from ui.shell import Shell

if TYPE_CHECKING:
    from ui.game.tile_sheets import WinTilesSheet

MODE_KEYS: dict[Mode, str] = {
    "win": "F5",
    "draw": "F6",
    "foul": "F7",
    "final": "F8",
    "order": "Ctrl+O",
    "top": "Ctrl+T",
}


class EntryPanel(QWidget):
    correction_ended = Signal()
    form_shown = Signal()
    view: GameView

    def __init__(self, shell: Shell) -> None:
        super().__init__()
        self._shell, self._forms = shell, dict[GameId, EntryForm]()
        self._seen: tuple[GameId, int]
        self._plays_on: tuple[GameId, int] | None = None
        self.correction: EntryForm | None = None
        self._previewed: Entry | None = None
        self._tiles: WinTilesSheet | None = None

        self.modes = {mode: KeyButton(self._switched, key) for mode, key in MODE_KEYS.items()}
        self.seats, self.log = Seats(self._pressed), HandLog(shell, self.correct_hand)
        self.preview = PreviewCard(self._confirm, self._clear)
        self._last_calls = [LastCallButton(shell, chair) for chair in range(4)]
        self._ending = EndingPad(self.show_form, self.preview.confirm.click, self._last_calls)
        self._pads: dict[Mode, WinPad | DrawPad | FoulPad] = {
            "win": WinPad(self._pressed),
            "draw": DrawPad(self._pressed),
            "foul": FoulPad(self._pressed),
        }
        self._pages = [*self._pads.values(), self._ending]
        self._notices, self._earlier = (Slot(), Slot()), EarlierGames(shell)
        by_the_seats, over_the_rows = self._notices
        self._earlier.setFixedWidth(250)
        self._hands = box(column(self.seats, by_the_seats, (self.log, 1), gap=6), width=560)
        self.log.setMinimumHeight(1)
        rulebook = Button(t("rulebook.open"), self._open_rulebook, key="Ctrl+F")
        self._step, self._other_modes = Label(size=19, bold=True), Menu(t("pad.other-modes"))
        modes = ((mode, 1) for mode in self.modes.values())
        tabs = row(*modes, (self._step, 1), self._other_modes, rulebook, gap=6)
        pads = column(over_the_rows, tabs, *((page, 1) for page in self._pages), gap=6)
        body = row(self._hands, (pads, 1), self._earlier, gap=12)
        self.setLayout(column((body, 1), self.preview, gap=6))

    @property
    def form(self) -> EntryForm:
        return self.correction or self._forms[self.view.id]

    def show_game(self, view: GameView) -> None:
        """What was pressed is kept while staff look at other tables, until the game changes."""
        if not self.is_correcting(view):
            self.correction = None
        self.view, self._seen = view, (view.id, view.version)
        fresh, kept = games.entry_form(self._shell.counter.house, view), self._forms.get(view.id)
        self._forms[view.id] = fresh.after(kept) if kept else fresh
        self.log.show_game(view)
        self._show_form_and_earlier_games()
        if self.isVisible() and self.form.ending and not self._shell.sheets:
            self._ending.keep_focus()

    def is_correcting(self, view: GameView) -> bool:
        return self.correction is not None and self._seen == (view.id, view.version)

    def forget_all_but(self, game_ids: set[GameId]) -> None:
        self._forms = {key: form for key, form in self._forms.items() if key in game_ids}

    def take_focus(self) -> bool:
        return self.form.ending is not None and self._ending.take_focus()

    def take_back_a_press(self) -> None:
        self.form.take_back()
        self._pressed()
        self._shell.rest_focus()

    def correct_hand(self, position: int) -> None:
        self.correct(Correction(self.view.game, position))

    def correct(self, correction: Correction, mode: Mode | None = None) -> None:
        self.correction = EntryForm.correcting(correction, self._forms[self.view.id].sitting)
        if mode:
            self.correction.switch(mode)
        self._switched()

    def show_form(self) -> None:
        with laid_out_once(self.seats):
            self._show_form()

    def _show_form(self) -> None:
        form, preview = self.form, self.form.preview()
        pad, self._previewed = form.pad(preview), preview.entry
        self._show_modes({key.name: key for key in pad.modes})
        self._hands.setHidden(form.ending is not None)
        if form.ending:
            self._ending.show_form(form, pad)
            show_only(self._ending, self._pages)
            for last_call in self._last_calls:
                last_call.show_game(self.view, offered=not self.correction)
        else:
            show_only(self._pads[form.mode], self._pages)
            self._pads[form.mode].show_pad(pad)
            self.seats.show_pad(self.view, pad, form.game, preview.after)
        self._earlier.lines.setHidden(form.is_begun)
        self.preview.show_preview(preview, form.is_begun)
        self._show_notice(preview)
        self._show_tiles(pad, preview)
        self.form_shown.emit()

    def hideEvent(self, event: QHideEvent) -> None:
        """Another device may end the game while tiles are being laid here."""
        if not event.spontaneous():
            self._close_tiles()

    def _show_tiles(self, pad: Pad, preview: Preview) -> None:
        form = self.form
        if self._tiles and not (form.tiles and form is self._tiles.form):
            self._close_tiles()
        if form.tiles and self._tiles is None:
            from ui.game.tile_sheets import WinTilesSheet

            self._tiles = WinTilesSheet(form, self._pressed, self._confirm)
            self._shell.open(self._tiles)
        if self._tiles:
            self._tiles.show_form(pad, preview)

    def _close_tiles(self) -> None:
        if sheet := self._tiles:
            self._tiles = None
            sheet.dismissed.emit()

    def _show_modes(self, offered: dict[str, Key]) -> None:
        """A pad of figures is enough to look at, so the other ways then fold away."""
        form, others = self.form, []
        caller = form.draft.caller if form.mode == "win" else None
        is_folded = form.mode == "final" or caller is not None
        for mode, button in self.modes.items():
            key = offered.get(f"mode:{mode}")
            button.show_key(None if is_folded else key)
            if is_folded and key and not key.on:
                others.append(Item(key.text, partial(self._switch, key), button.key))
        self._other_modes.offer(others)
        self._step.setVisible(is_folded)
        winner = caller and t("pad.value-of", name=self.view.names[caller.seat])
        self._step.say(winner or t("mode.final"))

    def _switch(self, key: Key) -> None:
        key.act()
        self._switched()

    def _show_form_and_earlier_games(self) -> None:
        """What goes is hidden before what comes is shown, or the window would have to widen."""
        if self.form.ending and not self.correction:
            self.show_form()
            self._earlier.show_before(self.view)
        else:
            self._earlier.hide()
            self.show_form()

    def _switched(self) -> None:
        self._show_form_and_earlier_games()
        self._shell.rest_focus()

    def _pressed(self) -> None:
        view, form = self.view, self.form
        if form.picker:
            from ui.game.yaku_sheet import YakuSheet

            self._shell.open(YakuSheet(form, view.names[form.picker.seat], self._pressed))
        elif not self.correction and (changes := form.riichi_changes(view.sticks)):
            counter = self._shell.counter
            self._shell.attempt(partial(games.declare_riichi, counter, *self._seen, changes))
        else:
            self._show_form_and_earlier_games()

    def _clear(self) -> None:
        self.form.clear()
        self._pressed()
        self._shell.rest_focus()

    def _open_rulebook(self) -> None:
        from ui.rules.rulebook_sheet import RulebookSheet

        shell, rules = self._shell, self.view.game.rules
        ask = Button(t("tile-sheet.ask"), partial(shell.go, "tiles", rules), key="Ctrl+P")
        shell.open(RulebookSheet(shell.counter, rules, [ask]))

    def _show_notice(self, preview: Preview) -> None:
        state, notice = self.view.game.state, self._notices[self.form.ending is not None]
        if fix := self.form.correction:
            text, buttons = fix.title, self._correction_buttons(fix, preview)
        elif state.may_stop and self._plays_on != self._seen:
            text = t("stop.question", name=self.view.names[state.dealer])
            buttons = [
                Button(t("stop.stop"), partial(self._record, Stop()), key="F9", tone="primary"),
                Button(t("stop.play-on"), self._play_on, key="F10"),
            ]
        else:
            for each in self._notices:
                each.hide()
            return
        question = Label(text, ink=theme.AMBER, bold=True, wrap=True)
        notice.hold(column(box(row((question, 1), *buttons, gap=4), "notice", 4)))
        show_only(notice, self._notices)

    def _correction_buttons(self, fix: Correction, preview: Preview) -> list[Button]:
        buttons = []
        if preview.after and preview.misfit is not None:
            edit = fix.dropping_from(preview.misfit, preview.after.entries[-1])
            buttons = [Button(t("correct.drop-later"), partial(self._save, edit), tone="danger")]
        elif fix.removed and self.view.has_hands:
            buttons = [
                Button(t("correct.insert"), partial(self.correct, replace(fix, removed=0))),
                Button(t("correct.remove"), partial(self._save, fix.putting()), tone="danger"),
            ]
        return [*buttons, Button(t("button.cancel"), self.leave_correction)]

    def leave_correction(self) -> None:
        self.correction = None
        self.correction_ended.emit()

    def _play_on(self) -> None:
        self._plays_on = self._seen
        self.show_form()

    def _confirm(self) -> None:
        if (entry := self._previewed) is None:
            return
        if (fix := self.form.correction) is None:
            self._record(entry)
        elif entry == fix.old:
            self.leave_correction()
        else:
            self._save(fix.putting(entry), t("correct.added") if fix.only_adds_to(entry) else "")

    def _record(self, entry: Entry) -> None:
        self._shell.attempt(partial(games.record, self._shell.counter, *self._seen, entry))

    def _save(self, edit: Edit, reason: str = "") -> None:
        shell = self._shell
        correct = partial(games.correct, shell.counter, *self._seen, edit.position, edit.entries)
        save = partial(correct, removed=edit.removed)
        if reason:
            shell.attempt(partial(save, reason))
        else:
            usual = "reasons.result" if self.form.ending else "reasons.correct"
            shell.ask_reason(t("correct.save"), usual, save)
