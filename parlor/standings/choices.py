"""What a house decides about its standings."""

from typing import Annotated, Literal

from pydantic import Field

from parlor.data import Data

RateTable = Literal["places", "three-below"]
_Games = Annotated[int, Field(ge=1, le=9999)]


class StandingsChoices(Data):
    rate_table: RateTable | None = None
    balance: bool = False
    games_all_time: _Games = 30
    games_from_1st: _Games = 3
    games_from_11th: _Games = 6
    games_from_21st: _Games = 10

    def games_by(self, day_of_month: int) -> int:
        if day_of_month >= 21:
            return self.games_from_21st
        return self.games_from_11th if day_of_month >= 11 else self.games_from_1st
