"""Checks on the seats that an entry names, and the riichi sticks that they put down."""

from collections.abc import Sequence

from parlor.rules.entries import WithSticks
from parlor.rules.errors import RuleError
from parlor.rules.ruleset import RuleSet
from parlor.rules.state import DEPOSIT, State, Transfer


def check_seats(rules: RuleSet, seats: Sequence[int]) -> None:
    for seat in seats:
        if seat not in rules.seats:
            raise RuleError("impossible", "rule-error.no-such-seat", seat=seat, n=rules.players)
    if len(set(seats)) < len(seats):
        raise RuleError("impossible", "rule-error.seat-twice")


def can_afford(rules: RuleSet, state: State, seat: int, stick: int) -> bool:
    # A fine for a foul made in riichi was paid after the stick went down.
    fines_since = state.fined_in_riichi.count(seat) * rules.chombo.penalty
    return state.scores[seat] + fines_since >= stick


def riichi_sticks(rules: RuleSet, state: State, entry: WithSticks) -> list[Transfer]:
    check_seats(rules, entry.in_riichi)
    sticks = []
    for seats, stick, lacking in (
        (entry.riichi, rules.riichi.stick, "rule-error.no-riichi"),
        (entry.open_riichi, rules.riichi.open_stick, "rule-error.no-open-riichi"),
    ):
        for seat in seats:
            if not stick:
                raise RuleError("not-in-rules", lacking)
            if not can_afford(rules, state, seat, stick):
                raise RuleError(
                    "riichi-short", "rule-error.riichi-short", score=state.scores[seat], stick=stick
                )
            sticks.append(Transfer(seat, DEPOSIT, stick, "riichi"))
    return sticks
