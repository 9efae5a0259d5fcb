from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence

from PIL.Image import Image

WELL, PRINTED = "well", "printed"


class Language(ABC):
    ask_status: bytes
    """Answered at once."""
    say_when_printed: bytes
    """Answered only when all that came before it is on the paper."""
    open_drawer_now: bytes
    """Obeyed even with the paper out or the cover open. Empty if there is no such command."""

    @abstractmethod
    def job(self, pages: Sequence[Image], open_drawer: bool) -> bytes:
        """The pages are black and white, and as wide as the printer's head."""

    @abstractmethod
    def news_in(self, answers: bytes) -> Iterator[str]:
        """Each is WELL, PRINTED or a fault's key in the catalogue."""


def bands_of(pages: Sequence[Image], dots: int) -> Iterator[Image]:
    """A printer takes a picture of only so many dots down."""
    for page in pages:
        for top in range(0, page.height, dots):
            yield page.crop((0, top, page.width, min(top + dots, page.height)))
