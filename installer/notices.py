"""The licences of everything that ships beside Parlor's own code, as one text."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from importlib.metadata import PathDistribution
from pathlib import Path

from installer.conda import Package
from installer.tools import Failure

FILE_NAME = "THIRD-PARTY-NOTICES.txt"

_PREFACE = """\
Parlor には、以下のソフトウェアとフォントが含まれています。
著作権はそれぞれの権利者にあり、それぞれのライセンスに従って配布しています。

Qt、PySide6 など、GNU LGPL で提供されているライブラリは、その条件に従い、改変せずに使用しています。
これらは runtime フォルダーに独立したファイルとして入っており、互換性のある版に差し替えられます。
ソースコードは、各項目に記載した配布元から入手できます。
Qt に含まれる第三者のコード: https://doc.qt.io/qt-6/licenses-used-in-qt.html
"""
_LICENCE_FILE = re.compile(r"licen[cs]e|copying|notice", re.IGNORECASE)
_COMMON_LICENCES = Path("/usr/share/common-licenses")
# SQLite is in the public domain, and the LGPL is given once at the end.
_NEEDS_NO_TEXT = re.compile(r"blessing|LGPL-3")


@dataclass(frozen=True)
class Notice:
    title: str
    facts: list[str]
    files: list[Path]


def text(site_packages: Path, conda_packages: Iterable[Package], *others: Notice) -> str:
    notices = [
        *map(_of_conda_package, set(conda_packages)),
        *_of_wheels(site_packages),
        Notice("Noto Sans JP", ["OFL-1.1"], [site_packages / "reports/fonts/LICENSE"]),
        *others,
    ]
    notices.sort(key=lambda notice: notice.title.lower())
    if bare := [
        n.title for n in notices if not (n.files or any(map(_NEEDS_NO_TEXT.match, n.facts)))
    ]:
        raise Failure(f"No licence text for {', '.join(bare)}.")
    # Qt's wheels leave these out, and the LGPL is written as additions to the GPL.
    notices += [Notice(f"GNU {n}", [], [_COMMON_LICENCES / n]) for n in ("LGPL-3", "GPL-3")]
    index = "".join(f"  {notice.title}\n" for notice in notices)
    return "\n".join([_PREFACE, index, *map(_section, notices)])


def _of_conda_package(package: Package) -> Notice:
    files = [
        path
        for path in sorted((package.folder / "info/licenses").rglob("*"))
        if path.is_file() and path.suffix.lower() not in (".rtf", ".docx")
    ]
    return Notice(f"{package.name} {package.version}", [package.licence], files)


def _of_wheels(site_packages: Path) -> Iterator[Notice]:
    for folder in site_packages.glob("*.dist-info"):
        about = PathDistribution(folder).metadata
        if about["Name"] == "parlor":
            continue
        fields = ("License-Expression", "License", "Home-page", "Project-URL")
        yield Notice(
            f"{about['Name']} {about['Version']}",
            [fact for field in fields for fact in about.get_all(field, [])],
            [
                path
                for path in sorted(folder.rglob("*"))
                if path.is_file() and _LICENCE_FILE.search(str(path.relative_to(folder)))
            ],
        )


def _section(notice: Notice) -> str:
    rule = "=" * 78
    return "\n".join([rule, notice.title, *notice.facts, rule, "", *map(_read, notice.files)])


def _read(path: Path) -> str:
    raw = path.read_bytes()
    try:
        return raw.decode("utf-8-sig").replace("\r\n", "\n")
    except UnicodeDecodeError:
        return raw.decode("cp1252").replace("\r\n", "\n")
