"""The Python that ships: conda-forge's, less what only developers use."""

from pathlib import Path

from installer.conda import Package
from installer.libraries import is_library

_UNUSED = (
    *("__pycache__", "site-packages", "config-*", "test", "_test*", "*_test.*", "xx*", "_xx*"),
    *("distutils", "ensurepip", "idlelib", "lib2to3", "pydoc_data", "venv", "msilib", "_msi.*"),
    *("tkinter", "_tkinter.*", "turtle*", "curses", "_curses*", "nis.*", "_crypt.*"),
    *("*.pdb", "*.ico"),
    # It is under the GPL.
    "readline.*",
)
# Part of Windows 10 and later, which ignore an app's own copy.
_SYSTEM_PACKAGES = {"ucrt"}


def standard_library(contents: dict[Path, Package], *folders: str) -> list[Path]:
    return [
        file
        for file in contents
        if any(map(file.is_relative_to, folders))
        and not any(part.match(unused) for part in (file, *file.parents) for unused in _UNUSED)
    ]


def shared_libraries(contents: dict[Path, Package], folder: str) -> dict[Path, Package]:
    """The libraries of one folder, by where each can be read."""
    return {
        package.folder / file: package
        for file, package in contents.items()
        if file.parent == Path(folder) and is_library(file) and package.name not in _SYSTEM_PACKAGES
    }
