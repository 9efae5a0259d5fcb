"""Every payment under a rule set, laid out as a score card is."""

from parlor.rules import values
from parlor.rules.describe import payment_text
from parlor.rules.entries import FU_COUNTS_BELOW_HAN
from parlor.rules.ruleset import RuleSet
from parlor.text import t

HAN_WITH_FU = range(1, FU_COUNTS_BELOW_HAN)
FU_ON_A_CARD = tuple(fu for fu in values.FU if fu <= values.HIGHEST_EVERYDAY_FU)


def ron_and_tsumo(rules: RuleSet, base: int, by_dealer: bool) -> tuple[str, str]:
    ron, tsumo = (
        values.announced(rules, base, by_dealer=by_dealer, shared=shared)
        for shared in (False, True)
    )
    return payment_text(ron, shared=False), payment_text(tsumo, shared=True)


def han_fu_cell(rules: RuleSet, han: int, fu: int, by_dealer: bool) -> tuple[str, str]:
    """The ron and the tsumo, each empty if it cannot occur."""
    ron, tsumo = ron_and_tsumo(rules, values.base_points(rules, han, fu), by_dealer)
    return (
        ron if fu in values.possible_fu(rules, han, tsumo=False) else "",
        tsumo if fu in values.possible_fu(rules, han, tsumo=True) else "",
    )


def limit_han(rules: RuleSet) -> dict[str, str]:
    """The han that make each limit, in words. Empty for a yakuman that cannot be counted."""
    value = rules.value
    firsts = [FU_COUNTS_BELOW_HAN, 6, 8, value.sanbaiman_from, value.counted_yakuman_from]
    spans = {}
    for name, first, beyond in zip(values.LIMITS, firsts, [*firsts[1:], None], strict=True):
        if first is None or beyond is None:
            spans[name] = t("card.han-from", han=first) if first else ""
        elif beyond == first + 1:
            spans[name] = t("hand.han", han=first)
        else:
            spans[name] = t("card.han-span", first=first, last=beyond - 1)
    return spans
