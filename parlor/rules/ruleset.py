"""What a house can decide about the game. docs/rule-sets.md explains each field."""

from typing import Literal, Self

from pydantic import NonNegativeInt, PositiveInt, model_validator

from parlor.data import Data
from parlor.text import language

Ruling = Literal["legal", "penalty", "dead-hand", "chombo-at-draw", "chombo", "yakuman-chombo"]
Rounding = Literal["exact", "five-down", "half-up"]
AbortReason = Literal[
    "nine-terminals", "four-winds", "four-riichi", "three-riichi", "four-kans", "triple-ron"
]


class Words(Data):
    ja: str
    en: str = ""

    def __str__(self) -> str:
        return self.en if language() == "en" and self.en else self.ja


class ValueRules(Data):
    unit: Literal[100, 1000]
    tsumo: Literal["shares", "no-loss-table"]
    no_loss_table: tuple[tuple[PositiveInt, PositiveInt, PositiveInt], ...] = ()
    sanbaiman_from: PositiveInt
    counted_yakuman_from: PositiveInt
    yakuman_add_up: bool
    twenty_fu_tsumo: bool
    yakuman_only: bool = False


class RiichiRules(Data):
    stick: NonNegativeInt
    open_stick: NonNegativeInt


class WinRules(Data):
    honba_ron: NonNegativeInt
    honba_tsumo: NonNegativeInt
    winners: Literal[1, 2, 3]
    dealer_stays_as: Literal["nearest-winner", "any-winner"] = "nearest-winner"
    liability: tuple[Literal["yakuman", "open-kan"], ...]
    liable_pays_ron_honba: bool


class DrawRules(Data):
    noten_pool: NonNegativeInt
    tenpai_dealer_stays: bool
    nagashi: Literal["none", "mangan", "haneman", "yakuman"]
    aborts: tuple[AbortReason, ...]
    dealer_stays_on_abort: bool = True


class ChomboRules(Data):
    payment: Literal["points", "mangan", "chips"]
    to_each: NonNegativeInt = 0
    replay: bool
    penalty: PositiveInt


class EndingRules(Data):
    bust: Literal["below-zero", "zero-or-less"]
    target: PositiveInt | None = None
    target_from_round: PositiveInt = 1
    target_in_last_hand: bool = True
    dealer_stops_when_top: bool
    dealer_may_stop: bool
    extra_round: bool = False


class SettlementRules(Data):
    floor: int | Literal["none"]
    rounding: Rounding
    uma: tuple[int, ...]
    uma_second_sunk: tuple[int, ...] | None = None
    table_options: bool = False
    pairwise_unit: PositiveInt = 10


class BuuRules(Data):
    all_sunk: PositiveInt
    some_sunk: PositiveInt


class ChipRules(Data):
    unit: Words = Words(ja="枚", en=" chips")
    ippatsu: NonNegativeInt
    red: NonNegativeInt
    ura: NonNegativeInt
    bust: NonNegativeInt
    yakuman_ron: NonNegativeInt
    yakuman_tsumo: NonNegativeInt

    @property
    def kinds(self) -> dict[str, int]:
        """What one of each kind that a win can carry is worth."""
        worth = {"ippatsu": self.ippatsu, "red": self.red, "ura": self.ura}
        return {kind: chips for kind, chips in worth.items() if chips}


class PublishedFee(Data):
    seat: NonNegativeInt = 0
    top_surcharge: NonNegativeInt = 0
    top_pays_all: bool = False


class RuleSet(Data):
    name: str
    title: Words
    players: Literal[3, 4]
    rounds: Literal[1, 2]
    start: PositiveInt
    return_score: PositiveInt
    rated: bool = False
    value: ValueRules
    riichi: RiichiRules
    win: WinRules
    draw: DrawRules
    chombo: ChomboRules
    fouls: dict[str, Ruling]
    ending: EndingRules
    settlement: SettlementRules
    chips: ChipRules
    buu: BuuRules | None = None
    fee: PublishedFee = PublishedFee()
    notes: dict[str, Words] = {}
    assumed: tuple[str, ...] = ()

    @model_validator(mode="after")
    def _agrees_with_itself(self) -> Self:
        for uma in (self.settlement.uma, self.settlement.uma_second_sunk):
            if uma is not None and (len(uma) != self.players or sum(uma) != 0):
                raise ValueError("settlement.uma needs one value for each place, adding up to 0")
        if self.value.tsumo == "no-loss-table" and not self.value.no_loss_table:
            raise ValueError("value.no_loss_table is missing")
        if any(self.draw.noten_pool % (each * self.value.unit) for each in self.seats[1:]):
            raise ValueError("draw.noten_pool cannot be shared equally")
        return self

    @property
    def seats(self) -> range:
        return range(self.players)

    @property
    def last_hand(self) -> int:
        return self.rounds * self.players - 1

    @property
    def has_chips(self) -> bool:
        chips = self.chips
        return bool(self.buu or chips.kinds or chips.bust or chips.yakuman_ron)

    def others(self, seat: int) -> list[int]:
        """Everyone else, in turn order after `seat`."""
        return [(seat + turn) % self.players for turn in range(1, self.players)]
