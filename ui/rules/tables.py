"""The editor's controls for rows of numbers: the uma tables and the no-loss table."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from PySide6.QtWidgets import QGridLayout, QWidget

from parlor.rules.outline import Setting
from parlor.text import t
from ui.kit import theme
from ui.kit.label import Label
from ui.kit.layout import box, column, row
from ui.rules.controls import Control, Editing, yes_or_no

_Rows = list[list[Any]]


def _numbers(
    editing: Editing,
    name: str,
    heads: Sequence[str],
    titles: Sequence[str],
    rows: _Rows,
    keep: Callable[[_Rows], None],
) -> QWidget:
    typed = [list(cells) for cells in rows]

    def put(line: int, cell: int, value: Any) -> None:
        typed[line][cell] = value
        keep([list(cells) for cells in typed])

    table = QGridLayout()
    table.setSpacing(4)
    for cell, head in enumerate(heads):
        table.addWidget(Label(head, 13, theme.MUTED), 0, cell + 1)
    for line, title in enumerate(titles):
        if title:
            table.addWidget(Label(title), line + 1, 0)
            table.setColumnMinimumWidth(0, 90)
        for cell, head in enumerate(heads):
            label = " ".join(filter(None, (name, title, head)))
            field = editing.number_field(label, typed[line][cell], partial(put, line, cell))
            table.addWidget(field, line + 1, cell + 1)
    return box(table)


def _places(editing: Editing) -> list[str]:
    return [t("result.place", place=n + 1) for n in range(editing.draft.get("players"))]


def _uma(editing: Editing, setting: Setting) -> QWidget:
    draft, path = editing.draft, setting.path

    def keep(rows: _Rows) -> None:
        draft.set(path, rows[0])

    return _numbers(editing, setting.label, _places(editing), [""], [draft.get(path)], keep)


def _uma_by_afloat(editing: Editing, setting: Setting) -> QWidget:
    rows = editing.draft.get(setting.path)
    titles = [t("rulebook.afloat", n=n + 1) for n in range(len(rows))]
    keep = partial(editing.draft.set, setting.path)
    return _numbers(editing, "", _places(editing), titles, rows, keep)


def _no_loss_table(editing: Editing, setting: Setting) -> QWidget:
    table = editing.draft.get(setting.path)

    def keep(rows: _Rows) -> None:
        whole = [[old[0], *shares] for old, shares in zip(table, rows, strict=True)]
        editing.draft.set(setting.path, whole)

    heads = [t("editor.from-child"), t("editor.from-dealer")]
    titles = [t("editor.ron-value", points=ron) for ron, *_ in table]
    return _numbers(editing, "", heads, titles, [shares for _, *shares in table], keep)


def _switched(inside: Control | None, editing: Editing, setting: Setting) -> QWidget:
    """A part that a house may do without."""

    def switch(on: bool) -> None:
        if on != is_on:
            editing.draft.switch(setting.path, on)
            editing.pressed()

    is_on = editing.draft.get(setting.path) is not None
    parts = [inside(editing, setting)] if inside and is_on else []
    return box(column(row(yes_or_no(is_on, switch), None), *parts, gap=4))


TABLE_CONTROLS: dict[str, Control] = {
    "value.no_loss_table": _no_loss_table,
    "settlement.uma": _uma,
    "settlement.uma_second_sunk": partial(_switched, _uma),
    "settlement.uma_by_afloat": partial(_switched, _uma_by_afloat),
    "buu": partial(_switched, None),
}
