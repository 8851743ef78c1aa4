import json

import pytest
from typer.testing import CliRunner

from citow.cli import app

TABLE = "--seat khorne=random --seat nurgle=random --seat horned-rat=random"


def run(arguments):
    return CliRunner().invoke(app, ["simulate", *arguments.split()])


def test_json_has_the_wins_of_the_listed_seats_and_the_endings():
    result = run(f"{TABLE} --games 3 --seed 1 --option exploding_sixes=false --json")
    report = json.loads(result.stdout)
    assert list(report["wins"]) == ["khorne", "nurgle", "horned-rat"]
    assert report["games"] == sum(report["endings"].values()) == 3
    assert report["options"]["exploding_sixes"] is False


def test_the_tables_name_cards_endings_and_the_seed():
    shown = run(f"{TABLE} --games 2 --seed 7").stdout
    assert all(words in shown for words in ("grey-seer", "old-world", "Seed: 7"))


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
    ],
)
def test_bad_input_is_refused_with_its_cause(arguments, cause):
    result = run(arguments)
    assert (result.exit_code, result.stdout) == (2, "")
    assert cause in result.stderr
