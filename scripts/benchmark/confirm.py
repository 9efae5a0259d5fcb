"""From pressing 確定 until the entry is on disk and the window is redrawn."""

from collections.abc import Iterator, Sequence
from contextlib import ExitStack, closing
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QWidget
from sqlmodel import Field, Session, SQLModel, create_engine

from scripts.benchmark.figures import Figure, milliseconds, p95
from scripts.benchmark.samples import Sample
from scripts.benchmark.staff import Staff

_TURNS, _PRESSES_IN_A_TURN = 12, 25


def measure(samples: Sequence[Sample]) -> Iterator[Figure]:
    with ExitStack() as stack:
        counters = [stack.enter_context(closing(Staff(s.in_full_swing()))) for s in samples]
        bare = _BareInsert(samples[0].scratch / "bare.sqlite3")
        turns = samples[0].how_many(_TURNS)
        for entry, confirm, most in (
            ("a hand", Staff.confirm_a_hand, 1.4),
            ("final scores", Staff.confirm_final_scores, 1.8),
        ):
            ours: dict[Staff, list[float]] = {staff: [] for staff in counters}
            baseline = []
            for staff in counters * turns:
                staff.come_to_the_front()
                for _ in range(_PRESSES_IN_A_TURN):
                    ours[staff].append(confirm(staff))
                    baseline.append(milliseconds(partial(bare, staff.window)))
            times = list(map(p95, ours.values()))
            yield Figure(f"確定 on {entry}, p95", "ms", times, p95(baseline), most)


class _BareInsert:
    """One row, as durably as Parlor writes its own, and one repaint."""

    def __init__(self, path: Path) -> None:
        class Bare(SQLModel, table=True):
            id: int | None = Field(default=None, primary_key=True)
            text: str

        self._model = Bare
        self._engine = create_engine(f"sqlite:///{path}")
        table = SQLModel.metadata.tables["bare"]
        with self._engine.connect() as connection:
            connection.exec_driver_sql("PRAGMA journal_mode=WAL")
            connection.exec_driver_sql("PRAGMA synchronous=FULL")
        table.create(self._engine)
        # Parlor's own schema must not gain it.
        SQLModel.metadata.remove(table)

    def __call__(self, window: QWidget) -> None:
        with Session(self._engine) as session:
            session.add(self._model(text="a row"))
            session.commit()
        window.repaint()
