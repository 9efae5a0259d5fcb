"""From final scores to places, points and chips. Points are in tenths."""

from dataclasses import dataclass

from parlor.rules.entries import Options
from parlor.rules.ruleset import Rounding, RuleSet
from parlor.rules.state import EndReason, State, ranking

_ROUNDS_UP_FROM = {"five-down": 600, "half-up": 500}


@dataclass(frozen=True, slots=True)
class Standing:
    """One player's result, in the parts that a slip adds up."""

    score: int
    place: int
    raw: int
    uma: int
    oka: int
    remainder: int
    """What rounding, the floor and displayed scores leave over. Only top has one."""
    played_chips: int
    buu_chips: int
    multiplier: int

    @property
    def points(self) -> int:
        return (self.raw + self.uma + self.oka + self.remainder) * self.multiplier

    @property
    def chips(self) -> int:
        return (self.played_chips + self.buu_chips) * self.multiplier


@dataclass(frozen=True, slots=True)
class Result:
    reason: EndReason
    standings: tuple[Standing, ...]
    deposit_to_top: int

    @property
    def order(self) -> list[int]:
        return sorted(range(len(self.standings)), key=lambda seat: self.standings[seat].place)

    @property
    def top(self) -> int:
        return self.order[0]


def settle(rules: RuleSet, options: Options, state: State, reason: EndReason) -> Result:
    order = ranking(state.scores)
    top = order[0]
    scores = list(state.scores)
    scores[top] += state.deposit

    if rules.buu:
        raw, uma, oka = [0] * rules.players, [0] * rules.players, 0
    else:
        rounding = options.rounding or rules.settlement.rounding
        raw = [_raw_points(rules, score, rounding) for score in scores]
        uma = _uma(rules, options, scores, order)
        oka = (rules.return_score - rules.start) * rules.players // 100
    buu_chips = _buu_chips(rules, options, scores, top, state.after_yakuman)
    standings = tuple(
        Standing(
            score=scores[seat],
            place=order.index(seat) + 1,
            raw=raw[seat],
            uma=uma[seat],
            oka=oka if seat == top else 0,
            remainder=-(sum(raw) + oka) if seat == top else 0,
            played_chips=state.chips[seat],
            buu_chips=buu_chips[seat],
            multiplier=options.multiplier,
        )
        for seat in rules.seats
    )
    return Result(reason, standings, state.deposit)


def _raw_points(rules: RuleSet, score: int, rounding: Rounding) -> int:
    if rules.settlement.floor != "none":
        score = max(score, rules.settlement.floor)
    if rounding != "exact":
        thousands, rest = divmod(abs(score), 1000)
        size = (thousands + (rest >= _ROUNDS_UP_FROM[rounding])) * 1000
        score = size if score >= 0 else -size
    return (score - rules.return_score) // 100


def _uma(rules: RuleSet, options: Options, scores: list[int], order: list[int]) -> list[int]:
    settlement = rules.settlement
    if options.pairwise is None:
        second_sunk = scores[order[1]] < rules.return_score
        by_place = (settlement.uma_second_sunk if second_sunk else None) or settlement.uma
        return [by_place[order.index(seat)] * 10 for seat in rules.seats]

    unit = (options.pairwise_unit or settlement.pairwise_unit) * 10
    uma = [0] * rules.players
    for place, payer in enumerate(order):
        for payee in order[:place]:
            doubled = options.pairwise == "binta" and scores[payer] < rules.start <= scores[payee]
            payment = unit * 2 if doubled else unit
            uma[payer] -= payment
            uma[payee] += payment
    return uma


def _buu_chips(
    rules: RuleSet, options: Options, scores: list[int], top: int, after_yakuman: bool
) -> list[int]:
    chips = [0] * rules.players
    if rules.buu is None:
        return chips
    payers = [seat for seat in rules.others(top) if after_yakuman or scores[seat] < rules.start]
    each = rules.buu.all_sunk if len(payers) == rules.players - 1 else rules.buu.some_sunk
    if options.previous_top == top:
        each *= 2
    for payer in payers:
        chips[payer] -= each
        chips[top] += each
    return chips
