"""Final scores read off the table, in place of or after the hands."""

from parlor.rules.entries import Final
from parlor.rules.errors import RuleError
from parlor.rules.ruleset import RuleSet
from parlor.rules.state import DEPOSIT, RECOUNT, State, Transfer


def recount(rules: RuleSet, state: State, entry: Final) -> list[Transfer]:
    """The transfers that bring the game to the entered scores."""
    chips = state.chips if entry.chips is None else entry.chips
    if len(entry.scores) != rules.players or len(chips) != rules.players:
        raise RuleError("impossible", "rule-error.one-each", n=rules.players)
    if entry.deposit < 0:
        raise RuleError("impossible", "rule-error.negative-deposit")
    for points in (*entry.scores, entry.deposit):
        if points % rules.value.unit:
            raise RuleError("impossible", "rule-error.unit", points=points, unit=rules.value.unit)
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
