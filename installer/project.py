"""What is being packaged, and where the work is done."""

import os
import tomllib
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
BUILD = ROOT / "build"
DIST = ROOT / "dist"
# Outside the checkout, so that every checkout shares the downloads.
CACHE = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "parlor-installer"

PYTHON_VERSION = "3.11"

_PYPROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))

VERSION: str = _PYPROJECT["project"]["version"]
PACKAGES: list[str] = _PYPROJECT["tool"]["hatch"]["build"]["targets"]["wheel"]["packages"]
EXTRAS = [name for name in _PYPROJECT["project"]["optional-dependencies"] if name == "postgres"]
