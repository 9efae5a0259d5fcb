"""The rotating log in the data folder."""

import logging
from contextlib import suppress
from logging.handlers import RotatingFileHandler
from pathlib import Path

from parlor.text import t

FILE_NAME = "parlor.log"
_MOST_BYTES, _OLD_FILES = 1_000_000, 5


def keep_log(folder: Path) -> None:
    """The file is made by the first thing that is written to it."""
    handler = RotatingFileHandler(
        folder / FILE_NAME,
        maxBytes=_MOST_BYTES,
        backupCount=_OLD_FILES,
        encoding="utf-8",
        delay=True,
    )
    handler.setFormatter(logging.Formatter("%(asctime)s %(levelname)s %(name)s: %(message)s"))
    # A full disk must not turn one fault into two.
    logging.raiseExceptions = False
    root = logging.getLogger()
    for old in [each for each in root.handlers if isinstance(each, RotatingFileHandler)]:
        root.removeHandler(old)
        old.close()
    root.addHandler(handler)


def log_unexpected(error: BaseException, folder: Path) -> str:
    """Gives what to tell staff."""
    with suppress(OSError):
        folder.mkdir(parents=True, exist_ok=True)
    logging.getLogger(__name__).error("unexpected error", exc_info=error)
    return t("fault.unexpected", kind=type(error).__name__, log=folder / FILE_NAME)
