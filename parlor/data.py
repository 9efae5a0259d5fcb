"""The base of every validated value, and the limits on what staff type."""

import unicodedata
from typing import Annotated, TypeVar

from pydantic import AfterValidator, BaseModel, ConfigDict, ValidationError

from parlor.refusal import Refusal
from parlor.text import catalogue, t

MAX_NAME = 60
MAX_NOTE = 500


class Data(BaseModel):
    """An immutable value that is validated when made, and refuses fields it does not know."""

    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)


D = TypeVar("D", bound=Data)


def one_line(typed: str, most: int = MAX_NOTE) -> str:
    """Text as typed, less the space around it and any control characters."""
    if len(typed) > most:
        raise Refusal("input.too-long", most=most)
    return "".join(" " if unicodedata.category(c) in ("Cc", "Cs") else c for c in typed).strip()


def name_from(typed: str) -> str:
    if not (name := one_line(typed, MAX_NAME)):
        raise Refusal("input.name-needed")
    return name


def reason_from(typed: str) -> str:
    if not (reason := one_line(typed)):
        raise Refusal("input.reason-needed")
    return reason


Name = Annotated[str, AfterValidator(name_from)]
Note = Annotated[str, AfterValidator(lambda typed: one_line(typed))]


def checked(model: type[D], /, **fields: object) -> D:
    """Make a value from what staff entered, or refuse with the field named."""
    try:
        return model.model_validate(fields)
    except ValidationError as error:
        fault = error.errors()[0]
        names = [part for part in fault["loc"] if isinstance(part, str)]
        labels = [t(f"field.{name}") for name in names if f"field.{name}" in catalogue()]
        key = f"invalid.{fault['type']}"
        raise Refusal(
            key if key in catalogue() else "invalid.other",
            field=labels[-1] if labels else ".".join(names),
            **fault.get("ctx", {}),
        ) from None


def changed(value: D, /, **fields: object) -> D:
    return checked(type(value), **{**dict(value), **fields})
