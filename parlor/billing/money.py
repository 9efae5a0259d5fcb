"""Amounts of yen, customer classes and the legal cap on fees."""

from typing import Annotated, Literal

from pydantic import Field

MAX_YEN = 9_999_999
Price = Annotated[int, Field(ge=0, le=MAX_YEN)]

CustomerClass = Literal["general", "member", "student", "senior"]
PayMethod = Literal["cash", "card", "qr"]

DENOMINATIONS = (10000, 5000, 2000, 1000, 500, 100, 50, 10, 5, 1)

# The 風営法 cap for an hour at an automatic table, before tax.
CAP_PER_PERSON = 600
CAP_PER_TABLE = 2400
