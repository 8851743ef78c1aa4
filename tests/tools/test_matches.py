import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import citow
from benchmarks import matches

ROOT = Path(__file__).parents[2]


def benchmark(name, *arguments, kept, **environment):
    command = [sys.executable, "-m", f"benchmarks.{name}", *arguments, "--games", "5"]
    done = subprocess.run(
        [*command, "--keep", kept],
        cwd=ROOT,
        env=os.environ | environment,
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stderr
    return done.stdout


def test_strength_resumes_from_the_games_that_it_has_kept_until_the_code_changes(tmp_path):
    package = shutil.copytree(Path(citow.__file__).parent, tmp_path / "src/citow")

    def strength():
        arguments = ["random", "--others", "random", "--gods", "nurgle"]
        return benchmark(
            "strength", *arguments, kept=tmp_path / "kept", PYTHONPATH=str(package.parent)
        )

    real = strength()
    games = sorted(tmp_path.glob("kept/*/*"))
    assert len(games) == 5
    for number, game in enumerate(games):
        game.write_text(json.dumps({"nurgle": [number < 4, 0.0]}))
    made_up = "| nurgle | random | 5 | 80% (38% to 96%) |"
    assert made_up in strength()
    with (package / "engine/dice.py").open("a") as source:
        source.write("# changed\n")
    assert made_up not in real
    assert strength() == real


@pytest.mark.parametrize("file", ["content/a/b.toml", "bots/a.toml", "bots/a.py", "compiled.so"])
def test_content_weights_and_the_build_count_as_code(tmp_path, monkeypatch, file):
    monkeypatch.setattr(citow, "__file__", str(tmp_path / "__init__.py"))
    (tmp_path / file).parent.mkdir(parents=True, exist_ok=True)
    digests = set()
    for text in ("one", "two", "one"):
        (tmp_path / file).write_text(text)
        digests.add(matches._code_digest())
    assert len(digests) == 2


def test_a_game_is_played_again_with_other_gods_budgets_seeds_or_weights(tmp_path, monkeypatch):
    played = []
    monkeypatch.setattr(matches, "_play", lambda *game: played.append(game) or {})
    weights = tmp_path / "weights.toml"
    games = [("khorne", "hard:10", 1), ("nurgle", "hard:10", 1), ("khorne", "hard:20", 1)]
    games += [("khorne", "hard:10", 2), ("khorne", f"hard:10:{weights}", 1)]
    for text, total in [("one", 5), ("one", 5), ("two", 6)]:
        weights.write_text(text)
        for god, bot, seed in games:
            matches.play({god: matches.entrant(bot)}, seed, tmp_path)
        assert len(played) == total


def test_a_bot_is_level_with_itself_in_a_duel(tmp_path):
    assert "leads by +0.0 points" in benchmark("duel", "random", "random", kept=tmp_path)
