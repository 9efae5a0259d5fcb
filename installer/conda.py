"""Programs and libraries from conda-forge, fetched once."""

import hashlib
import json
import os
from dataclasses import dataclass
from pathlib import Path

from installer.project import CACHE, PYTHON_VERSION
from installer.tools import run
from installer.trees import remove


@dataclass(frozen=True)
class Package:
    """`folder` holds the files as published, before this machine's paths are written into them."""

    name: str
    version: str
    licence: str
    folder: Path


def environment(platform: str, *wanted: str) -> Path:
    prefix = CACHE / f"{platform}-{hashlib.sha256(' '.join(wanted).encode()).hexdigest()[:8]}"
    whole = prefix / ".whole"
    if not whole.exists():
        remove(prefix)
        run(
            *("micromamba", "create", "--yes", "--prefix", prefix, "--platform", platform),
            *("--override-channels", "--channel", "conda-forge", *wanted),
            env=os.environ | {"CONDA_PKGS_DIRS": str(CACHE / "conda-packages")},
        )
        whole.touch()
    return prefix


def build_tool(name: str) -> Path:
    """`uv`, or a `python` whose bytecode the shipped one can read."""
    return environment("linux-64", f"python={PYTHON_VERSION}", "uv") / "bin" / name


def contents(prefix: Path) -> dict[Path, Package]:
    """Each file of an environment, relative to it, and the package that it came from."""
    found: dict[Path, Package] = {}
    for path in (prefix / "conda-meta").glob("*.json"):
        record = json.loads(path.read_bytes())
        package = Package(
            record["name"], record["version"], record["license"], Path(record["link"]["source"])
        )
        found |= {Path(f): package for f in record["files"] if (package.folder / f).is_file()}
    return found
