import pytest

from installer import notices
from installer.tools import Failure


@pytest.fixture
def wheel(tmp_path, monkeypatch):
    monkeypatch.setattr(notices, "_COMMON_LICENCES", tmp_path)
    (tmp_path / "reports/fonts").mkdir(parents=True)
    for name in ("LGPL-3", "GPL-3", "reports/fonts/LICENSE"):
        (tmp_path / name).write_text(f"Text of {name}")
    folder = tmp_path / "dice-1.0.dist-info"
    (folder / "licenses").mkdir(parents=True)
    (folder / "METADATA").write_text("Name: dice\nVersion: 1.0\nLicense-Expression: MIT\n")
    return folder


def test_each_licence_is_given_in_full(wheel):
    (wheel / "licenses/terms.txt").write_bytes("© Dice makers".encode("cp1252"))
    text = notices.text(wheel.parent, [])
    for part in ("dice 1.0\nMIT", "© Dice makers", "Text of LGPL-3", "Text of reports/fonts"):
        assert part in text


def test_a_package_with_no_licence_text_stops_the_build(wheel):
    with pytest.raises(Failure, match="dice"):
        notices.text(wheel.parent, [])
