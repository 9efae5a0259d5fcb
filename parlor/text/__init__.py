"""The one catalogue that screens, documents and error messages share.

Each file in `catalogue/` maps keys to `[Japanese, English]`.
"""

import tomllib
from functools import cache
from importlib.resources import files
from typing import Literal

Language = Literal["ja", "en"]

_language: Language = "ja"


def set_language(chosen: Language) -> None:
    global _language
    _language = chosen


def language() -> Language:
    return _language


@cache
def catalogue() -> dict[str, list[str]]:
    return {
        f"{section}.{key}": wordings
        for file in files(__name__).joinpath("catalogue").iterdir()
        for section, keys in tomllib.loads(file.read_text(encoding="utf-8")).items()
        for key, wordings in keys.items()
    }


def t(key: str, /, **values: object) -> str:
    japanese, english = catalogue()[key]
    return (japanese if _language == "ja" else english).format(**values)
