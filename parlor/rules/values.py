"""What a hand is worth, and who pays how much of it."""

from collections.abc import Iterator
from typing import NamedTuple

from parlor.rules.entries import FU_COUNTS_BELOW_HAN, Win
from parlor.rules.errors import RuleError
from parlor.rules.ruleset import RuleSet

MANGAN, YAKUMAN = 2000, 8000
LIMITS = {"mangan": MANGAN, "haneman": 3000, "baiman": 4000, "sanbaiman": 6000, "yakuman": YAKUMAN}
FU = (20, 25, *range(30, 171, 10))
MAX_YAKUMAN = 6

_HIGHEST_EVERYDAY_FU = 110


class Payment(NamedTuple):
    """A value as players announce it: (3900,), (1000, 2000), or (2000,) for 2000 all."""

    points: tuple[int, ...]
    base: int


def base_points(rules: RuleSet, han: int, fu: int) -> int:
    if han < FU_COUNTS_BELOW_HAN:
        return min(fu << (han + 2), MANGAN)
    if han >= rules.value.counted_yakuman_from:
        return YAKUMAN
    if han >= rules.value.sanbaiman_from:
        return LIMITS["sanbaiman"]
    return LIMITS["baiman"] if han >= 8 else LIMITS["haneman"] if han >= 6 else MANGAN


def ron_value(rules: RuleSet, base: int, by_dealer: bool) -> int:
    return _round_up(base * (6 if by_dealer else 4), rules.value.unit)


def tsumo_shares(rules: RuleSet, base: int, by_dealer: bool) -> tuple[int, int]:
    """What a non-dealer pays, and what the dealer pays."""
    unit = rules.value.unit
    if rules.value.tsumo == "shares":
        double = _round_up(base * 2, unit)
        return (double if by_dealer else _round_up(base, unit)), double
    whole = _round_up(ron_value(rules, base, by_dealer), 1000)
    if by_dealer:
        half = _round_up(whole // 2, 1000)
        return half, half
    table = {value: (child, dealer) for value, child, dealer in rules.value.no_loss_table}
    return table[whole]


def tsumo_payments(rules: RuleSet, base: int, winner: int, dealer: int) -> dict[int, int]:
    from_child, from_dealer = tsumo_shares(rules, base, winner == dealer)
    return {seat: from_dealer if seat == dealer else from_child for seat in rules.others(winner)}


def can_occur(han: int, fu: int | None, tsumo: bool) -> bool:
    if han >= FU_COUNTS_BELOW_HAN:
        return True
    if fu == 20:
        return tsumo and han >= 2
    if fu == 25:
        return han >= (3 if tsumo else 2)
    return han >= 1 and fu in FU


def possible_fu(rules: RuleSet, han: int, tsumo: bool) -> list[int]:
    return [
        fu for fu in FU if can_occur(han, fu, tsumo) and (fu != 20 or rules.value.twenty_fu_tsumo)
    ]


def payments(
    rules: RuleSet, *, by_dealer: bool, tsumo: bool, liable: bool, rare: bool = False
) -> list[Payment]:
    """Every distinct payment that can be announced for such a win, smallest first."""
    found: dict[tuple[int, ...], int] = {}
    for base in sorted(_bases(rules, tsumo, rare)):
        if not tsumo or liable:
            points: tuple[int, ...] = (ron_value(rules, base, by_dealer),)
        else:
            shares = tsumo_shares(rules, base, by_dealer)
            points = shares[:1] if by_dealer else shares
        found[points] = base
    return [Payment(points, base) for points, base in found.items()]


def worth(rules: RuleSet, win: Win, *, by_dealer: bool, tsumo: bool) -> tuple[int, int]:
    """A win's base points, and how many times they are paid."""
    if win.yakuman is not None:
        if not 1 <= win.yakuman <= MAX_YAKUMAN:
            raise RuleError("impossible", "rule-error.yakuman-count", most=MAX_YAKUMAN)
        return YAKUMAN, win.yakuman if rules.value.yakuman_add_up else 1
    if win.han is not None:
        if not can_occur(win.han, win.fu, tsumo):
            raise RuleError("impossible", "rule-error.han-fu", han=win.han, fu=win.fu or 0)
        if win.han < FU_COUNTS_BELOW_HAN and win.fu == 20 and not rules.value.twenty_fu_tsumo:
            raise RuleError("not-in-rules", "rule-error.no-twenty-fu")
        return base_points(rules, win.han, win.fu or 0), 1
    liable = win.liable is not None
    for payment in payments(rules, by_dealer=by_dealer, tsumo=tsumo, liable=liable, rare=True):
        if payment.points == win.points:
            return payment.base, 1
    key = "rule-error.dealer-points" if by_dealer else "rule-error.non-dealer-points"
    raise RuleError("impossible", key, points="/".join(map(str, win.points or ())))


def _bases(rules: RuleSet, tsumo: bool, rare: bool) -> Iterator[int]:
    yield from LIMITS.values()
    for han in range(1, FU_COUNTS_BELOW_HAN):
        for fu in possible_fu(rules, han, tsumo):
            if rare or fu <= _HIGHEST_EVERYDAY_FU:
                yield base_points(rules, han, fu)


def _round_up(points: int, unit: int) -> int:
    return -(-points // unit) * unit
