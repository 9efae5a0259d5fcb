"""Names and numbers as staff type them into a spreadsheet."""

import re
import unicodedata
from decimal import Decimal

from parlor.rules.entries import MAX_NUMBER

# NFC would also turn the old form of a kanji in a name (U+FA19) into its common one.
_SAFE_TO_COMPOSE = re.compile("[^\uf900-\ufaff]+")
_INVISIBLE = re.compile("[\0\u200b\ufeff]")
_KEPT_AS_TEXT = re.compile(r'="([^"]*)"')

_MINUS = "-▲△−ー‐‑–—―"
_NEGATIVE = re.compile(rf"[{_MINUS}] ?(.+)|\((.+)\)|(.+)-")
_SIZE = re.compile(
    # Three decimals are left out: 26.900 may be a thousands point.
    r"([0-9]{1,3}([, ][0-9]{3}){1,3}|[0-9]{1,12})(\.(?![0-9]{3}$)[0-9]{1,20})?(e[+-]?[0-9]{1,2})?"
)


def tidied(cell: str) -> str:
    """What the cell shows, less the space around it."""
    text = _INVISIBLE.sub("", cell).replace("\xa0", " ").strip()
    if quoted := _KEPT_AS_TEXT.fullmatch(text):
        return quoted[1]
    if unicodedata.is_normalized("NFC", text):
        return text
    return _SAFE_TO_COMPOSE.sub(lambda run: unicodedata.normalize("NFC", run[0]), text)


def folded(text: str) -> str:
    """Text as it is compared, whatever its width, case and spacing. 髙橋 is still not 高橋."""
    return "".join(unicodedata.normalize("NFKC", text).casefold().split())


def is_blank(cell: str) -> bool:
    return not folded(cell).strip(_MINUS + "/")


def whole_number(cell: str) -> int | None:
    """From 26900, ２６，９００点, ▲1,500, (1500), 26900.0 and the like."""
    text = unicodedata.normalize("NFKC", cell).lower().rstrip("点枚g ")
    negative = _NEGATIVE.fullmatch(text)
    digits = "".join(negative.groups("")) if negative else text.lstrip("+±")
    if not _SIZE.fullmatch(digits):
        return None
    size = Decimal(re.sub("[, ]", "", digits))
    if size > MAX_NUMBER or size != int(size):
        return None
    return -int(size) if negative else int(size)
