from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from ui.game.draft import Draft


class Pad(QWidget):
    """The right half of the game screen, for one kind of entry."""

    def __init__(self, draft: Callable[[], Draft], changed: Callable[[], None]) -> None:
        super().__init__()
        self._draft, self.changed = draft, changed

    @property
    def draft(self) -> Draft:
        return self._draft()

    def doing(self, change: Callable[[Draft], object]) -> Callable[[], None]:
        """What a button does: change the draft, and have the screen follow."""

        def pressed() -> None:
            change(self.draft)
            self.changed()

        return pressed

    def show_draft(self, names: list[str]) -> None:
        raise NotImplementedError
