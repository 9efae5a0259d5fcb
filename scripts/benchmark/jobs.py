"""Long work, started from the window while staff go on pressing 確定."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, suppress
from dataclasses import dataclass, field
from time import perf_counter

from parlor.counter.importing import import_file
from parlor.counter.upkeep import check_books, export_games
from parlor.sample.fill import fill_with_sample
from scripts.benchmark.figures import Figure, megabytes, p95
from scripts.benchmark.samples import Sample, play_until_evening
from scripts.benchmark.staff import Staff, idle

_SECONDS_BETWEEN_PRESSES = 0.25


@dataclass
class Run:
    seconds: float = 0
    megabytes: float = 0
    presses: list[float] = field(default_factory=list)


def measure(samples: Sequence[Sample]) -> Iterator[Figure]:
    smaller, larger = map(_run_each, samples)
    for name in smaller:
        runs = (smaller[name], larger[name])
        daily = [run.seconds * 1000 / own.days for run, own in zip(runs, samples, strict=True)]
        yield Figure(f"{name}, for each day of data", "ms", daily)
        yield Figure(f"{name}, peak memory", "MB", [run.megabytes for run in runs])
        times = [p95(run.presses) for run in runs]
        yield Figure(f"確定 during {name}, p95", "ms", times, most_growth=None)


def _run_each(sample: Sample) -> dict[str, Run]:
    games, other_house = (sample.scratch / f"{sample.days}{end}" for end in (".jsonl", "-other"))
    with closing(Staff(sample.in_full_swing())) as staff:
        runs = {
            "export": press_meanwhile(staff, export_games, games),
            "check": press_meanwhile(staff, check_books),
        }
    fill_with_sample(other_house, 1, sample.last_day)
    with closing(Staff(play_until_evening(other_house))) as staff:
        return {**runs, "import": press_meanwhile(staff, import_file, games)}


def press_meanwhile(staff: Staff, work: Callable[..., object], *arguments: object) -> Run:
    run, results, began = Run(), list[object](), perf_counter()
    job = staff.window.background.run(work, *arguments, title="…", then=results.append)
    while job.ending is None:
        run.presses.append(staff.confirm_a_hand())
        with suppress(OSError):
            run.megabytes = max(run.megabytes, megabytes(str(job.process.pid), "VmHWM"))
        idle(_SECONDS_BETWEEN_PRESSES)
    assert results, staff.window.toast.text()
    assert work is not check_books or results == [[]], results
    run.seconds = perf_counter() - began
    return run


def press_usually(staff: Staff, times: int) -> Iterator[float]:
    for _ in range(times):
        idle(_SECONDS_BETWEEN_PRESSES)
        yield staff.confirm_a_hand()
