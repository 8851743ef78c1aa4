import json
import shutil
from pathlib import Path

import pytest

from citow import Game
from tests.lab.commands import EXAMPLES, SEATS, refusal, rows, simulate


def bot(body):
    return f"class Bot:\n    def choose(self, view, moves):\n        {body}\n"


def test_the_example_turns_nurgles_dial_further_than_chance_does():
    def steps(bot):
        simulate("--games=4", "--seed=1", "--csv=games.csv", nurgle=bot)
        return sum(int(row["nurgle_dial"]) for row in rows("games.csv"))

    shutil.copy(EXAMPLES / "my_bot.py", ".")
    assert steps("my_bot:Plaguebringer") > 2 * steps("random")


def test_a_bot_gets_its_own_plain_view_and_may_print_and_spoil_it():
    body = "print(json.dumps([view, moves])); view.clear(); return moves.pop()"
    Path("mine.py").write_text("import json\n" + bot(body))
    result = simulate("--games=1", "--json", nurgle="mine:Bot")
    asked = [json.loads(line) for line in result.stderr.splitlines()]
    assert json.loads(result.stdout)["games"] == 1 and asked
    keys = Game.new(SEATS).view("nurgle").keys()
    for view, moves in asked:
        assert (view.keys(), view["god"], view["moves"]) == (keys, "nurgle", moves)


@pytest.mark.parametrize(
    ("source", "name", "cause"),
    [
        ("", "yours.deep:Bot", "There is no module 'yours.deep'"),
        ("", "mine.py:Bot", "Leave out the .py."),
        ("", "mine", "name your own as my_module:MyBot"),
        ("", "mine:Bot", "There is no class 'Bot' in"),
        ("class Bot: pass", "mine:Bot", "needs a method choose(self, view, moves)"),
        ("\nimport absent", "mine:Bot", "No module named 'absent' (mine.py, line 2)"),
        ("class Bot", "mine:Bot", "Importing mine failed: SyntaxError"),
        (bot("pass") + "    def __init__(self, x): pass", "mine:Bot", "mine:Bot() failed: TypeE"),
        (bot("1 / 0"), "mine:Bot", "ZeroDivisionError: division by zero (mine.py, line 3)"),
        (bot("raise SystemExit"), "mine:Bot", "playing nurgle in round 1, crashed: SystemExit"),
        (bot("return 'fly'"), "mine:Bot", "returned 'fly', which is not one of its"),
        (bot("pass"), "mine:Bot", "returned None"),
    ],
)
def test_a_faulty_bot_gets_one_line_naming_the_cause(source, name, cause):
    Path("mine.py").write_text(source)
    assert cause in refusal(simulate("--games=1", nurgle=name))


def test_a_crash_keeps_the_games_before_it():
    Path("mine.py").write_text(
        "lives = [1, 2]\n" + bot("return moves[-1]") + "    def __init__(self): lives.pop()"
    )
    result = simulate("--seed=4", "--csv=a.csv", "--report=a.html", "--json", nurgle="mine:Bot")
    assert result.exit_code == 2 and "Game 3 of seed 4" in result.stderr
    assert json.loads(result.stdout)["games"] == len(rows("a.csv")) == 2
    assert "Stopped early" in Path("a.html").read_text("utf-8")


def test_the_server_imports_no_bot(client, folder, monkeypatch):
    Path("mine.py").write_text("open('imported', 'w').close()\n" + bot("return moves[0]"))
    monkeypatch.syspath_prepend(folder)
    answer = client.post("/api/games", json={"seats": SEATS | {"slaanesh": "human"}})
    assert answer.status_code == 201
    seats = SEATS | {"slaanesh": "human", "nurgle": "mine:Bot"}
    assert client.post("/api/games", json={"seats": seats}).status_code == 422
    assert not Path("imported").exists()
