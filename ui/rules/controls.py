"""The editor's controls for single values, each chosen by the value's type."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial
from typing import Any

from PySide6.QtWidgets import QWidget

from parlor.rules.editing import RuleDraft
from parlor.rules.outline import Setting
from parlor.text import t
from parlor.text.figures import read_number
from ui.kit.choices import Choice, Toggle
from ui.kit.fields import Field, NumberField
from ui.kit.layout import box, grid, row
from ui.shell import Shell


@dataclass(frozen=True)
class Editing:
    shell: Shell
    draft: RuleDraft
    typed: Callable[[], None]
    """Has the sample follow, and leaves the controls as they are."""
    pressed: Callable[[], None]
    """Makes the controls again too, since a press can change other values."""

    def choose(self, path: str, value: Any) -> None:
        self.draft.set(path, value)
        self.pressed()

    def text_field(self, name: str, path: str) -> Field:
        def keep(text: str) -> None:
            self.draft.set(path, text)
            self.typed()

        field = Field(name, self.draft.get(path))
        field.setMinimumWidth(220)
        field.textChanged.connect(keep)
        return field

    def number_field(self, name: str, value: Any, keep: Callable[[Any], None]) -> NumberField:
        """`keep` gets None for nothing, and what is not a number as typed, to be refused."""

        def read(text: str) -> None:
            number = read_number(text)
            keep(text.strip() or None if number is None else number)
            self.typed()

        field = NumberField(name, value, signed=True)
        field.textChanged.connect(read)
        return field


Control = Callable[[Editing, Setting], QWidget]


def plain_control(editing: Editing, setting: Setting) -> QWidget:
    value, path = editing.draft.get(setting.path), setting.path
    match setting.kind:
        case "switch":
            return yes_or_no(value, partial(editing.choose, path))
        case "choice":
            return _one_of(setting.choices, value, partial(editing.choose, path))
        case "several":
            return several(editing, path, setting.choices)
        case "words":
            japanese = editing.text_field(setting.label, f"{path}.ja")
            english = editing.text_field(f"{setting.label} {t('editor.english')}", f"{path}.en")
            english.setPlaceholderText(t("editor.english"))
            return box(row(japanese, english))
    field = editing.number_field(setting.label, value, partial(editing.draft.set, path))
    field.setPlaceholderText(t(f"rule-blank.{path}") if setting.is_optional else "")
    field.setFixedWidth(190)
    return field


def yes_or_no(value: bool, chosen: Callable[[bool], None]) -> QWidget:
    choice = _one_of({True: t("rulebook.yes"), False: t("rulebook.no")}, value, chosen)
    choice.setFixedWidth(190)
    return choice


def several(editing: Editing, path: str, choices: Mapping[str, str]) -> QWidget:
    chosen = set(editing.draft.get(path))

    def flip(flipped: str) -> None:
        editing.choose(path, [name for name in choices if name in chosen ^ {flipped}])

    toggles = (Toggle(text, name in chosen, partial(flip, name)) for name, text in choices.items())
    return box(grid(toggles, 3, gap=4))


def _one_of(options: Mapping[Any, str], value: Any, chosen: Callable[[Any], None]) -> QWidget:
    choice: Choice[Any] = Choice(options, value, lambda: chosen(choice.value))
    return choice
