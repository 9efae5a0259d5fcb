"""割れ目: the value of a hand is doubled to and from the player whose wall was broken."""

from collections.abc import Iterable

from parlor.rules.entries import WithWareme
from parlor.rules.errors import RuleError
from parlor.rules.ruleset import RuleSet
from parlor.rules.seats import check_seats
from parlor.rules.state import Transfer

_DOUBLED = ("ron", "tsumo", "liability", "nagashi")


def check_wareme(rules: RuleSet, entry: WithWareme, needed: bool) -> None:
    if entry.wareme is None:
        if rules.value.wareme and needed:
            raise RuleError("bad-record", "rule-error.wareme-needed")
    elif rules.value.wareme:
        check_seats(rules, [entry.wareme])
    else:
        raise RuleError("not-in-rules", "rule-error.no-wareme")


def doubling(entry: WithWareme, transfers: Iterable[Transfer]) -> list[Transfer]:
    if entry.wareme is None:
        return []
    return [
        transfer._replace(why="wareme")
        for transfer in transfers
        if transfer.why in _DOUBLED and entry.wareme in (transfer.payer, transfer.payee)
    ]
