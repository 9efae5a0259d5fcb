"""The editor's controls for lists of things, each of which is changed on a small sheet."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import Any, get_args

from PySide6.QtWidgets import QWidget

from parlor.data import name_from
from parlor.refusal import Refusal
from parlor.rules.describe import named, topic_name, yaku_value_text
from parlor.rules.outline import Setting, key_for
from parlor.rules.ruleset import MAX_NAMED_CHIPS, Ruling, Words
from parlor.rules.yaku import yaku_name
from parlor.rules.yaku_table import GREAT, YAKU
from parlor.text import t
from ui.kit.button import Button
from ui.kit.form import Form, worded
from ui.kit.layout import box, column, grid, row
from ui.rules.controls import Control, Editing, several

_Got = dict[str, Any]


def _list(lines: Iterable[Button], columns: int, add: Button | None = None) -> QWidget:
    buttons = [line.tall() for line in lines]
    for button in buttons:
        button.setFixedHeight(52)
    return box(column(*([row(add, None)] if add else []), grid(buttons, columns, gap=4), gap=4))


def _ask(
    editing: Editing,
    title: str,
    form: Form,
    keep: Callable[[_Got], None],
    remove: Callable[[], None] | None = None,
) -> None:
    def follow(_: object) -> None:
        editing.pressed()

    def removed() -> None:
        if remove:
            editing.shell.attempt(remove, follow, sheet)

    others = [Button(t("button.remove"), removed, tone="danger")] if remove else []
    sheet = editing.shell.ask(
        title, form, keep, follow, button=t("button.ok"), others=others, width=900
    )


def _edit_line(
    editing: Editing,
    setting: Setting,
    key: str | None,
    form: Form,
    read: Callable[[_Got], tuple[str, Any]],
) -> None:
    """Add a line, or change, rename or remove the one at `key`. `read` gives its key and value."""
    draft, path = editing.draft, setting.path

    def keep(got: _Got) -> None:
        new_key, value = read(got)
        if new_key != key and new_key in draft.get(path):
            raise Refusal("house.name-twice", name=next(iter(got.values())))
        if key not in (None, new_key):
            draft.put(path, key, None)
        draft.put(path, new_key, value)

    _ask(editing, setting.label, form, keep, partial(draft.put, path, key, None) if key else None)


def _key(typed: str, key: str | None, shown: str, *sections: str) -> str:
    """A line keeps its key while its name is left alone."""
    name = name_from(typed)
    return key if key and name == shown else key_for(name, *sections)


def _named_chips(editing: Editing, setting: Setting) -> QWidget:
    chips = editing.draft.get(setting.path)

    def edit(kind: str | None) -> None:
        form, shown = Form(), named("why", kind or "")
        form.text("chip_name", shown, example=t("why.gold"))
        form.number("chip_worth", chips.get(kind, 1))

        def read(got: _Got) -> tuple[str, int]:
            return _key(got["chip_name"], kind, shown, "why"), got["chip_worth"]

        _edit_line(editing, setting, kind, form, read)

    add = Button(t("editor.add-chip"), partial(edit, None))
    add.setEnabled(len(chips) < MAX_NAMED_CHIPS)
    lines = (Button(named("why", k), partial(edit, k), note=f"{n:,}") for k, n in chips.items())
    return _list(lines, MAX_NAMED_CHIPS, add)


def _closed_only(editing: Editing, setting: Setting) -> QWidget:
    kinds = ("red", *editing.draft.get("chips.named"))
    return several(editing, setting.path, {kind: named("why", kind) for kind in kinds})


def _fouls(editing: Editing, setting: Setting) -> QWidget:
    draft = editing.draft

    def edit(foul: str | None) -> None:
        form, shown = Form(), named("foul", foul or "")
        form.text("foul_name", shown)
        rulings = worded("ruling", *get_args(Ruling))
        form.choice("ruling", rulings, draft.get("fouls").get(foul, "penalty"), columns=3)

        def read(got: _Got) -> tuple[str, str]:
            return _key(got["foul_name"], foul, shown, "foul"), got["ruling"]

        _edit_line(editing, setting, foul, form, read)

    def line(foul: str, ruling: str) -> Button:
        note = t(f"ruling.{ruling}") + " †" * draft.is_assumed(f"fouls.{foul}")
        return Button(named("foul", foul), partial(edit, foul), note=note, size=14)

    lines = (line(foul, ruling) for foul, ruling in draft.get("fouls").items())
    return _list(lines, 3, Button(t("editor.add-foul"), partial(edit, None)))


def _notes(editing: Editing, setting: Setting) -> QWidget:
    notes = {topic: Words(**note) for topic, note in editing.draft.get("notes").items()}

    def edit(topic: str | None) -> None:
        form, shown = Form(), topic_name(topic or "")
        note = notes.get(topic or "", Words(ja=""))
        form.text("note_topic", shown)
        form.text("note_ja", note.ja).setCursorPosition(0)
        form.text("note_en", note.en).setCursorPosition(0)

        def read(got: _Got) -> tuple[str, _Got]:
            words = {"ja": got["note_ja"].strip(), "en": got["note_en"].strip()}
            return _key(got["note_topic"], topic, shown, "foul", "topic"), words

        _edit_line(editing, setting, topic, form, read)

    lines = (
        Button(topic_name(topic), partial(edit, topic), note=str(note), size=14)
        for topic, note in notes.items()
    )
    return _list(lines, 1, Button(t("editor.add-note"), partial(edit, None)))


def _yaku(editing: Editing, _setting: Setting) -> QWidget:
    draft = editing.draft

    def edit(name: str) -> None:
        form, value = Form(), draft.yaku(name)
        ways = {"han": t("editor.by-han"), "none": t("rulebook.no")}
        ways |= {"yakuman": t("limit.yakuman")} if name in GREAT else {}
        way = form.choice("yaku_counts", ways, value if isinstance(value, str) else "han")
        closed, called = (1, 0) if isinstance(value, str) else value
        fields = [
            form.number("han_closed", closed),
            form.number("han_open", called or None, blank=t("editor.closed-only")),
        ]
        for field in fields:
            field.textChanged.connect(lambda: way.show_value("han"))

        def keep(got: _Got) -> None:
            han = [got["han_closed"], got["han_open"] or 0]
            draft.set_yaku(name, han if way.value == "han" else way.value)

        _ask(editing, yaku_name(name), form, keep)

    def line(name: str) -> Button:
        value = draft.yaku(name)
        note = yaku_value_text(value) + " †" * draft.is_assumed(f"yaku.{name}")
        return Button(yaku_name(name), partial(edit, name), note=note, on=value != "none", size=14)

    return _list(map(line, YAKU), 4)


LIST_CONTROLS: dict[str, Control] = {
    "chips.named": _named_chips,
    "chips.closed_only": _closed_only,
    "fouls": _fouls,
    "notes": _notes,
    "yaku": _yaku,
}
