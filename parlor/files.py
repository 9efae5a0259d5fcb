import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from parlor.refusal import Refusal


@contextmanager
def replacing(target: Path) -> Iterator[Path]:
    """Yield a draft to write, which takes the target's place only when whole and on disk."""
    draft = target.parent / f".{target.name}.{os.getpid()}.part"
    try:
        try:
            yield draft
            with draft.open("rb+") as written:
                os.fsync(written.fileno())
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise Refusal("file.cannot-write", path=target, cause=error.strerror) from error


@contextmanager
def reading(path: Path) -> Iterator[BinaryIO]:
    try:
        with path.open("rb") as file:
            yield file
    except OSError as error:
        raise Refusal("file.cannot-read", path=path, cause=error.strerror) from error
