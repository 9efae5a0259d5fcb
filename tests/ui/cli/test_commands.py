import json
import subprocess
import sys
from pathlib import Path

import pytest

from parlor.counter import days, upkeep
from parlor.counter.standings import catch_up
from tests.house import FOUR, behind_the_apps_back, pdf_text

WORKED = Path(__file__).parents[2] / "data" / "worked.jsonl"
GAME = {
    "id": "g1",
    "rules": "shugi-sanma",
    "players": ["佐藤", "鈴木", "髙橋"],
    "table": "1",
    "ended_at": "2026-12-01T21:40:00+09:00",
    "entries": [{"type": "final", "scores": [20000, 60000, 25000]}],
}


@pytest.fixture
def file(tmp_path):
    def write(*games):
        path = tmp_path / "games.jsonl"
        lines = (
            game if isinstance(game, str) else json.dumps(game, ensure_ascii=False)
            for game in games
        )
        path.write_text("\r\n".join(lines), encoding="utf-8-sig")
        return path

    return write


def replay(run, path):
    return [json.loads(line) for line in run("replay", "--json", path)[1].splitlines()]


def exported(run, tmp_path):
    assert run("export", "-o", tmp_path / "out.jsonl")[0] == 0
    return replay(run, tmp_path / "out.jsonl")


def test_replay_needs_neither_a_database_nor_qt(file, data_folder):
    script = "import sys, ui.cli; ui.cli.main(); assert not {'PySide6','sqlmodel'} & {*sys.modules}"
    done = subprocess.run(
        [sys.executable, "-c", script, "replay", file(GAME)],
        capture_output=True,
        check=True,
        cwd=Path(__file__).parents[3],
    )
    assert "¥1,200" in done.stdout.decode()
    assert not data_folder.exists()


@pytest.mark.parametrize(
    ("bad", "entry", "cause"),
    [
        ("{not json", None, "2文字目"),
        ("[" * 100_000, None, "読めません"),
        ('{"rules": "a", "rules": "b", "entries": []}', None, "2回"),
        ('{"id": "\\ud800", "rules": "a", "entries": []}', None, "読めません"),
        ("x" * 2_000_000, None, "長すぎます"),
        ({**GAME, "tabel": "1"}, None, "tabel"),
        ({**GAME, "players": ["佐藤"]}, None, "3人分"),
        ({**GAME, "ended_at": "2026-12-01 21:40"}, None, "時差"),
        ({**GAME, "options": {"multiplier": True}}, None, "multiplier"),
        ({**GAME, "entries": [{"type": "draw"}] * 1001}, None, "1,000件"),
        ({**GAME, "entries": [{"type": "draw"}, {"type": "chombo", "seat": True}]}, 1, "seat"),
        ({**GAME, "entries": [{"type": "tsumo", "wins": [{"seat": 0, "han": 2}]}]}, 0, "fu"),
        (
            {**GAME, "entries": [{"type": "ron", "discarder": 1, "wins": [{"seat": 0, "han": 5}]}]},
            0,
            "from",
        ),
    ],
    ids=lambda value: str(value)[-24:],
)
def test_a_bad_record_names_its_cause_and_does_not_stop_the_rest(run, file, bad, entry, cause):
    path = file(bad, "", GAME)
    refused, accepted = replay(run, path)
    assert (refused["error"]["code"], refused["error"]["entry"]) == ("bad-record", entry)
    assert cause in refused["error"]["message"]
    assert accepted["result"]["fees"] == [0, 1200, 0]
    assert run("replay", path)[0] == 1


def test_imported_games_export_to_the_same_results(run, file, tmp_path):
    games = []
    for case in map(json.loads, WORKED.read_text().splitlines()):
        if steps := case["expect"].get("steps"):
            games.append(
                {**case, "players": FOUR[: len(steps[0]["scores"])], "ended_at": GAME["ended_at"]}
            )
    assert run("import", file(*games))[0] == 0
    assert exported(run, tmp_path) == replay(run, file(*games))
    assert "0件を取り込みました" in run("import", tmp_path / "out.jsonl")[1]
    assert run("check")[0] == 0


def test_a_game_is_stored_once_with_or_without_an_id(run, file, tmp_path):
    nameless = {**GAME, "table": "2"}
    del nameless["id"]
    for _ in range(2):
        assert run("import", file(GAME, GAME, nameless))[0] == 0
    assert len(exported(run, tmp_path)) == 2


def test_a_file_with_bad_games_lists_each_and_stores_nothing(run, file, tmp_path):
    run("import", file(GAME))
    code, said = run(
        "import",
        file({**GAME, "id": "g2"}, {**GAME, "table": "9"}, {"rules": "shugi-sanma", "entries": []}),
    )
    assert code == 1
    assert "2行目 (g1): ID「g1」" in said
    assert "3行目: 項目「players」" in said
    assert [game["id"] for game in exported(run, tmp_path)] == ["g1"]


def test_imported_games_put_nothing_in_the_till(run, file, parlor):
    run("import", file(GAME))
    assert parlor.dues() == {}
    assert [figure.value for _, figure in parlor.report().headlines] == [0, 0, 0, 0]


def test_the_counters_games_export_with_the_fees_that_were_charged(run, parlor, tmp_path):
    parlor.void(parlor.play())
    parlor.play()
    parlor.start()
    [game] = exported(run, tmp_path)
    assert game["result"]["fees"] == [500, 400, 400, 400]
    assert run("import", tmp_path / "out.jsonl")[1].startswith("0件")


def test_a_slip_is_written_by_the_games_id(run, file, tmp_path):
    run("import", file(GAME))
    assert run("slip", "g1", "-o", tmp_path / "slip.pdf")[0] == 0
    assert "+35.0" in pdf_text((tmp_path / "slip.pdf").read_bytes())
    assert run("slip", "g2", "-o", tmp_path / "slip.pdf") == (1, "ID「g2」のゲームはありません。\n")


def test_a_missing_file_or_folder_gets_a_message(run, tmp_path):
    assert "読めません" in run("import", tmp_path / "none.jsonl")[1]
    assert "書き込めません" in run("export", "-o", tmp_path / "none" / "out.jsonl")[1]


def test_an_empty_folder_checks_clean_and_takes_a_sample_only_once(run, tmp_path):
    assert run("check")[0] == 0
    assert run("sample", "--days", 2, "--until", "2026-12-01")[0] == 0
    assert run("check")[0] == 0
    assert 90 < len(exported(run, tmp_path)) < 150
    for period, when in (("daily", "2026-11-30"), ("monthly", "2026-12")):
        for ending in ("pdf", "xlsx", "csv"):
            assert run("report", period, when, "-o", tmp_path / f"report.{ending}")[0] == 0
    assert run("report", "daily", "2026-11-01", "-o", tmp_path / "report.pdf")[0] == 1
    assert "すでにデータがあります" in run("sample", "--days", 1)[1]


@pytest.mark.engines("sqlite", "postgres")
def test_a_check_in_two_processes_finds_what_one_does(parlor, run):
    for _ in range(7):
        parlor.play()
        parlor.close()
        parlor.clock.advance(days=1)
        days.open_day(parlor.counter, 0)
    assert run("check") == (0, "食い違いはありません。\n")
    parlor.is_honest = False
    catch_up(parlor.counter)
    behind_the_apps_back(parlor.counter, "UPDATE charge SET yen = 1 WHERE id = 1")
    behind_the_apps_back(parlor.counter, "DELETE FROM resulttotal WHERE month = 0")
    code, said = run("check")
    found = upkeep.check(parlor.counter)
    assert "通算か月間の集計" in said
    assert upkeep.check_only_totals(parlor.counter) not in ([], found)
    assert (code, sorted(said.splitlines()[:-1])) == (1, sorted(found))
