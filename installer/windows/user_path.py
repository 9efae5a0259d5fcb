"""Add a folder to the user's PATH, or take it out: `user_path.py add|remove FOLDER`.

The installer runs this because NSIS's strings end at 1,024 characters, and a PATH may not.
"""

import sys


def without(path: str, folder: str) -> str:
    unwanted = folder.rstrip("\\").lower()
    return ";".join(entry for entry in path.split(";") if entry.rstrip("\\").lower() != unwanted)


def including(path: str, folder: str) -> str:
    others = without(path, folder)
    return f"{others};{folder}" if others else folder


if sys.platform == "win32" and __name__ == "__main__":
    import winreg

    edit = {"add": including, "remove": without}[sys.argv[1]]
    with winreg.CreateKey(winreg.HKEY_CURRENT_USER, "Environment") as key:
        try:
            old, kind = winreg.QueryValueEx(key, "Path")
        except FileNotFoundError:
            old, kind = "", winreg.REG_EXPAND_SZ
        winreg.SetValueEx(key, "Path", 0, kind, edit(old, sys.argv[2]))
