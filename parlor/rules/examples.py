"""Made-up games that show a manager what a rule set does."""

from typing import Literal

from parlor.rules.entries import Final, Options
from parlor.rules.game import play
from parlor.rules.ruleset import RuleSet
from parlor.rules.settlement import Result

Example = Literal["usual", "one-afloat", "bust", "tie"]

# Final scores from second place down, in thousandths of the start score. Top has the rest.
_SCORES: dict[Example, dict[int, tuple[int, ...]]] = {
    "usual": {4: (1260, 744, 332), 3: (1186, 332)},
    "one-afloat": {4: (940, 704, 412), 3: (900, 412)},
    "bust": {4: (1224, 820, -500), 3: (1160, -400)},
    "tie": {4: (960, 960, 520), 3: (760, 760)},
}


def example_result(rules: RuleSet, example: Example) -> Result:
    """The last player never won, and the tie leaves a riichi stick on the table."""
    unit = rules.score_unit
    others = [
        rules.start * share // 1000 // unit * unit for share in _SCORES[example][rules.players]
    ]
    deposit = min(rules.riichi.stick, rules.start // 4) // unit * unit if example == "tie" else 0
    final = Final(
        scores=(rules.start * rules.players - sum(others) - deposit, *others),
        deposit=deposit,
        yakitori=(rules.players - 1,) if rules.has_yakitori else None,
    )
    result = play(rules, Options(), [final]).result
    assert result is not None
    return result
