"""`parlor check`. The totals are two fifths of the work, so a second process takes them."""

import json
import subprocess
import sys
from argparse import Namespace

from parlor.counter import upkeep
from parlor.counter.core import Counter
from parlor.counter.importing import finish_imports
from parlor.text import set_language, t
from ui.cli.long_jobs import open_for_a_long_job
from ui.cli.terminal import printable, show_progress

# Fewer are checked in less time than a process takes to start.
_DAYS_WORTH_A_PROCESS = 7


def check_books(_args: Namespace) -> int:
    with open_for_a_long_job() as counter:
        finish_imports(counter, show_progress)
        if upkeep.count_days(counter) < _DAYS_WORTH_A_PROCESS:
            found = upkeep.check(counter, show_progress)
        else:
            found = _check_in_two_processes(counter)
    for problem in found:
        print(printable(problem))
    print(t("check.found", n=len(found)) if found else t("check.clean"))
    return 1 if found else 0


def _check_in_two_processes(counter: Counter) -> list[str]:
    # Not by multiprocessing, which would run again the script that called `main`.
    flags = ("-I", "-B") if sys.flags.isolated else ("-P",)
    command = [sys.executable, *flags, "-m", __name__]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as other:
        try:
            found = upkeep.check(counter, show_progress, with_totals=False)
            said, _ = other.communicate()
        finally:
            other.kill()
    return [*found, *json.loads(said)]


if __name__ == "__main__":
    with open_for_a_long_job() as books:
        set_language(books.station.language)
        print(json.dumps(upkeep.check_only_totals(books)))
