"""Work on all of the house's games at once. Each first finishes any import that was cut short."""

from pathlib import Path

from parlor.counter.check import check
from parlor.counter.desk import Counter
from parlor.counter.game_record import record_of
from parlor.counter.game_view import views_of
from parlor.counter.importing.staging import finish_imports
from parlor.counter.stored_game import load_many
from parlor.files import replacing
from parlor.progress import Progress, no_progress
from parlor.store.tables import GameIndex


def export_games(counter: Counter, path: Path, progress: Progress = no_progress) -> int:
    """Every game but the void ones and those still being played."""
    finish_imports(counter, progress)
    written = done = 0
    with counter.look() as look, replacing(path) as draft:
        total = look.books.count(GameIndex)
        with draft.open("w", encoding="utf-8", newline="\n") as file:
            for page in look.books.pages(GameIndex):
                wanted = [row.id for row in page if row.status in ("finished", "unfinished")]
                for view in views_of(look, load_many(look, wanted)):
                    file.write(record_of(view).to_json() + "\n")
                written += len(wanted)
                progress(done := done + len(page), total)
    return written


def check_books(counter: Counter, progress: Progress = no_progress) -> list[str]:
    finish_imports(counter, progress)
    return check(counter, progress)
