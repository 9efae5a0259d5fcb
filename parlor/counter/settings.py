"""Setting up the house, and changing it."""

from parlor.counter.desk import Counter, Look
from parlor.counter.house import House
from parlor.refusal import Refusal
from parlor.rules.catalog import PRESET_NAMES, preset
from parlor.rules.ruleset import RuleSet
from parlor.store.tables import Head, HouseVersion, RuleVersion, TableUse


def is_set_up(counter: Counter) -> bool:
    with counter.look() as look:
        return look.head.house_id is not None


def is_empty(counter: Counter) -> bool:
    return counter.version == 0


def save_house(counter: Counter, house: House) -> None:
    """Games and rentals under way keep the rules and the tariff that they began under."""
    if not house.tables:
        raise Refusal("house.no-tables")
    if not house.offers:
        raise Refusal("house.no-rules")
    before = counter.house
    fields = [name for name, value in house if value != getattr(before, name)]
    with counter.act("settings", " ".join(fields), timed=False) as act:
        for offer in house.offers:
            rules_named(act, offer.rules)
        for use in act.books.all(TableUse):
            if use.table not in house.tables:
                raise Refusal("house.table-in-use", table=use.table)
        version = act.book(HouseVersion, body=house.model_dump_json())
        act.books.update(Head, 1, house_id=version)


def rules_named(look: Look, name: str) -> RuleSet:
    """A preset, or the newest version of the house's own. A retired one still has its games."""
    if name not in PRESET_NAMES:
        for version in reversed(look.books.all(RuleVersion, name=name)):
            if version.terms_id:
                return look.terms(RuleSet, version.terms_id)
    return preset(name)


def offered_rules(counter: Counter) -> list[RuleSet]:
    with counter.look() as look:
        return [rules_named(look, offer.rules) for offer in look.house.offers]


def available_rules(counter: Counter) -> list[RuleSet]:
    """The house's own that are not retired, and then the presets."""
    with counter.look() as look:
        newest = {version.name: version.terms_id for version in look.books.all(RuleVersion)}
        own = [look.terms(RuleSet, terms_id) for terms_id in newest.values() if terms_id]
    return own + [preset(name) for name in PRESET_NAMES]
