import os

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")

import pytest
from hypothesis import HealthCheck, settings

from parlor.counter.check import check
from parlor.counter.desk import Counter
from parlor.text import set_language
from tests.house import Clock, Parlor

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def data_folder(tmp_path, monkeypatch):
    folder = tmp_path / "雀荘 data"
    monkeypatch.setenv("PARLOR_DATA", str(folder))
    set_language("ja")
    return folder


@pytest.fixture
def clock():
    return Clock()


@pytest.fixture
def counter(data_folder, clock):
    with Counter(data_folder, clock) as opened:
        yield opened


@pytest.fixture
def parlor(counter, clock):
    """An open house. Whatever a test does to it, the books must still agree afterwards."""
    house = Parlor(counter, clock)
    yield house
    if house.is_honest:
        assert check(counter) == []


@pytest.fixture
def run(capsys):
    from ui.cli import main

    def run(*arguments):
        code = main([str(argument) for argument in arguments])
        output = capsys.readouterr()
        return code, output.out + output.err

    return run
