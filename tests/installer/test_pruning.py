from pathlib import Path

import pytest

from installer import interpreter, libraries, qt
from installer.tools import Failure
from installer.trees import files_in

LINKS = {
    "QtSql.pyd": ["qt6sql.dll"],
    "Qt6Sql.dll": ["qt6core.dll", "kernel32.dll"],
    "Qt6Core.dll": ["qt6sql.dll"],
    "qsvg.dll": ["qt6svg.dll"],
}


@pytest.fixture
def site_packages(tmp_path, monkeypatch):
    monkeypatch.setattr(libraries, "linked_names", lambda binary: LINKS.get(binary.name, []))
    for name in (
        *(f"{module}.pyd" for module in (*qt.ALWAYS_KEPT, "QtSql", "QtQml")),
        *("Qt6Core.dll", "Qt6Sql.dll", "Qt6Svg.dll", "Qt6Qml.dll", "designer.exe", "qml/a/b.qml"),
        *("plugins/imageformats/qsvg.dll", "plugins/imageformats/qtiff.dll"),
        *("translations/qtbase_ja.qm", "translations/qtbase_de.qm"),
    ):
        path = tmp_path / "PySide6" / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.touch()
    (tmp_path / "ui").mkdir()
    return tmp_path


@pytest.mark.parametrize("line", ["from PySide6.QtSql import QSql", "from PySide6 import QtSql"])
def test_qt_keeps_what_the_source_imports_and_what_that_links_to(site_packages, line):
    (site_packages / "ui/lazy.py").write_text(f"# Not QtQml.\ndef later():\n    {line}\n")
    qt.prune(site_packages)
    assert {path.as_posix() for path in files_in(site_packages / "PySide6")} == {
        *(f"{module}.pyd" for module in qt.ALWAYS_KEPT),
        *("QtSql.pyd", "Qt6Sql.dll", "Qt6Core.dll", "Qt6Svg.dll"),
        *("plugins/imageformats/qsvg.dll", "translations/qtbase_ja.qm"),
    }
    assert not (site_packages / "PySide6/qml").exists()


def test_a_qt_module_that_is_not_installed_stops_the_build(site_packages):
    (site_packages / "ui/chart.py").write_text("import PySide6.QtCharts\n")
    with pytest.raises(Failure, match="QtCharts"):
        qt.prune(site_packages)


def test_the_standard_library_loses_only_what_developers_use():
    kept = [Path("Lib/encodings/cp932.py"), Path("Lib/unittest/mock.py"), Path("DLLs/_ssl.pyd")]
    dropped = map(Path, ("Lib/tkinter/ttk.py", "DLLs/_testcapi.pyd", "include/Python.h"))
    assert interpreter.standard_library(dict.fromkeys([*kept, *dropped]), "Lib", "DLLs") == kept
