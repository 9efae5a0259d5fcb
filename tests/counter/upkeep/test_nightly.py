import pytest
import sqlalchemy as sa

from parlor.counter import upkeep
from tests.house import behind_the_apps_back


def a_night(parlor):
    """One tab is carried over, to be paid the next night."""
    parlor.play()
    parlor.pay("佐藤", "鈴木")
    parlor.pay("髙橋")
    parlor.next_day()
    parlor.pay("田中")


def checked(parlor):
    upkeep.check_closed_days(parlor.counter)
    assert upkeep.unchecked_days(parlor.counter) == []
    return "\n".join(upkeep.unsettled_findings(parlor.counter))


def statements_run_on(engine):
    run = []
    if engine.name == "sqlite":
        sa.event.listen(engine, "checkout", lambda own, *_: own.set_trace_callback(run.append))
    else:
        sa.event.listen(engine, "before_cursor_execute", lambda *call: run.append(call[2]))
    return run


def test_honest_days_agree_and_the_work_does_not_grow_with_their_number(parlor):
    statements, counts = statements_run_on(parlor.counter.database.engine), []
    for _ in range(4):
        a_night(parlor)
        statements.clear()
        assert checked(parlor) == ""
        counts.append(len(statements))
    assert counts[1] == counts[3] > 0


@pytest.mark.engines("sqlite")
@pytest.mark.parametrize(
    ("edit", "words"),
    [
        ("UPDATE charge SET yen = 1 WHERE id = (SELECT max(id) FROM charge)", "ゲーム代が料金表と"),
        ("UPDATE receipt SET number = number + 9 WHERE day_id = 2", "番号が飛んで"),
        ("UPDATE drawercount SET counted = 1 WHERE day_id = 2", "照合コードが合いません"),
    ],
)
def test_an_edit_to_the_day_is_found(parlor, edit, words):
    a_night(parlor)
    checked(parlor)
    a_night(parlor)
    behind_the_apps_back(parlor.counter, edit)
    parlor.is_honest = False
    assert words in checked(parlor)
