"""Dates and times as they are written in Japan. The year always comes first."""

import re
import unicodedata
from datetime import date, datetime, time, timedelta, tzinfo

from parlor.refusal import Refusal
from parlor.text.figures import date_text

_YEAR_BEFORE_ERA = {"令": 2018, "r": 2018, "平": 1988, "h": 1988, "昭": 1925, "s": 1925}
_WEEKDAYS = ("月mon", "火tue", "水wed", "木thu", "金fri", "土sat", "日sun")
_LATEST_HOUR = 35

_DATE = re.compile(
    r"""(?: (?: (?P<era>令和?|平成?|昭和?|[rhs]) \.? \s? (?P<of_era>元|[1-9][0-9]?|0[1-9])
              | (?P<year>[0-9]{4}) )
            \s?[-/.年]\s? (?P<month>[0-9]{1,2}) \s?[-/.月]\s? (?P<day>[0-9]{1,2}) (?![0-9]) \s?日?
          | (?P<digits>[0-9]{8}) (?![0-9]) )
        \s? (?: \( (?P<weekday>[^)]*) \) | (?P<spelled>[月火水木金土日])曜日? )?
        [\st]? (?P<time>.*)""",
    re.VERBOSE,
)
_TIME = re.compile(
    r"""(?P<before>午前|午後|am|pm)? \s?
        (?: (?P<hour>[0-9]{1,2})
            (?: 時 | (?: :(?=[0-9]{2}) | 時\s? ) (?P<minute>[0-5]?[0-9])
                     (?: 分 | [:分] (?P<second>[0-5]?[0-9]) (?:秒|\.0+)? )? )
          | (?P<digits>[0-9]{1,2}[0-5][0-9]) )
        \s? (?P<after>am|pm)? (?P<offset>z|[+-][01][0-9]:?[0-5][0-9])?""",
    re.VERBOSE,
)


def read_moment(day_cell: str, time_cell: str, zone: tzinfo) -> datetime:
    """The time may follow the date, or have a cell of its own. 25:30 is 01:30 the next day."""
    written = f"{day_cell} {time_cell}".strip()
    day, clock = _day_and_rest(day_cell)
    if time_cell:
        if clock.strip("0:"):
            raise Refusal("cell.two-times", value=written)
        # Excel shows a typed 25:30 as 1:30 on the first day of its calendar.
        first_day = re.fullmatch(r"1900[-/]0?1[-/]0?1 ([0-9]{1,2})(:.*)", _plain(time_cell))
        clock = f"{int(first_day[1]) + 24}{first_day[2]}" if first_day else _plain(time_cell)
    if not clock:
        raise Refusal("cell.no-time", value=written)
    found = _TIME.fullmatch(clock)
    since_midnight = _since_midnight(found) if found else None
    if found is None or since_midnight is None:
        raise Refusal("cell.not-a-time", value=written)
    midnight = time.fromisoformat(f"00:00{found['offset'] or ''}".upper())
    moment = datetime.combine(day, midnight, midnight.tzinfo or zone) + since_midnight
    if moment.replace(fold=1).utcoffset() != moment.utcoffset():
        raise Refusal("cell.clocks-changed", value=written)
    return moment


def is_a_date(cell: str) -> bool:
    return _DATE.fullmatch(_plain(cell)) is not None


def _plain(cell: str) -> str:
    text = unicodedata.normalize("NFKC", cell).lower()
    return " ".join(re.sub("[−ー‐―]", "-", text).split())


def _day_and_rest(cell: str) -> tuple[date, str]:
    found = _DATE.fullmatch(_plain(cell))
    if found is None:
        raise Refusal("cell.not-a-date", value=cell)
    try:
        day = _day(found)
    except ValueError:
        raise Refusal("cell.no-such-date", value=cell) from None
    weekday = (found["weekday"] or found["spelled"] or "").strip()
    for number, names in enumerate(_WEEKDAYS):
        if weekday.startswith((names[0], names[1:])) and number != day.weekday():
            raise Refusal("cell.wrong-weekday", value=cell, date=date_text(day))
    return day, found["time"]


def _day(found: re.Match[str]) -> date:
    if found["digits"]:
        day = date.fromisoformat(found["digits"])
    else:
        year = int(found["year"] or found["of_era"].replace("元", "1"))
        year += _YEAR_BEFORE_ERA[found["era"][0]] if found["era"] else 0
        day = date(year, int(found["month"]), int(found["day"]))
    if not 1950 <= day.year <= 2099:
        raise ValueError("no game was played in that year")
    return day


def _since_midnight(found: re.Match[str]) -> timedelta | None:
    if found["digits"]:
        hour, minute = divmod(int(found["digits"]), 100)
    else:
        hour, minute = int(found["hour"]), int(found["minute"] or 0)
    if half := found["before"] or found["after"]:
        # 12:30 AM is just after midnight, but 午前12:30 is read both ways.
        if hour > 12 or (hour == 12 and half == "午前"):
            return None
        hour = hour % 12 + (12 if half in ("午後", "pm") else 0)
    if hour > _LATEST_HOUR:
        return None
    return timedelta(hours=hour, minutes=minute, seconds=int(found["second"] or 0))
