import io
import json

import pytest

from bot.cli import main


def test_monsters_come_from_standard_input_with_their_counts(monkeypatch, capsys):
    text = b"3 bandits HD 1, 2d4 hydras HD 5-12"
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(text)))
    assert main(["inspect", "monsters", "-"]) == 0
    out, err = capsys.readouterr()
    shown = [(monster["name"], monster["hd"], monster["count"]) for monster in json.loads(out)]
    assert shown == [("bandits", 1, 3), ("hydras", None, None)]
    assert "the GM must choose" in err


def test_characters_show_what_an_import_would_fill_in(tmp_path, capsys):
    path = tmp_path / "party.csv"
    path.write_text("Name;Class;HP\nZoë;Fighter;5/8\n", "utf-16")
    assert main(["inspect", "characters", str(path)]) == 0
    assert json.loads(capsys.readouterr().out) == [
        {
            "name": "Zoë",
            "class": "Fighter",
            "level": 1,
            "hp": 5,
            "max_hp": 8,
            "best_save": 12,
            "worst_save": 16,
            "armored": True,
        }
    ]


@pytest.mark.parametrize(
    ("content", "words"), [(None, "can't open"), ("Name,HD\nOrc,lots", "Line 2")]
)
def test_bad_input_is_one_line_and_exit_2(tmp_path, capsys, content, words):
    path = tmp_path / "monsters.csv"
    if content:
        path.write_text(content)
    assert main(["inspect", "monsters", str(path)]) == 2
    out, err = capsys.readouterr()
    assert (out, err.count("\n")) == ("", 1)
    assert words in err
