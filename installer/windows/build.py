"""The Windows installer, built on Linux."""

from pathlib import Path

from installer import conda, interpreter, notices, qt, wheels
from installer.conda import Package
from installer.libraries import is_library, needed_by
from installer.notices import Notice
from installer.project import BUILD, DIST, PYTHON_VERSION, VERSION
from installer.tools import announce, require
from installer.trees import copy, emptied
from installer.windows import launchers, nsis

PAYLOAD = BUILD / "windows"
INSTALLER = DIST / f"Parlor-{VERSION}-windows-x64.exe"

_HERE = Path(__file__).parent
_PYTHON = f"python{PYTHON_VERSION.replace('.', '')}"
_DEBIAN_DOCS = Path("/usr/share/doc")
_TOOLS_THAT_LEAVE_CODE = (
    Notice("NSIS", ["https://nsis.sourceforge.io"], [_DEBIAN_DOCS / "nsis-common/copyright"]),
    Notice(
        "MinGW-w64", ["https://www.mingw-w64.org"], [_DEBIAN_DOCS / "mingw-w64-common/copyright"]
    ),
)


def build() -> Path:
    require("micromamba", "objdump", "makensis", launchers.COMPILER)
    runtime = emptied(PAYLOAD) / "runtime"
    site_packages = runtime / "Lib/site-packages"

    announce("Installing the packages")
    wheels.install(site_packages, "x86_64-pc-windows-msvc")
    qt.prune(site_packages)

    announce("Adding Python")
    shipped = _add_python(runtime)
    wheels.compile_bytecode(runtime / "Lib")
    copy(_HERE / "user_path.py", runtime / "user_path.py")
    launchers.build(PAYLOAD, f"{_PYTHON}.dll")
    (PAYLOAD / notices.FILE_NAME).write_text(
        notices.text(site_packages, shipped, *_TOOLS_THAT_LEAVE_CODE),
        encoding="utf-8-sig",
        newline="\r\n",
    )

    announce("Compressing")
    nsis.pack(PAYLOAD, VERSION, INSTALLER)
    return INSTALLER


def _add_python(runtime: Path) -> set[Package]:
    contents = conda.contents(conda.environment("win-64", f"python={PYTHON_VERSION}"))
    files = [
        *map(Path, ("python.exe", "pythonw.exe", "python3.dll", f"{_PYTHON}.dll")),
        *interpreter.standard_library(contents, "Lib", "DLLs"),
    ]
    for file in files:
        copy(contents[file].folder / file, runtime / file)

    offered = interpreter.shared_libraries(contents, "Library/bin")
    # Wheels count too, since many expect Visual C++'s libraries to be there.
    libraries = needed_by(filter(is_library, runtime.rglob("*")), among=offered)
    for library in libraries:
        copy(library, runtime / library.name)

    # With this file, Python ignores the registry and any other Python on the PC.
    search_path = ("DLLs", "Lib", r"Lib\site-packages", "import site")
    (runtime / f"{_PYTHON}._pth").write_text("\n".join(search_path), encoding="ascii")
    return {contents[file] for file in files} | {offered[library] for library in libraries}
