from pathlib import Path

import pytest

from installer.tools import Failure
from installer.windows.nsis import file_macros
from installer.windows.user_path import including, without
from installer.windows.version import four_numbers


def lines_for(command, *names):
    lines = file_macros([Path(name) for name in names]).splitlines()
    return [line.removeprefix(f"{command} ") for line in lines if line.startswith(f"{command} ")]


def test_the_uninstaller_names_each_file_and_removes_inner_folders_first():
    names = ("Parlor.exe", "runtime/Lib/os.py", "runtime/$5.txt")
    assert lines_for("Delete", *names) == [
        r'"$INSTDIR\Parlor.exe"',
        r'"$INSTDIR\runtime\Lib\os.py"',
        r'"$INSTDIR\runtime\$$5.txt"',
    ]
    assert lines_for("RMDir", *names) == [r'"$INSTDIR\runtime\Lib"', r'"$INSTDIR\runtime"']


def test_each_folder_is_entered_once():
    assert lines_for("SetOutPath", "a/1", "a/b/2", "a/c", "z") == [
        '"$INSTDIR"',
        r'"$INSTDIR\a"',
        r'"$INSTDIR\a\b"',
    ]


@pytest.mark.parametrize("names", [("Lib/a.py", "lib/b.py"), ("Parlor.exe", "parlor.exe")])
def test_names_that_differ_only_in_case_stop_the_build(names):
    with pytest.raises(Failure):
        lines_for("File", *names)


@pytest.mark.parametrize("path", ["", r"C:\a", r"%USERPROFILE%\道具;C:\b;", r"C:\Parlor\bin2"])
def test_path_gains_parlor_once_and_is_given_back_unchanged(path):
    folder = r"C:\Parlor\bin"
    added = including(including(path, folder), folder)
    assert added.split(";").count(folder) == 1
    assert without(added, folder) == path


def test_path_is_matched_as_windows_would():
    assert without("C:\\a;c:\\PARLOR\\bin\\;C:\\b", r"C:\Parlor\bin") == r"C:\a;C:\b"


@pytest.mark.parametrize(
    ("version", "numbers"),
    [("0.1.0", "0.1.0.0"), ("1.2rc1", "1.2.0.0"), ("2.0.1.dev3", "2.0.1.0")],
)
def test_any_version_fits_a_programs_properties(version, numbers):
    assert four_numbers(version) == numbers
