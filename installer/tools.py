"""Running the programs that do the building."""

import shutil
import subprocess
from pathlib import Path


class Failure(Exception):
    """A build or a proof cannot go on. The message says why."""


def require(*programs: str) -> None:
    if missing := [program for program in programs if not shutil.which(program)]:
        raise Failure(f"Not on PATH: {', '.join(missing)}. See docs/installer.md.")


def run(*command: str | Path, cwd: Path | None = None, env: dict[str, str] | None = None) -> str:
    done = subprocess.run(
        command, cwd=cwd, env=env, capture_output=True, encoding="utf-8", errors="replace"
    )
    if done.returncode:
        raise Failure(f"{command[0]} ended with {done.returncode}:\n{done.stdout}{done.stderr}")
    return done.stdout


def announce(step: str) -> None:
    print(step, flush=True)
