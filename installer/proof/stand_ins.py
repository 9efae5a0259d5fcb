"""Libraries that Windows 10 has and Wine 8 lacks. They go in the proof's prefix and never ship."""

import re
from pathlib import Path
from tempfile import TemporaryDirectory

from installer import conda
from installer.tools import run
from installer.trees import copy
from installer.windows.launchers import COMPILER

_ICU = 78
_COLOUR_FUNCTIONS = (
    "CloseColorProfile",
    "GetColorProfileFromHandle",
    "OpenColorProfileW",
    "WcsCreateIccProfile",
)


def add(system32: Path, qt_core: Path) -> None:
    # For pydantic-core.
    _library(system32 / "bcryptprimitives.dll", {"ProcessPrng": "advapi32.SystemFunction036"})

    # For Qt's `windows` platform, which does without a colour profile.
    _library(system32 / "mscms.dll", dict.fromkeys(_COLOUR_FUNCTIONS, "nothing"))

    # Windows' ICU has no version in its names, and conda-forge's does.
    icu = conda.environment("win-64", f"icu={_ICU}") / "Library/bin"
    for name in (f"icuuc{_ICU}.dll", f"icudt{_ICU}.dll"):
        copy(icu / name, system32 / name)
    imports = run("objdump", "--private-headers", qt_core).split("DLL Name: icuuc.dll")[1]
    used = re.findall(r"^\s+[0-9a-f]+\s.*\s(\w+)$", imports.split("\n\n")[0], re.MULTILINE)
    _library(system32 / "icuuc.dll", {name: f"icuuc{_ICU}.{name}_{_ICU}" for name in used})


def _library(target: Path, exports: dict[str, str]) -> None:
    with TemporaryDirectory() as folder:
        code, names = Path(folder, "stand_in.c"), Path(folder, "stand_in.def")
        code.write_text("void *nothing(void) { return 0; }\n")
        names.write_text("EXPORTS\n" + "".join(f"{a}={b}\n" for a, b in exports.items()))
        run(COMPILER, "-shared", code, names, "-o", target)
