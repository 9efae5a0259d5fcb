"""Keeping the data safe: checks, backups, restoring, exporting and the server."""

from parlor.counter.upkeep.backups import (
    Backup,
    back_up,
    back_up_and_copy,
    backup_due,
    choose_second_folder,
    copied_at,
    kept_backups,
    look_for_damage,
    save_backup,
    second_copy_due,
    second_copy_is_stale,
)
from parlor.counter.upkeep.checking import check, check_only_totals, count_days
from parlor.counter.upkeep.nightly import (
    check_closed_days,
    findings_on,
    settle_findings,
    unchecked_days,
    unsettled_findings,
)
from parlor.counter.upkeep.restore import Restoration, restorable
from parlor.counter.upkeep.sharing import (
    move_to_server,
    resume_own_books,
    switch_server,
    use_server,
)
from parlor.counter.upkeep.transfer import Exported, check_books, export_games
from parlor.store.faults import Damaged
from parlor.store.server import parts_of, url_from
