"""`Parlor.exe` for the window and `bin\\parlor.exe` for the command line."""

from pathlib import Path
from tempfile import TemporaryDirectory

from installer.project import VERSION
from installer.tools import run
from installer.windows.version import four_numbers

COMPILER = "x86_64-w64-mingw32-gcc"

_HERE = Path(__file__).parent


def build(payload: Path, python_dll: str) -> None:
    with TemporaryDirectory() as folder:
        resources = Path(folder) / "resources.o"
        run(
            *("x86_64-w64-mingw32-windres", "launcher.rc", resources, f"-DVERSION={VERSION}"),
            f"-DVERSION_NUMBERS={four_numbers(VERSION).replace('.', ',')}",
            cwd=_HERE,
        )
        for program, subsystem, runtime, python_exe in (
            (payload / "Parlor.exe", "windows", "runtime", "pythonw.exe"),
            (payload / "bin/parlor.exe", "console", r"..\\runtime", "python.exe"),
        ):
            program.parent.mkdir(exist_ok=True)
            run(
                *(COMPILER, "-Os", "-s", "-Wall", "-Werror", "-municode", f"-m{subsystem}"),
                *(f'-DRUNTIME=L"{runtime}"', f'-DPYTHON_DLL=L"{python_dll}"'),
                f'-DPYTHON_EXE=L"{python_exe}"',
                *(_HERE / "launcher.c", resources, "-o", program),
            )
