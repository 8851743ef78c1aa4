import json
from contextlib import closing

import pytest
from sqlalchemy import func, select

from citow.content import builtin
from citow.server.store.database import open_database
from citow.server.store.schema import games
from citow.server.tables.archive import (
    FEWEST_BYTES_PER_BRACKET,
    FEWEST_BYTES_PER_VALUE,
    checksum,
    export_game,
    import_game,
)
from citow.server.tables.service import Tables
from tests.server.sitting import Sitting, refused
from tests.servers import SOLO

PLAY = {"kind": "play", "god": "khorne", "region": "kislev"}


@pytest.fixture(scope="module")
def scratch():
    with closing(open_database("sqlite://")) as database:
        yield Tables(database, builtin())


@pytest.fixture(scope="module")
def exported(scratch):
    return export_game(scratch.store.packed(Sitting(scratch).finish().table))


def test_an_imported_game_shows_the_same_history_views_and_result(tables):
    sitting = Sitting(tables, SOLO)
    sitting.play("summon")
    sitting.undo("khorne")
    original = sitting.finish().reader()
    file = export_game(tables.store.packed(original.table))
    copy = tables.reader(tables.store.add(import_game(file.encode())))

    assert tables.history(copy) == tables.history(original)
    assert tables.view(copy, 4).to_dict() == tables.view(original, 4).to_dict()
    assert (copy.table.result, copy.table.imported) == (original.table.result, True)
    assert export_game(tables.store.packed(copy.table)) == file


@pytest.mark.parametrize("limit", ["size", "entries"])
def test_a_game_too_long_to_import_is_exported_with_the_moves_that_stand(
    scratch, monkeypatch, limit
):
    sitting = Sitting(scratch)
    for _ in range(20):
        sitting.play("summon")
        sitting.undo("khorne")
        scratch.seats.reissue(sitting.reader("host"), "nurgle")
    original = sitting.finish().reader()
    game = scratch.store.packed(original.table)
    kilobytes = len(export_game(game)) // 1024
    if limit == "size":
        file = export_game(game, kilobytes)
    else:
        monkeypatch.setattr("citow.server.tables.archive.MOST_ENTRIES", len(game.rows) - 1)
        file = export_game(game)
    copy = scratch.reader(scratch.store.add(import_game(file.encode())))

    def shown(reader, entries):
        return [(e.move, e.events, scratch.view(reader, e.version).to_dict()) for e in entries]

    start, *history = scratch.history(original)
    assert len(file) <= kilobytes * 1024
    assert shown(copy, scratch.history(copy)) == shown(original, [start, *history[60:]])


def test_the_seats_of_an_imported_game_are_not_free(scratch, exported):
    table = scratch.reader(scratch.store.add(import_game(exported.encode()))).table
    assert [seat.is_open for seat in table.seats.values()] == [False] * 3


def test_a_running_game_is_not_exported(scratch):
    with refused("not-over"):
        export_game(scratch.store.packed(Sitting(scratch).table))


def test_an_export_holds_nothing_that_opens_a_seat(scratch):
    table = Sitting(scratch).finish().table
    file = export_game(scratch.store.packed(table))
    hashes = [table.host_hash, table.invitation_hash, table.seats["khorne"].token_hash]
    assert [each for each in hashes if each in file] == []


def test_an_export_is_well_within_the_density_that_an_import_allows(exported):
    assert len(exported) / sum(map(exported.count, ",[{")) > 1.3 * FEWEST_BYTES_PER_VALUE
    assert len(exported) / sum(map(exported.count, "[{")) > 1.3 * FEWEST_BYTES_PER_BRACKET


def test_a_reformatted_file_is_still_good(scratch, exported):
    reformatted = json.dumps(json.loads(exported), indent=2, sort_keys=True, ensure_ascii=False)
    file = reformatted.replace("\n", "\r\n").encode("utf-8-sig")
    assert scratch.reader(scratch.store.add(import_game(file))).table.result


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        (b"", "import-not-json"),
        (b'{"format": 1, "seats": {', "import-not-json"),
        (b"\xff\xfe\x00", "import-not-json"),
        (b'{"content": ' + b"[" * 100_000, "import-not-json"),
        (b"[]", "bad-import"),
        (b'{"format": 2}', "import-newer"),
        (b'{"a":' * 300_000, "import-too-many"),
        (b"[" + b"0," * 1_100_000, "import-too-many"),
        (b'{"entries": [' + b"0," * 5000 + b"0]}", "import-too-long"),
        (b'{"entries": [[' + b"0," * 20_000 + b"0]]}", "import-too-many"),
        (b'{"entries": [], "content": [' + b"0," * 20_000 + b"0]}", "import-too-many"),
    ],
    ids=lambda given: given if isinstance(given, str) else repr(given[:15]),
)
def test_a_file_that_is_no_export_is_refused_with_its_cause(scratch, text, reason):
    with refused(reason):
        scratch.store.add(import_game(text))


@pytest.mark.parametrize(
    ("path", "value", "reason"),
    [
        ("seats.khorne.name", "x" * 41, "bad-import"),
        ("seats.khorne.name", "a\x00b", "bad-import"),
        ("seats.khorne.token_hash", "0" * 64, "bad-import"),
        ("seats.khorne.seconds", float("inf"), "bad-import"),
        ("seats.khorne.bot", "genius", "bad-import"),
        ("entries", [], "bad-import"),
        ("entries.1.events", [{"kind": "pass", "god": "khorne", "figure": "x"}], "bad-import"),
        ("entries.1.move", "<script>", "bad-import"),
        ("entries.1.events", [{"kind": "pass", "amount": 10**30}], "bad-import"),
        ("entries.1.events", [{"kind": "play", "cards": ["no-such-card"]}], "import-entry"),
        ("entries.1.events", [{"kind": "pass", "god": "slaanesh"}], "import-gods"),
        ("entries.1.events", [{"kind": "dial", "god": "khorne", "amount": 99}], "import-entry"),
        ("entries.1.events", [PLAY | {"cards": ["grey-seer"]}], "import-entry"),
        ("entries.1.events", [{"kind": "old-world", "god": "khorne"}], "import-entry"),
        ("entries.1.god", None, "import-gods"),
        ("entries.0.undone", True, "import-order"),
        ("entries.1.kind", "start", "import-order"),
        ("entries.1.state.stack", [{"step": "os.system"}], "import-entry"),
        ("entries.1.state.gods.khorne.hand", ["no-such-card"], "import-entry"),
        ("entries.1.state.gods.khorne.vp", -1, "import-entry"),
        ("entries.1.state.format", 99, "import-entry"),
        ("content.gods.khorne.power", "all", "import-content"),
        ("content.cards", {}, "import-content"),
    ],
)
def test_a_forged_file_is_refused_and_nothing_is_stored(scratch, exported, path, value, reason):
    place = file = json.loads(exported)
    *parents, last = (int(key) if key.isdigit() else key for key in path.split("."))
    for key in parents:
        place = place[key]
    place[last] = value
    file["checksum"] = checksum(file)

    with scratch.store.database.read() as connection:
        stored = connection.scalar(select(func.count()).select_from(games))
    with refused(reason):
        scratch.store.add(import_game(json.dumps(file).encode()))
    with scratch.store.database.read() as connection:
        assert connection.scalar(select(func.count()).select_from(games)) == stored


@pytest.mark.parametrize(("lost", "reason"), [(3, "import-altered"), (-1, "import-unfinished")])
def test_a_file_that_lost_an_entry_is_refused(scratch, exported, lost, reason):
    file = json.loads(exported)
    del file["entries"][lost]
    with refused(reason):
        scratch.store.add(import_game(json.dumps(file).encode()))


def test_a_move_from_a_state_that_cannot_be_played_on_is_shown_as_it_was_stored(scratch, exported):
    file = json.loads(exported)
    before = file["entries"][0]["state"]
    before["stack"].insert(-1, {"step": "bury"})  # outside a battle
    for god in ("nurgle", "tzeentch"):
        before["gods"][god]["power"] = 0
    file["checksum"] = checksum(file)
    reader = scratch.reader(scratch.store.add(import_game(json.dumps(file).encode())))
    entry = scratch.history(reader)[1]
    assert entry.move == "pass"
    assert scratch.view_during(reader, entry, 0).to_dict() == scratch.view(reader, 2).to_dict()
