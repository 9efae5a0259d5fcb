"""A game sheet: one row for each game, with its players and their final scores."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from datetime import tzinfo

from parlor.data import name_from
from parlor.exchange.cells import folded, is_blank, whole_number
from parlor.exchange.columns import OF_A_SEAT, SEATS
from parlor.exchange.moments import read_moment
from parlor.exchange.records import Accepted, Record, Refused
from parlor.exchange.spreadsheets import Row
from parlor.refusal import Refusal
from parlor.rules.entries import Final
from parlor.rules.ruleset import RuleSet
from parlor.text.figures import listed

_GUEST = re.compile("(ゲスト|guest)[0-9a-z]?[0-9]?")


def read_sheet(
    rows: Iterable[Row], rule_sets: Sequence[RuleSet], zone: tzinfo
) -> Iterator[Accepted | Refused]:
    called = _by_name_and_title(rule_sets)
    for row in rows:
        # A form often has its table and rules filled in further down than its games.
        if not row["date"] and not _seats_taken(row):
            continue
        try:
            row.check_cells()
            yield _game(row, called, zone)
        except Refusal as refusal:
            yield Refused.because(refusal, row.line, row.tab)


def _by_name_and_title(rule_sets: Sequence[RuleSet]) -> dict[str, list[RuleSet]]:
    titled = defaultdict(list)
    for rules in rule_sets:
        for title in {folded(rules.title.ja), folded(rules.title.en)}:
            titled[title].append(rules)
    return {**titled, **{folded(rules.name): [rules] for rules in rule_sets}}


def _game(row: Row, called: dict[str, list[RuleSet]], zone: tzinfo) -> Accepted:
    ended_at = read_moment(_filled(row, "date"), row["time"], zone)
    rules, seats = _rules(_filled(row, "rules"), called), _seats_taken(row)
    names = [name_from(_filled(row, f"name{seat}")) for seat in seats]
    scores = tuple(_number(row, f"score{seat}") for seat in seats)
    chips = tuple(_number_or_zero(row, f"chips{seat}") for seat in seats)
    if len(seats) != rules.players:
        raise Refusal("cell.player-count", rules=rules.title, n=rules.players, found=len(seats))
    keys = [folded(name) for name in names]
    guests = tuple(seat for seat, key in enumerate(keys) if _GUEST.fullmatch(key))
    for seat, key in enumerate(keys):
        if key in keys[:seat] and seat not in guests:
            raise Refusal("seating.seated-twice", name=names[seat])
    final = Final(
        scores=scores, chips=chips if any(chips) else None, deposit=_number_or_zero(row, "deposit")
    )
    record = Record(
        rules=rules.name,
        players=tuple(names),
        guests=guests,
        table=_table(row["table"]),
        ended_at=ended_at,
        entries=(final,),
    )
    return Accepted(row.line, record, record.play(lambda _: rules), row.tab)


def _rules(cell: str, called: dict[str, list[RuleSet]]) -> RuleSet:
    match called.get(folded(cell), []):
        case [rules]:
            return rules
        case []:
            raise Refusal("rule-error.unknown-rules", name=cell)
        case several:
            raise Refusal("cell.ambiguous-rules", value=cell, names=listed(r.name for r in several))


def _seats_taken(row: Row) -> list[int]:
    """The fourth seat of a game for three may hold dashes or zeros."""
    return [
        seat
        for seat in SEATS
        if not all(is_blank(row[f"{part}{seat}"].lstrip("0")) for part in OF_A_SEAT)
    ]


def _table(cell: str) -> str | None:
    number = whole_number(cell.removesuffix("卓").removesuffix("番"))
    return None if is_blank(cell) else cell if number is None else str(number)


def _filled(row: Row, column: str) -> str:
    if is_blank(row[column]):
        raise Refusal("cell.empty", column=row.heading(column))
    return row[column]


def _number(row: Row, column: str) -> int:
    if (number := whole_number(_filled(row, column))) is None:
        raise Refusal("cell.not-a-number", column=row.heading(column), value=row[column])
    return number


def _number_or_zero(row: Row, column: str) -> int:
    return 0 if is_blank(row[column]) else _number(row, column)
