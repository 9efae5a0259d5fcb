"""Which shared libraries a binary needs, for Windows and Linux alike."""

import re
from collections.abc import Iterable
from pathlib import Path

from installer.tools import run

_LINK = re.compile(r"^\s*(?:DLL Name:|NEEDED)\s+(\S+)$", re.MULTILINE)
_LIBRARY = re.compile(r"\.(dll|pyd|so(\.\d+)*)$")


def is_library(path: Path) -> bool:
    return bool(_LIBRARY.search(path.name))


def linked_names(binary: Path) -> list[str]:
    """In lower case, because Windows binaries spell one name in several ways."""
    return [name.lower() for name in _LINK.findall(run("objdump", "--private-headers", binary))]


def needed_by(binaries: Iterable[Path], among: Iterable[Path]) -> set[Path]:
    """The libraries that the binaries load, directly or through one another."""
    unused = {library.name.lower(): library for library in among}
    waiting, needed = list(binaries), set[Path]()
    while waiting:
        found = [unused.pop(name) for name in linked_names(waiting.pop()) if name in unused]
        needed.update(found)
        waiting += found
    return needed
