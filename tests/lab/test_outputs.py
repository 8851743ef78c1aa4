import json
import re
from pathlib import Path

import pytest

from tests.lab.commands import SEATS, refusal, rows, simulate

MIGHTY_NURGLE = "[gods.khorne]\npower = 2\n[gods.nurgle]\npower = 12\n"


def test_the_rows_add_up_to_the_summary():
    found = json.loads(simulate("--games=5", "--seed=2", "--csv=games.csv", "--json").stdout)
    games = rows("games.csv")
    assert [row["game"] for row in games] == list("12345")
    assert {god: sum(int(row[f"{god}_won"]) for row in games) for god in SEATS} == found["wins"]
    for kind in ("cards", "upgrades"):
        for name, card in found[kind].items():
            used = [row[f"{card['god']}_{kind}"].split().count(name) for row in games]
            assert sum(used) == card["uses"]


def test_content_compared_with_itself_differs_in_no_game():
    Path("same.toml").write_text("")
    found = json.loads(simulate("--games=3", "--compare=same.toml", "--json").stdout)
    assert found["differences"]["alike"] == 3
    assert {one["difference"] for one in found["differences"]["wins"].values()} == {0}


@pytest.mark.parametrize(
    ("change", "is_in_play"),
    [
        ("gods.slaanesh.power = 9", False),
        ("cards.soporific-musk.cost = 0", False),
        ("gods.nurgle.power = 9", True),
        ("cards.influenza.cost = 0", True),
        ("regions.kislev.value = 5", True),
    ],
)
def test_a_comparison_says_when_the_change_is_not_in_play(change, is_in_play):
    Path("b.toml").write_text(change)
    done = simulate("--games=1", "--compare=b.toml")
    assert done.exit_code == 0
    assert ("nothing that is in play" not in done.stderr) == is_in_play


def test_only_a_terminal_gets_a_progress_bar(monkeypatch):
    assert simulate("--games=2").stderr == ""
    monkeypatch.setenv("TTY_COMPATIBLE", "1")
    monkeypatch.setenv("TERM", "xterm")
    assert "2/2" in simulate("--games=2").stderr


def test_each_side_of_a_comparison_is_the_run_that_it_would_be_alone():
    Path("b.toml").write_text(MIGHTY_NURGLE)
    flags = ("--games=5", "--seed=1", "--json")
    found = json.loads(simulate(*flags, "--compare=b.toml", "--csv=games.csv").stdout)
    assert found.pop("differences")["mean_vp"]["khorne"]["difference"] < 0
    assert found.pop("compared") == json.loads(simulate(*flags, "--content=b.toml").stdout)
    assert found == json.loads(simulate(*flags).stdout)
    assert [row["content"] for row in rows("games.csv")] == ["built-in", "b.toml"] * 5


def test_several_contents_are_each_compared_with_the_first():
    Path("b.toml").write_text(MIGHTY_NURGLE)
    Path("c.toml").write_text("gods.tzeentch.power = 12")
    flags = ("--games=5", "--seed=1", "--compare=c.toml")
    alone = json.loads(simulate(*flags, "--json").stdout)
    found = json.loads(simulate("--compare=b.toml", *flags, "--json").stdout)
    assert found["compared"]["content"] == "b.toml"
    assert found["also_compared"] == [{key: alone[key] for key in ("compared", "differences")}]
    printed = simulate("--compare=b.toml", *flags, "--report=games.html").stdout
    for shown in (" ".join(printed.split()), Path("games.html").read_text("utf-8")):
        for words in ("C − A", "±10 wins in 100", "The random bot", "reconstructions"):
            assert words in shown


def test_users_text_stays_text_in_the_csv_the_report_and_the_terminal():
    name = "=1+1;[bold]<b>.toml"
    Path(name).write_text('[cards.blood-frenzy]\ntitle = { en = "<script>é</script>" }', "utf-8")
    result = simulate("--games=1", f"--compare={name}", "--csv=games.csv", "--report=games.html")
    page = Path("games.html").read_text("utf-8")
    assert name in result.stdout
    assert f'"\'{name}"' in Path("games.csv").read_text()
    assert "&lt;script&gt;é" in page and "<script" not in page and "<b>.toml" not in page


def test_the_report_shows_the_figures_and_fetches_nothing():
    found = json.loads(simulate("--games=6", "--seed=1", "--report=games.html", "--json").stdout)
    page = Path("games.html").read_text("utf-8")
    for low, high in found["win_intervals"].values():
        assert f"{low:.1%} to {high:.1%}" in page
    assert "<svg" in page and "Blood Frenzy" in page and "Stopped early" not in page
    assert not re.search(r"src=|href=|url\(|@import", page)


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ("--csv=nowhere/games.csv", "Cannot write nowhere/games.csv"),
        ("--report=.", "Cannot write ."),
        ("--csv=kept.toml --report=./kept.toml", "named twice"),
        ("--csv=kept.toml --compare=kept.toml", "named twice"),
        ("--csv=kept.toml --report=new.html --compare=missing.toml", "missing.toml"),
        ("--csv=kept.toml --seat=slaanesh=missing:Bot", "no module 'missing'"),
        ("--jobs=2 --scheduler=tcp://127.0.0.1:1", "not both"),
    ],
)
def test_a_refused_command_touches_no_file(flags, cause, folder):
    Path("kept.toml").write_text("# mine")
    assert cause in refusal(simulate(*flags.split()))
    assert {file.name: file.read_text() for file in folder.iterdir()} == {"kept.toml": "# mine"}
