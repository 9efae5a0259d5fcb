from pydantic import BaseModel, ConfigDict


class Data(BaseModel):
    """An immutable value that is validated when made, and refuses fields it does not know."""

    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)
