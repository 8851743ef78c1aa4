import json
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest
from typer.testing import CliRunner

import citow
from citow.cli import app

EXAMPLES = Path(__file__).parents[2] / "examples"
BATTLE, CORRECTIONS = EXAMPLES / "battle-for-kislev.toml", EXAMPLES / "corrections.toml"


def run(*arguments):
    return CliRunner().invoke(app, [str(one) for one in arguments])


def test_the_version_is_shown_without_loading_the_server_or_the_lab():
    command = [sys.executable, "-X", "importtime", "-m", "citow", "--version"]
    done = subprocess.run(command, capture_output=True, text=True, check=True)
    assert done.stdout.startswith("citow ")
    loaded = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert "typer" in loaded
    assert loaded.isdisjoint({"fastapi", "sqlalchemy", "uvicorn", "loky", "distributed"})


def test_a_position_gives_the_same_json_from_either_kind_of_file(tmp_path):
    position = tomllib.loads(BATTLE.read_text(encoding="utf-8"))
    (tmp_path / "battle.json").write_text(json.dumps(position))
    for file in (BATTLE, tmp_path / "battle.json"):
        assert json.loads(run("resolve", file, "--json").stdout) == citow.resolve(position)


def test_the_report_shows_the_board_and_owns_up_to_reconstructed_cards(tmp_path):
    (guess := tmp_path / "guess.toml").write_text("upgrades.base.bloodletters.grade = 'C'")
    report = run("resolve", BATTLE, "--content", guess).stdout
    assert "Kislev: ruined; " in report
    assert "Bloodletters (grade C)" in report


def test_a_corrected_card_is_no_longer_called_reconstructed(tmp_path):
    (tmp_path / "mine.toml").write_text('upgrades.base.bloodletters.grade = "A"')
    report = run("resolve", BATTLE, "--content", tmp_path / "mine.toml").stdout
    assert "Kislev: ruined; " in report
    assert "Reconstructed" not in report


def test_the_report_lists_the_answers_to_an_open_question(tmp_path):
    (tmp_path / "open.toml").write_text(BATTLE.read_text().replace("moves =", "# moves ="))
    assert "`moves`:\n  kill nurgle cultist\n" in run("resolve", tmp_path / "open.toml").stdout


def test_an_export_is_a_content_file_that_changes_nothing(tmp_path):
    (tmp_path / "all.toml").write_bytes(run("content", "export").stdout_bytes)
    assert run("content", "check", tmp_path / "all.toml").stdout.endswith("changes nothing.\n")


def test_a_check_shows_each_change():
    assert (
        "[gods.horned-rat.daemon]\n  defence: 3 -> 4" in run("content", "check", CORRECTIONS).stdout
    )


@pytest.mark.parametrize(
    "arguments",
    [
        ["resolve", "--json", CORRECTIONS],
        ["resolve", EXAMPLES / "missing.toml"],
        ["resolve", EXAMPLES],
        ["resolve", BATTLE, "--content", BATTLE],
        ["content", "check", BATTLE],
    ],
)
def test_bad_input_gets_one_line_that_names_the_file_and_status_2(arguments):
    done = run(*arguments)
    assert (done.exit_code, done.stdout, done.stderr.count("\n")) == (2, "", 1)
    assert done.stderr.startswith(f"citow: {arguments[-1]}: ")


def test_odds_are_given_as_words_and_as_json_for_a_file_without_phases(tmp_path):
    file = tmp_path / "raid.toml"
    file.write_text(
        'gods = ["khorne", "nurgle", "tzeentch"]\n[Trollvidék]\nnurgle.harcos = 1\nföldműves = 1',
        encoding="utf-8",
    )
    assert "Troll Country. Exact" in run("odds", file).stdout
    assert "Peasants killed   0: 50%   1: 50%" in run("odds", file).stdout
    battle = json.loads(run("odds", file, "--json").stdout)["battles"]["troll-country"]
    assert (battle["method"], battle["margin"]) == ("exact", 0)
    assert battle["gods"]["nurgle"]["expected_hits"] == 0.6


def test_odds_for_an_impossible_position_fail_with_its_place(tmp_path):
    file = tmp_path / "raid.toml"
    file.write_text('gods = ["khorne", "nurgle", "tzeentch"]\nkislev.khorne.bloodletters = 7')
    done = run("odds", file)
    assert (done.exit_code, done.stdout) == (2, "")
    assert "kislev.khorne.warrior: That makes 7 warriors" in done.stderr
