"""What an import would do, or did."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from parlor.exchange.records import Refused
from parlor.refusal import Refusal
from parlor.text import t
from parlor.text.figures import listed

SAMPLE_ROWS = 100
_NAMES_SHOWN = 12


class Problem(NamedTuple):
    where: str
    cause: str


@dataclass
class Survey:
    kind: Literal["games", "members"]
    new: int = 0
    known: int = 0
    completed: int = 0
    """Members whose blank details the list fills in."""
    lookalikes: int = 0
    """New games that end at the same table and moment as one in the books."""
    new_names: Sequence[str] = ()
    """Players who become members."""
    unread_tabs: Sequence[str] = ()
    unread_columns: Sequence[str] = ()
    sample: list[Sequence[str]] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)

    def refuse(self, refused: Refused) -> None:
        self.problems.append(Problem(refused.where, str(refused.error)))

    @property
    def outcome(self) -> str:
        said = t("import.done", new=self.new, known=self.known)
        return said + (t("import.completed", n=self.completed) if self.completed else "")

    @property
    def notes(self) -> list[str]:
        """What is no reason to refuse the file, but may show a mistake in it."""
        notes = [t("import.lookalikes", n=self.lookalikes)] if self.lookalikes else []
        for key, names in (
            ("import.new-names", self.new_names),
            ("import.unread-columns", self.unread_columns),
            ("import.unread-tabs", self.unread_tabs),
        ):
            if names:
                more = ["…"] if len(names) > _NAMES_SHOWN else []
                notes.append(t(key, n=len(names), names=listed([*names[:_NAMES_SHOWN], *more])))
        return notes


class BadRows(Refusal):
    def __init__(self, survey: Survey) -> None:
        super().__init__("import.bad-games", n=len(survey.problems))
        self.survey = survey
