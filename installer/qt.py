"""Cutting PySide6 down to what Parlor uses."""

import re
from collections.abc import Iterable
from pathlib import Path

from installer.libraries import is_library, needed_by
from installer.project import PACKAGES
from installer.tools import Failure
from installer.trees import keep_only

ALWAYS_KEPT = {
    "QtCore",
    "QtGui",
    "QtWidgets",
    "QtNetwork",
    "QtPdf",
    "QtPdfWidgets",
    "QtPrintSupport",
}

_PLUGINS = (
    *("platforms/*qwindows.*", "platforms/*qxcb.*", "platforms/*qoffscreen.*"),
    *("imageformats/*qico.*", "imageformats/*qjpeg.*", "imageformats/*qsvg.*", "iconengines/*"),
    # Typing Japanese on Linux.
    *("platforminputcontexts/*ibus*", "platforminputcontexts/*compose*"),
    *("platformthemes/*xdgdesktopportal*", "printsupport/*", "styles/*"),
)
_IMPORT = re.compile(r"^\s*(?:from|import) PySide6\b.*", re.MULTILINE)


def modules_imported(sources: Iterable[Path]) -> set[str]:
    lines = [line for path in sources for line in _IMPORT.findall(path.read_text(encoding="utf-8"))]
    return set(re.findall(r"\bQt[A-Z]\w+", "\n".join(lines)))


def prune(site_packages: Path) -> None:
    pyside = site_packages / "PySide6"
    sources = [path for package in PACKAGES for path in (site_packages / package).rglob("*.py")]
    libraries = [path for path in pyside.rglob("*") if is_library(path)]
    bindings = {path.name.split(".")[0]: path for path in libraries if path.parent == pyside}
    modules = ALWAYS_KEPT | modules_imported(sources)
    if missing := modules - bindings.keys():
        raise Failure(f"No dependency provides {', '.join(sorted(missing))}.")
    loaded = {bindings[module] for module in modules}
    loaded |= {path for path in libraries if any(map(path.match, _PLUGINS))}
    data = {*pyside.glob("*.py"), *pyside.glob("support/*.py"), *pyside.rglob("qtbase_ja.qm")}
    keep_only(pyside, loaded | needed_by(loaded, among=libraries) | data)
