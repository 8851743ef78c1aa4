"""Records today's storage format in tests/server/saved, for every later version to open.

    python -m tests.server.record_saved_games NAME

Run it with a new NAME when a format changes or a kind of decision is added. Never change or
delete what is there already.
"""

import gzip
import json
import sys
from contextlib import closing
from pathlib import Path

from citow.content import builtin
from citow.game import state_of
from citow.server.store.database import open_database
from citow.server.tables.archive import export_game
from citow.server.tables.service import Tables
from tests.engine.whole_games import TABLES, decisions, new_game
from tests.games import view_of
from tests.server.sitting import Sitting

SAVED = Path(__file__).parent / "saved"


def summary(tables, game_id, token):
    """What must read the same for ever."""
    reader = tables.reader(game_id, token)
    view = tables.view(reader).to_dict()
    return {
        "id": game_id,
        "token": token,
        "decision": view["prompt"] and view["prompt"]["kind"],
        "hand": " ".join(view["hand"]),
        "vp": {god: sheet["vp"] for god, sheet in view["gods"].items()},
        "events": sum(len(entry.events) for entry in tables.history(reader)),
        "chat": [line.text for line in tables.chat(reader)],
    }


def one_game_at_each_kind_of_decision(tables):
    seen = set()
    for seed in range(len(TABLES)):
        game = new_game(seed)
        for _ in decisions(game, seed):
            if (kind := view_of(game, None).prompt.kind) not in seen:
                seen.add(kind)
                new = tables.create(dict.fromkeys(game.gods, "human"), game=state_of(game))
                yield new.id, new.tokens[game.to_move]


def a_game_with_every_kind_of_entry(tables):
    sitting = Sitting(tables, {"khorne": "human", "nurgle": "open", "tzeentch": "normal"})
    sitting.play("summon")
    sitting.undo("khorne")
    tables.seats.claim(sitting.reader("invitation"), "nurgle", "Árvíztűrő")
    tables.seats.reissue(sitting.reader("host"), "nurgle")
    for player in ("random", "human"):
        tables.seats.hand_over(sitting.reader("host"), "nurgle", player)
    tables.say(sitting.reader("khorne"), "Vért!")
    tables.rematch(sitting.finish().reader("khorne"))
    return sitting


def record(name):
    file = SAVED / f"{name}.sqlite"
    file.touch(exist_ok=False)
    with closing(open_database(f"sqlite:///{file}")) as database:
        tables = Tables(database, builtin())
        finished = a_game_with_every_kind_of_entry(tables)
        seats = [(finished.id, finished.tokens["khorne"])]
        seats += one_game_at_each_kind_of_decision(tables)
        lines = [json.dumps(summary(tables, *seat)) + "\n" for seat in seats]
        export = export_game(tables.store.packed(finished.table))
    file.with_suffix(".jsonl").write_text("".join(lines))
    file.with_suffix(".export.json.gz").write_bytes(gzip.compress(export.encode()))


if __name__ == "__main__":
    record(sys.argv[1])
