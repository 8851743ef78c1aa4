import json
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[2]


def benchmark(name, *arguments, kept):
    command = [sys.executable, "-m", f"benchmarks.{name}", *arguments, "--games", "5"]
    done = subprocess.run([*command, "--keep", kept], cwd=ROOT, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout


def test_strength_resumes_from_the_games_that_it_has_kept(tmp_path):
    arguments = ["random", "--others", "random", "--gods", "nurgle"]
    benchmark("strength", *arguments, kept=tmp_path)
    games = sorted(tmp_path.iterdir())
    assert len(games) == 5
    for number, game in enumerate(games):
        game.write_text(json.dumps({"nurgle": [number < 4, 0.0]}))
    assert "| nurgle | random | 5 | 80% (38% to 96%) |" in benchmark(
        "strength", *arguments, kept=tmp_path
    )


def test_a_bot_is_level_with_itself_in_a_duel(tmp_path):
    assert "leads by +0.0 points" in benchmark("duel", "random", "random", kept=tmp_path)
