import json

import pytest
from typer.testing import CliRunner

from citow.cli import app

TABLE = "--seat khorne=random --seat nurgle=random --seat horned-rat=random"


def run(arguments):
    return CliRunner().invoke(app, ["simulate", *arguments.split()])


def test_json_has_the_wins_of_the_listed_seats_and_the_endings():
    result = run(f"{TABLE} --games 3 --seed 1 --option exploding_sixes=False --iterations 7 --json")
    report = json.loads(result.stdout)
    assert list(report["wins"]) == ["khorne", "nurgle", "horned-rat"]
    assert report["games"] == sum(report["endings"].values()) == 3
    assert report["options"]["exploding_sixes"] is False
    assert (report["think_ms"], report["iterations"]) == (None, 7)


def test_the_tables_name_cards_endings_and_the_seed():
    shown = run(f"{TABLE} --games 2 --seed 7").stdout
    assert all(words in shown for words in ("grey-seer", "nobody wins", "Seed: 7"))


def test_a_comparison_warns_of_a_bot_on_the_clock(tmp_path):
    mine, report = tmp_path / "mine.toml", tmp_path / "report.html"
    mine.write_text("[gods.khorne]\npower = 6")
    flags = f"--games 1 --seed 1 --compare {mine} --report {report} --think-ms 1"
    for bot in ("random", "hard"):
        result = run(f"{TABLE} --seat slaanesh={bot} {flags}")
        for shown in (result.stderr, report.read_text("utf-8")):
            assert ("against the clock" in shown) == (bot == "hard")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("--seat khorne", "has no '='"),
        ("--seat khorne=random", "3 to 5 gods"),
        (f"{TABLE} --seat khorne=normal", "'khorne' twice"),
        (f"{TABLE} --seat slanesh=normal", "Did you mean 'slaanesh'?"),
        (f"{TABLE} --seat slaanesh=clever", "no bot 'clever'"),
        ("--option card=base", "Did you mean 'cards'?"),
        ("--option cards=new", "morrslieb"),
        ("--games 0", "--games"),
        ("--content missing.toml", "missing.toml"),
        ("--content a.toml --content b.toml", "--content takes one file"),
        ("--compare a.toml " * 26, "--compare takes at most 25 files"),
    ],
)
def test_bad_input_is_refused_with_its_cause(arguments, cause):
    result = run(arguments)
    assert (result.exit_code, result.stdout) == (2, "")
    assert cause in result.stderr
