"""A member list: one row for each person."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from parlor.billing.money import CustomerClass
from parlor.data import Data, Name, Note, one_line
from parlor.exchange.cells import folded, is_blank
from parlor.exchange.limits import MAX_MEMBER_NUMBER_LENGTH, MAX_MEMBERS
from parlor.exchange.moments import is_a_date
from parlor.exchange.records import Refused
from parlor.exchange.spreadsheets import Row
from parlor.refusal import Refusal

_CLASSES: dict[CustomerClass, str] = {
    "general": "一般 通常 普通 社会人 一般料金 一般会員 general",
    "member": "会員 会員料金 メンバー 正会員 member memberprice",
    "student": "学生 学割 学生料金 学生会員 大学生 student",
    "senior": "シニア シニア料金 シニア会員 シルバー senior",
}
_YES = "○ 〇 ◯ ● ◎ ✓ ✔ ☑ レ はい あり 有 有り 済 済み 1 true yes y o"
_NO = "□ ☐ いいえ なし 無 無し 未 0 false no n"
# × and OK are left out of 出入禁止: each is read both ways there.
_TICKS = {
    "age_confirmed": (f"{_YES} 確認済 確認済み ok", f"{_NO} 未確認 未済 × ✕ x"),
    "barred": (f"{_YES} 出禁 禁止 出入禁止 出入り禁止", f"{_NO} 解除"),
}


class ListedMember(Data):
    name: Name
    reading: Note
    number: Note
    customer_class: CustomerClass
    notes: Note
    age_confirmed: bool
    barred: bool


class Listed(NamedTuple):
    line: int
    member: ListedMember
    tab: str


def read_members(rows: Iterable[Row]) -> Iterator[Listed | Refused]:
    for count, row in enumerate(rows, start=1):
        if count > MAX_MEMBERS:
            raise Refusal("import-limit.members", most=MAX_MEMBERS)
        try:
            row.check_cells()
            yield Listed(row.line, _member(row), row.tab)
        except Refusal as refusal:
            yield Refused.because(refusal, row.line, row.tab)


def _member(row: Row) -> ListedMember:
    if is_blank(row["name"]):
        raise Refusal("cell.empty", column=row.heading("name"))
    return ListedMember(
        name=row["name"],
        reading=row["reading"],
        number=one_line(_number(row), MAX_MEMBER_NUMBER_LENGTH),
        customer_class=_customer_class(row),
        notes=row["notes"],
        # Many houses write down the day on which they checked.
        age_confirmed=is_a_date(row["age_confirmed"]) or _is_ticked(row, "age_confirmed"),
        barred=_is_ticked(row, "barred"),
    )


def _number(row: Row) -> str:
    number = "" if is_blank(row["number"]) else folded(row["number"]).upper()
    if exponent := re.fullmatch(r"([0-9])(?:\.([0-9]+))?E\+([0-9]{1,3})", number):
        first, decimals, power = exponent.groups("")
        if len(decimals) != int(power):
            raise Refusal("cell.number-shortened", value=row["number"])
        return first + decimals
    if re.fullmatch(r"[0-9]{1,3}(,[0-9]{3})+|[0-9]+\.0", number):
        return number.replace(",", "").removesuffix(".0")
    return number


def _customer_class(row: Row) -> CustomerClass:
    cell = row["customer_class"]
    for customer_class, words in _CLASSES.items():
        if is_blank(cell) or folded(cell) in words.split():
            return customer_class
    raise Refusal("cell.not-a-class", column=row.heading("customer_class"), value=cell)


def _is_ticked(row: Row, column: str) -> bool:
    yes, no = _TICKS[column]
    word = folded(row[column]).removesuffix("\ufe0f").removesuffix(".0")
    if not is_blank(word) and word not in f"{yes} {no}".split():
        raise Refusal("cell.not-a-tick", column=row.heading(column), value=row[column])
    return word in yes.split()
