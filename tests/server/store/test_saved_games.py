"""Databases and exports that earlier versions wrote. See record_saved_games.py."""

import gzip
import json
import re
import shutil
from contextlib import closing
from dataclasses import replace

import pytest

from citow import Game
from citow.analysis.hints import hints_for
from citow.content import Content, builtin
from citow.content.ids import GODS
from citow.server.store.database import open_database
from citow.server.tables.archive import export_game, import_game
from citow.server.tables.service import Tables
from citow.text.phrasebook import catalogue
from tests.browser.games import humans, play_on
from tests.engine.whole_games import decisions
from tests.games import restore
from tests.server.record_real_tables import recorded_tables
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


def test_every_old_game_at_a_real_table_opens_as_it_was_and_plays_to_its_end():
    for one in recorded_tables():
        game = Game.from_json(one["game"])
        assert game.view(game.gods[0]).items() >= one["view"].items()
        list(decisions(game, seed=0))
        assert game.result


def test_there_is_a_saved_game_at_each_kind_of_decision():
    kinds = {re.split(r"[.+]", key)[1] for key in catalogue("en") if key.startswith("prompt.")}
    lines = [line for file in SAVED.glob("*.jsonl") for line in file.read_text().splitlines()]
    kinds -= {one["view"]["prompt"]["kind"] for one in recorded_tables()}
    assert kinds - {json.loads(line)["decision"] for line in lines} == {"picks-left"}


@recorded("*.export.json.gz")
def test_an_old_export_can_be_imported(file, tables):
    reader = tables.reader(tables.store.add(import_game(gzip.decompress(file.read_bytes()))))
    assert tables.history(reader)[-1].kind == "rematch"
    assert reader.table.seats["nurgle"].name == "Árvíztűrő"


@pytest.fixture
def imported(tables):
    """A game whose moves are stored without their changes, and a move up to its first kill."""
    table = humans(tables, Game.new(GODS, seed=2))
    play_on(tables, table)
    text = export_game(tables.store.packed(tables.reader(table.id).table))
    reader = tables.reader(tables.store.add(import_game(text.encode())))
    return reader, next(
        replace(entry, events=entry.events[:count])
        for entry in tables.history(reader)
        for count, event in enumerate(entry.events[:-1], 1)
        if event.kind == "kill" and not the_slain(tables.view(reader, entry.version))
    )


def the_slain(view):
    return [one.words for there in view.state.figures for one in there if one.slain]


def test_an_old_move_is_shown_event_by_event(tables, imported):
    reader, entry = imported
    assert entry.events[-1].figure in the_slain(tables.view_during(reader, entry))


def test_an_old_move_that_todays_rules_play_otherwise_is_shown_as_it_was_stored(
    tables, imported, monkeypatch
):
    reader, entry = imported
    monkeypatch.setattr("citow.server.tables.history.record", lambda *_: ([], [{"round": 99}] * 99))
    stored = tables.view(reader, entry.version).to_dict()
    assert tables.view_during(reader, entry).to_dict() == stored


def test_a_game_whose_cards_have_all_been_renamed_since_opens_and_shows_whole(tables, client):
    """It keeps its own content, so nothing may look one of its ids up in today's."""
    old = builtin().model_dump(exclude_none=True)
    for cards in (old["cards"], old["old_world"], *old["upgrades"].values()):
        for name in list(cards):
            card = cards[f"old-{name}"] = cards.pop(name)
            if "replaces" in card:
                card["replaces"] = f"old-{card['replaces']}"
    content = Content.model_validate(old)
    game = Game.new(GODS, seed=2, content=content, cards="morrslieb", old_world="mixed")
    assert Game.from_json(game.to_json()).view("khorne") == game.view("khorne")
    table = humans(tables, game)
    view = tables.view(reader := tables.reader(table.id, table.tokens[game.to_move]))
    assert hints_for(view, iterations=5)
    play_on(tables, table)

    restarted = Tables(tables.store.database, builtin())
    reader = restarted.reader(table.id)
    assert restarted.store.add(
        import_game(export_game(restarted.store.packed(reader.table)).encode())
    )
    parts = f"/parts/games/{table.id}/{reader.table.version}"
    paths = [f"/games/{table.id}/{page}" for page in ("replay", "review")]
    paths += [f"/rules{page}?game={table.id}" for page in ("", "/cards", "/gods", "/aid")]
    paths += [
        f"/parts/games/{table.id}/update",
        f"{parts}/replay?animate=true",
        f"{parts}/gods/khorne",
    ]
    paths += [f"{parts}/cards/{card}" for card in view.state.rules.cards]
    assert [path for path in paths if client.get(path).status_code != 200] == []
