"""What parlors call the columns of a game sheet and of a member list."""

import re
from collections import Counter
from collections.abc import Sequence

from parlor.exchange.cells import folded

SEATS = (1, 2, 3, 4)
OF_A_SEAT = ("name", "score", "chips")

_NAME = "名前 氏名 お名前 名まえ なまえ name"
_ON_A_GAME_SHEET = {
    "date": "日時 終了日時 対局日時 日付 日にち 年月日 対局日 date datetime endedat",
    "time": "時刻 終了時刻 時間 終了時間 time",
    "table": "卓 卓番 卓番号 卓no 卓名 table",
    "rules": "ルール ルール名 rules rule ruleset",
    "deposit": "供託 deposit",
    "name": f"{_NAME} プレイヤー プレーヤー 対局者 player",
    "score": "点数 得点 持ち点 持点 素点 スコア score",
    "chips": "祝儀 ご祝儀 チップ chips chip",
}
_ON_A_MEMBER_LIST = {
    "number": "会員番号 会員no 会員id 会員コード 顧客番号 カード番号 membernumber memberno",
    # Often just the row's number, so it gives way to a column of the kind above.
    "serial": "番号 no id number",
    "name": f"{_NAME} 会員名 会員氏名 顧客名 お客様名 氏名漢字 fullname",
    "reading": "ふりがな フリガナ よみがな ヨミガナ 読み仮名 振り仮名 読み 読み方 よみ ヨミ "
    "かな カナ 氏名かな 氏名カナ 氏名ふりがな 氏名フリガナ 名前かな 名前カナ 名前ふりがな "
    "名前フリガナ reading kana",
    "customer_class": "区分 会員区分 料金区分 種別 会員種別 class",
    "notes": "備考 メモ 特記事項 摘要 コメント notes note memo",
    "age_confirmed": "年齢確認 年齢確認済 年齢確認済み 年確 身分証確認 ageconfirmed",
    "barred": "出入禁止 出入り禁止 出禁 入店禁止 barred banned",
}


def _by_heading(columns: dict[str, str]) -> dict[str, str]:
    return {heading: column for column, headings in columns.items() for heading in headings.split()}


_GAME_COLUMNS = _by_heading(_ON_A_GAME_SHEET)
_GAME_COLUMNS |= {
    seated: f"{column}{seat}"
    for heading, column in _GAME_COLUMNS.items()
    if column in OF_A_SEAT
    for seat, wind in zip(SEATS, "東南西北", strict=True)
    for seated in (f"{heading}{seat}", f"{wind}家{heading}", f"{heading}{wind}")
}
_GAME_COLUMNS |= {f"{wind}家": f"name{seat}" for seat, wind in zip(SEATS, "東南西北", strict=True)}
_MEMBER_COLUMNS = _by_heading(_ON_A_MEMBER_LIST)


def game_columns(headings: Sequence[str]) -> list[str]:
    """The column under each heading, or "". 名前, 点数, 名前, 点数 are numbered as they come."""
    columns = [_column(heading, _GAME_COLUMNS) for heading in headings]
    seen = Counter[str]()
    for index, column in enumerate(columns):
        if column in OF_A_SEAT:
            seen[column] += 1
            columns[index] += str(seen[column])
    is_of_games = any(column.startswith(("score", "rules")) for column in columns)
    return columns if is_of_games else []


def member_columns(headings: Sequence[str]) -> list[str]:
    columns = [_column(heading, _MEMBER_COLUMNS) for heading in headings]
    serial = "" if "number" in columns else "number"
    return [serial if column == "serial" else column for column in columns]


def _column(heading: str, known: dict[str, str]) -> str:
    """氏名（カナ） is a heading of its own, but 氏名（必須） is 氏名."""
    text = folded(heading[:80])
    whole, unbracketed = re.sub(r"[\W_]", "", text), re.sub(r"\([^)]*\)|[\W_]", "", text)
    return known.get(whole) or known.get(unbracketed, "")
