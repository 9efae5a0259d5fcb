"""Final scores read off the table, in place of or after the hands."""

from dataclasses import replace

from parlor.rules.entries import Final
from parlor.rules.errors import RuleError
from parlor.rules.ruleset import RuleSet
from parlor.rules.seats import check_seats
from parlor.rules.state import DEPOSIT, RECOUNT, State, Transfer


def recount(rules: RuleSet, state: State, entry: Final) -> list[Transfer]:
    """The transfers that bring the game to the entered scores."""
    chips = state.chips if entry.chips is None else entry.chips
    if len(entry.scores) != rules.players or len(chips) != rules.players:
        raise RuleError("impossible", "rule-error.one-each", n=rules.players)
    if entry.deposit < 0:
        raise RuleError("impossible", "rule-error.negative-deposit")
    unit = rules.score_unit
    for points in (*entry.scores, entry.deposit):
        if points % unit:
            raise RuleError("impossible", "rule-error.unit", points=points, unit=unit)
    total = rules.start * rules.players
    excess = sum(entry.scores) + entry.deposit - total
    if excess and not entry.displayed:
        key = "rule-error.scores-over" if excess > 0 else "rule-error.scores-short"
        raise RuleError("unbalanced", key, by=abs(excess), total=total)
    if sum(chips):
        key = "rule-error.chips-over" if sum(chips) > 0 else "rule-error.chips-short"
        raise RuleError("unbalanced", key, by=abs(sum(chips)))

    transfers = [Transfer(RECOUNT, DEPOSIT, entry.deposit - state.deposit, "final")]
    for seat in rules.seats:
        transfers += [
            Transfer(RECOUNT, seat, entry.scores[seat] - state.scores[seat], "final"),
            Transfer(RECOUNT, seat, chips[seat] - state.chips[seat], "final", in_chips=True),
        ]
    return transfers


def ended(rules: RuleSet, paid: State, entry: Final) -> State:
    """The game over, with what staff add about hands that were not recorded."""
    if entry.yakitori is not None:
        if not rules.has_yakitori:
            raise RuleError("not-in-rules", "rule-error.no-yakitori")
        check_seats(rules, entry.yakitori)
        paid = replace(paid, have_won=frozenset(rules.seats).difference(entry.yakitori))
    if entry.busted_by is not None:
        if not rules.settlement.bust_prize:
            raise RuleError("not-in-rules", "rule-error.no-bust-prize")
        check_seats(rules, [entry.busted_by])
        paid = replace(paid, busted_by=entry.busted_by)
    after_yakuman = paid.after_yakuman or entry.yakuman
    return replace(paid, end=paid.end or "entered", after_yakuman=after_yakuman, may_stop=False)
