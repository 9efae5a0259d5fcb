"""What a game at a free table costs, and who pays it."""

from collections.abc import Iterable, Sequence
from typing import Annotated, Literal, NamedTuple

from pydantic import Field

from parlor.billing.money import CustomerClass, Price
from parlor.data import Data
from parlor.rules.game import Game
from parlor.rules.ruleset import RuleSet


class GameTariff(Data):
    seat: Price = 0
    top_surcharge: Price = 0
    top_pays_all: bool = False
    class_seats: dict[CustomerClass, Price] = {}
    free_from_game: Annotated[int, Field(ge=2, le=99)] | None = None

    @classmethod
    def of(cls, rules: RuleSet) -> "GameTariff":
        return cls(**rules.fee.model_dump())

    def hourly_per_person(self, players: int, game_minutes: int) -> int:
        """What an hour of the dearest seats costs, with the surcharge shared among them."""
        dearest = max([self.seat, *self.class_seats.values()])
        per_game = dearest * players + self.top_surcharge
        return -(-per_game * 60 // (players * game_minutes))


class Sitter(NamedTuple):
    customer_class: CustomerClass = "general"
    nth_game: int = 1


class Fee(NamedTuple):
    kind: Literal["game-fee", "top-surcharge"]
    payer: int
    for_seat: int
    yen: int


def game_fees(tariff: GameTariff, sitters: Sequence[Sitter], top: int) -> list[Fee]:
    fees = [
        Fee("game-fee", top if tariff.top_pays_all else seat, seat, _seat_price(tariff, sitter))
        for seat, sitter in enumerate(sitters)
    ]
    fees.append(Fee("top-surcharge", top, top, tariff.top_surcharge))
    return [fee for fee in fees if fee.yen]


def plain_fees(tariff: GameTariff, players: int, top: int) -> list[Fee]:
    return game_fees(tariff, [Sitter()] * players, top)


def fees_by_seat(fees: Iterable[Fee], players: int) -> tuple[int, ...]:
    totals = [0] * players
    for fee in fees:
        totals[fee.payer] += fee.yen
    return tuple(totals)


def _seat_price(tariff: GameTariff, sitter: Sitter) -> int:
    if tariff.free_from_game is not None and sitter.nth_game >= tariff.free_from_game:
        return 0
    return tariff.class_seats.get(sitter.customer_class, tariff.seat)


def recorded_fees(carried: Sequence[int] | None, game: Game) -> tuple[int, ...]:
    """The fees that a record carries, or else the rule set's own."""
    if carried is not None:
        return tuple(carried)
    seats = game.rules.players
    if game.result is None:
        return (0,) * seats
    return fees_by_seat(plain_fees(GameTariff.of(game.rules), seats, game.result.top), seats)
