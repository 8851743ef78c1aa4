"""Databases and exports that earlier versions wrote. See record_saved_games.py."""

import gzip
import json
import re
import shutil
from contextlib import closing

import pytest

from citow.content import builtin
from citow.server.store.database import open_database
from citow.server.tables.archive import import_game
from citow.server.tables.service import Tables
from citow.text.phrasebook import catalogue
from tests.engine.whole_games import decisions
from tests.games import restore
from tests.server.record_saved_games import SAVED, summary


def recorded(pattern):
    files = sorted(SAVED.glob(pattern))
    assert files
    return pytest.mark.parametrize("file", files, ids=lambda file: file.name)


@recorded("*.sqlite")
def test_every_game_in_an_old_database_opens_as_it_was_and_plays_to_its_end(file, tmp_path):
    with closing(open_database(f"sqlite:///{shutil.copy(file, tmp_path)}")) as database:
        tables = Tables(database, builtin())
        for expected in map(json.loads, file.with_suffix(".jsonl").read_text().splitlines()):
            assert summary(tables, expected["id"], expected["token"]) == expected
            reader = tables.reader(expected["id"], expected["token"])
            if expected["decision"]:
                move = str(tables.view(reader).moves[0])
                reader = tables.play(reader, reader.table.version, move)
            table, store = reader.table, tables.store
            game = restore(
                store.state(table.id, table.version), store.content(table.content_digest)
            )
            list(decisions(game, seed=0))
            assert game.result


def test_there_is_a_saved_game_at_each_kind_of_decision():
    kinds = {re.split(r"[.+]", key)[1] for key in catalogue("en") if key.startswith("prompt.")}
    lines = [line for file in SAVED.glob("*.jsonl") for line in file.read_text().splitlines()]
    assert kinds - {json.loads(line)["decision"] for line in lines} == {"picks-left"}


@recorded("*.export.json.gz")
def test_an_old_export_can_be_imported(file, tables):
    reader = tables.reader(import_game(tables.store, gzip.decompress(file.read_bytes())))
    assert tables.history(reader)[-1].kind == "rematch"
    assert reader.table.seats["nurgle"].name == "Árvíztűrő"
