"""Copying, listing and pruning folders."""

import shutil
from pathlib import Path


def emptied(folder: Path) -> Path:
    remove(folder)
    folder.mkdir(parents=True)
    return folder


def copy(source: Path, target: Path) -> None:
    target.parent.mkdir(parents=True, exist_ok=True)
    shutil.copy(source, target)


def remove(path: Path) -> None:
    if path.is_dir() and not path.is_symlink():
        shutil.rmtree(path)
    else:
        path.unlink(missing_ok=True)


def remove_matching(folder: Path, *patterns: str) -> None:
    for path in [path for pattern in patterns for path in folder.glob(pattern)]:
        remove(path)


def keep_only(folder: Path, kept: set[Path]) -> None:
    # Backwards, a folder comes after what it holds.
    for path in sorted(folder.rglob("*"), reverse=True):
        if not (any(path.iterdir()) if path.is_dir() else path in kept):
            remove(path)


def files_in(folder: Path) -> list[Path]:
    """Relative to the folder, in order."""
    return sorted(path.relative_to(folder) for path in folder.rglob("*") if path.is_file())
