"""A rule set carried in a game record, so that a house's own games replay anywhere."""

from collections.abc import Callable
from typing import Annotated

from pydantic import BeforeValidator

from parlor.rules.catalog import PRESET_NAMES
from parlor.rules.errors import RuleError
from parlor.rules.ruleset import RuleSet

RuleFinder = Callable[[str], RuleSet]


def _checked(fields: object) -> object:
    # Imported here, since most files hold only presets' games.
    from parlor.rules.contradictions import rules_from

    return fields if isinstance(fields, RuleSet) else rules_from(fields)


CarriedRules = Annotated[RuleSet, BeforeValidator(_checked)]


def to_carry(rules: RuleSet) -> RuleSet | None:
    return None if rules.name in PRESET_NAMES else rules


def rules_of_record(name: str, carried: RuleSet | None, find: RuleFinder) -> RuleSet:
    if carried is None:
        return find(name)
    if carried.name != name or name in PRESET_NAMES:
        raise RuleError("bad-record", "rule-error.other-name")
    return carried
