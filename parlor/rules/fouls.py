"""Fouls: the house's ruling on each, and what a chombo costs."""

from collections.abc import Iterator

from parlor.rules.entries import Chombo, DeadHand, Foul, Offence, Penalty
from parlor.rules.errors import RuleError
from parlor.rules.ruleset import RuleSet, Ruling
from parlor.rules.seats import check_seats
from parlor.rules.state import HandEnd, State, Transfer
from parlor.rules.values import MANGAN, YAKUMAN, tsumo_payments

ENDS_THE_HAND: tuple[Ruling, ...] = ("chombo", "yakuman-chombo")


def offenders(rules: RuleSet, entry: Offence) -> tuple[int, ...]:
    seats = (entry.seat, *entry.also) if isinstance(entry, Foul | Chombo) else (entry.seat,)
    check_seats(rules, seats)
    return seats


def ruling_on(rules: RuleSet, entry: Offence) -> Ruling:
    match entry:
        case Chombo():
            return "chombo"
        case Penalty():
            return "penalty"
        case DeadHand():
            return "chombo-at-draw" if entry.chombo_at_draw else "dead-hand"
    if entry.foul not in rules.fouls:
        raise RuleError("not-in-rules", "rule-error.no-such-foul", foul=entry.foul)
    return rules.fouls[entry.foul]


def chombo(
    rules: RuleSet,
    state: State,
    seats: tuple[int, ...],
    sticks: list[Transfer],
    ruling: Ruling = "chombo",
) -> HandEnd:
    deducted = seats if rules.chombo.payment == "deduction" and ruling == "chombo" else ()
    payers = () if deducted else seats
    transfers = [paid for seat in payers for paid in _cost(rules, state, seat, ruling)]
    if rules.chombo.replay or ruling == "yakuman-chombo":
        return HandEnd("chombo", transfers, state.honba, True, offenders=seats, deducted=deducted)
    in_points = rules.chombo.payment in ("points", "mangan")
    honba = state.honba * rules.win.honba_tsumo if in_points else 0
    transfers += [Transfer(seat, to, honba, "honba") for seat in seats for to in rules.others(seat)]
    stays = state.hand >= rules.last_hand
    return HandEnd("chombo", [*sticks, *transfers], 0, stays, offenders=seats, deducted=deducted)


def _cost(rules: RuleSet, state: State, seat: int, ruling: Ruling) -> Iterator[Transfer]:
    if ruling == "yakuman-chombo" or rules.chombo.payment == "mangan":
        base = YAKUMAN if ruling == "yakuman-chombo" else MANGAN
        for payee, share in tsumo_payments(rules, base, seat, state.dealer).items():
            yield Transfer(seat, payee, share, "chombo")
    else:
        in_chips = rules.chombo.payment == "chips"
        for payee in rules.others(seat):
            yield Transfer(seat, payee, rules.chombo.to_each, "chombo", in_chips)
