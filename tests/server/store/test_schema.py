"""Deleting a game and erasing a player follow the foreign keys, so no table may go without."""

import pytest

from citow.server.store.schema import metadata

# Their rows are deleted by name, in store/removal.py.
BY_NAME = {"entries.game_id", "chat.game_id", "subscriptions.game_id", "seatings.player_id"}
COLUMNS = [column for table in metadata.tables.values() for column in table.c]


@pytest.mark.parametrize(("ending", "target"), [("game_id", "games"), ("player_id", "players")])
def test_what_names_a_game_or_a_player_says_what_becomes_of_it(ending, target):
    naming = [
        column
        for column in COLUMNS
        if column.name.endswith(ending) or column.references(metadata.tables[target].c.id)
    ]
    assert naming
    for column in naming:
        rules = {key.ondelete for key in column.foreign_keys}
        assert str(column) in BY_NAME or rules & {"CASCADE", "SET NULL"}, column


def test_every_hash_of_a_players_is_kept_out_of_their_data():
    players = metadata.tables["players"].c.id
    theirs = {column.table for column in COLUMNS if column.references(players)}
    hashes = [column for table in theirs for column in table.c if column.name.endswith("_hash")]
    assert hashes
    assert all(column.info.get("secret") for column in hashes)
