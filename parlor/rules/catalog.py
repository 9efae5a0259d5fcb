"""The rule sets that ship with the product, read from `presets/`."""

import tomllib
from functools import cache
from importlib.resources import files
from typing import Any

from parlor.rules.errors import RuleError
from parlor.rules.ruleset import RuleSet

PRESET_NAMES = (
    "tonanso-yonma",
    "cold-yonma",
    "sudden-death-yonma",
    "tonanso-sanma",
    "shizumi-sanma",
    "nashinashi-sanma",
    "shugi-sanma",
    "tonanso-yakuman",
    "tonanso-buu",
    "tenhou-yonma",
    "tenhou-yonma-east",
    "tenhou-sanma",
    "tenhou-sanma-east",
)

_Table = dict[str, Any]


@cache
def preset(name: str) -> RuleSet:
    if name not in PRESET_NAMES:
        raise RuleError("unknown-rules", "rule-error.unknown-rules", name=name)
    assumed: list[str] = []
    values = _unmarked(_read(name), assumed)
    return RuleSet.model_validate({**values, "name": name, "assumed": assumed})


def _read(name: str) -> _Table:
    file = files("parlor.rules").joinpath("presets", f"{name}.toml")
    table = tomllib.loads(file.read_text(encoding="utf-8"))
    if "extends" not in table:
        return table
    merged = _read(table.pop("extends"))
    for key, value in table.items():
        merged[key] = merged.get(key, {}) | value if _is_section(value) else value
    return merged


def _unmarked(table: _Table, assumed: list[str], path: str = "") -> _Table:
    """Unwrap each `{ assumed = value }`, adding its dotted path to `assumed`."""
    plain = {}
    for key, value in table.items():
        if _is_section(value):
            plain[key] = _unmarked(value, assumed, f"{path}{key}.")
        elif isinstance(value, dict):
            plain[key] = value["assumed"]
            assumed.append(path + key)
        else:
            plain[key] = value
    return plain


def _is_section(value: object) -> bool:
    return isinstance(value, dict) and "assumed" not in value
