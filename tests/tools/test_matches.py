import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import citow
from benchmarks import matches, strength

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

    def report():
        arguments = ["random", "--others", "random", "--gods", "nurgle"]
        return benchmark(
            "strength", *arguments, kept=tmp_path / "kept", PYTHONPATH=str(package.parent)
        )

    real = report()
    games = sorted(tmp_path.glob("kept/*/*"))
    assert len(games) == 5
    for number, game in enumerate(games):
        game.write_text(json.dumps({"nurgle": [number < 4, 0.0]}))
    made_up = "| nurgle | random | 5 | 80% (38 to 96) |"
    assert made_up in report()
    with (package / "engine/chance.py").open("a") as source:
        source.write("# changed\n")
    assert made_up not in real
    assert report() == real


@pytest.mark.parametrize(
    "file", ["content/a/b.toml", "bots/a.npz", "compiled.so", "scripts/a.py", "tools/cards.py"]
)
def test_content_weights_scripts_and_the_build_count_as_code(tmp_path, monkeypatch, file):
    (tmp_path / "tools").mkdir()
    (tmp_path / "tools/cards.py").touch()
    monkeypatch.setattr(matches.random_cards, "__file__", str(tmp_path / "tools/cards.py"))
    monkeypatch.setattr(matches, "__file__", str(tmp_path / "scripts/matches.py"))
    monkeypatch.setattr(citow, "__file__", str(tmp_path / "__init__.py"))
    (tmp_path / file).parent.mkdir(parents=True, exist_ok=True)
    digests = set()
    for text in ("one", "two", "one"):
        (tmp_path / file).write_text(text)
        digests.add(matches._code_digest())
    assert len(digests) == 2


def test_a_game_is_played_again_with_other_gods_budgets_seeds_or_cards(tmp_path, monkeypatch):
    played = []
    monkeypatch.setattr(matches, "_play", lambda *game: played.append(game) or {})
    games = [("khorne", "hard:10", 1, False), ("nurgle", "hard:10", 1, False)]
    games += [("khorne", "hard:20", 1, False), ("khorne", "hard:10", 2, False)]
    for god, bot, seed, unseen in 2 * [*games, ("khorne", "hard:10", 1, True)]:
        matches.play({god: matches.entrant(bot)}, seed, unseen, tmp_path)
    assert len(played) == 5


def test_a_level_that_wins_its_share_among_three_is_rated_level_with_them():
    assert strength.rating(100, 400).startswith("+0 (")
    assert strength.rating(1000, 1300).startswith("+400 (")
