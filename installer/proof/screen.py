"""A virtual screen, and the windows on it."""

import os
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from installer.proof.checks import expect, wait_for
from installer.tools import require, run

_WINDOW_TITLE = "^Parlor$"


@dataclass(frozen=True)
class Screen:
    display: str

    def expect_window(self, process: subprocess.Popen[bytes], picture: Path) -> None:
        wait_for("the window", lambda: process.poll() is not None or self._shows_parlor(picture))
        expect(f"the window opens ({picture.name})", process.poll() is None, process.returncode)

    def press(self, keys: str) -> None:
        self._run("xdotool", "search", "--onlyvisible", "--name", _WINDOW_TITLE, "windowfocus")
        self._run("xdotool", "key", keys)

    def _shows_parlor(self, picture: Path) -> bool:
        """The bare screen is black. The window lights up most of it, and an error box does not."""
        self._run("import", "-window", "root", picture)
        return float(run("convert", picture, "-format", "%[fx:mean]", "info:")) > 0.5

    def _run(self, *command: str | Path) -> None:
        run(*command, env=os.environ | {"DISPLAY": self.display})


@contextmanager
def virtual_screen() -> Iterator[Screen]:
    require("Xvfb", "xdotool", "import", "convert")
    command = ("Xvfb", "-displayfd", "1", "-screen", "0", "1366x768x24", "-noreset")
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as server:
        assert server.stdout
        try:
            yield Screen(f":{int(server.stdout.readline())}")
        finally:
            server.terminate()
