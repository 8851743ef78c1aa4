"""The database as it is today. Any change here needs a script in migrations/versions.

Deleting a game, and taking or erasing a player's data, follow the foreign keys. A column with
`info=SECRET` is left out of a player's data. A game that a column with `info=KEEPS` refers to is
deleted only on purpose.
"""

from sqlalchemy import (
    JSON,
    Boolean,
    Column,
    Date,
    Double,
    ForeignKey,
    Index,
    Integer,
    LargeBinary,
    MetaData,
    Table,
    Text,
    false,
)

metadata = MetaData()

SECRET = {"secret": True}
KEEPS = {"keeps": True}


def referring_to(target: Table) -> list[Column[str]]:
    """Every column that is a foreign key to its id."""
    return [
        one for table in metadata.sorted_tables for one in table.c if one.references(target.c.id)
    ]


contents = Table(
    "contents",
    metadata,
    Column("digest", Text, primary_key=True),
    Column("json", Text, nullable=False),
)

# Sets that were shared. `file` is the content file, which held these changes when it was stored.
sets = Table(
    "sets",
    metadata,
    Column("id", Text, primary_key=True),
    Column("content_digest", Text, ForeignKey("contents.digest"), nullable=False),
    Column("file", Text, nullable=False),
)

# The seats are part of the row, so one read sees them at one version and one guard covers them.
games = Table(
    "games",
    metadata,
    Column("id", Text, primary_key=True),
    Column("version", Integer, nullable=False),
    Column("content_digest", Text, ForeignKey("contents.digest"), nullable=False),
    Column("options", JSON, nullable=False),
    Column("seats", JSON, nullable=False),
    Column("created_at", Double, nullable=False),
    Column("updated_at", Double, nullable=False),
    Column("host_hash", Text),
    Column("invitation_hash", Text),
    Column("to_move", Text),
    Column("round", Integer, nullable=False),
    Column("phase", Text, nullable=False),
    Column("result", JSON(none_as_null=True)),
    Column("practice", Boolean, nullable=False),
    Column("imported", Boolean, nullable=False),
    Column("rematch", Text),
    Column("hints", Boolean, nullable=False, server_default=false()),
    Column("guided", Boolean, nullable=False, server_default=false()),
    Column("at_table", Boolean, nullable=False, server_default=false()),
    Column("name", Text, nullable=False, server_default=""),
    Column("host_player", Text),
    Column("clock", JSON(none_as_null=True)),
    Column("seconds_left", Double, nullable=False, server_default="0"),
    Column("paused", Boolean, nullable=False, server_default=false()),
    # With no foreign keys, so that a game stays private when its club is gone.
    Column("club", Text),
    Column("season", Text),
    # The rest are for the jobs to find their work by.
    Column("awaits_bot", Boolean, nullable=False, index=True),
    Column("deadline", Double, index=True),
    Column("warn_at", Double, index=True),
    Column("warned_at", Double, nullable=False, server_default="0"),
)

entries = Table(
    "entries",
    metadata,
    Column("game_id", Text, ForeignKey("games.id"), primary_key=True),
    Column("version", Integer, primary_key=True),
    Column("kind", Text, nullable=False),
    Column("round", Integer, nullable=False),
    Column("phase", Text, nullable=False),
    Column("to_move", Text),
    Column("at", Double, nullable=False),
    Column("god", Text),
    Column("move", Text),
    Column("bot", Text),
    Column("name", Text),
    Column("undone", Boolean, nullable=False),
    Column("deadline", Double),
    Column("timed_out", Boolean, nullable=False, server_default=false()),
    # The dice are among the events.
    Column("events", JSON, nullable=False),
    # The engine's snapshot, which carries its own format version, as zlib-compressed JSON.
    Column("state", LargeBinary, nullable=False),
    # For a move, what each of its public events changed in that snapshot, packed in the same way.
    Column("changes", LargeBinary),
)

chat = Table(
    "chat",
    metadata,
    Column("game_id", Text, ForeignKey("games.id"), primary_key=True),
    Column("number", Integer, primary_key=True),
    Column("god", Text, nullable=False),
    Column("name", Text, nullable=False),
    Column("text", Text, nullable=False),
    Column("at", Double, nullable=False),
)

subscriptions = Table(
    "subscriptions",
    metadata,
    Column("game_id", Text, ForeignKey("games.id"), primary_key=True),
    Column("god", Text, primary_key=True),
    Column("endpoint", Text, nullable=False),
    Column("p256dh", Text, nullable=False),
    Column("auth", Text, nullable=False),
    Column("language", Text, nullable=False),
)

players = Table(
    "players",
    metadata,
    Column("id", Text, primary_key=True),
    Column("name", Text, nullable=False),
    Column("created_at", Double, nullable=False),
)

devices = Table(
    "devices",
    metadata,
    Column("id", Text, primary_key=True),
    Column(
        "player_id", Text, ForeignKey("players.id", ondelete="CASCADE"), nullable=False, index=True
    ),
    Column("key_hash", Text, nullable=False, index=True, unique=True, info=SECRET),
    Column("label", Text, nullable=False),
    Column("added_at", Double, nullable=False),
    Column("seen_at", Double, nullable=False),
    # Where its alerts go.
    Column("subscription", JSON(none_as_null=True), info=SECRET),
)

# The link that adds a device. It is its maker's, and ends with it.
device_links = Table(
    "device_links",
    metadata,
    Column("device_id", Text, ForeignKey("devices.id", ondelete="CASCADE"), primary_key=True),
    Column("code_hash", Text, nullable=False, index=True, unique=True, info=SECRET),
    Column("expires_at", Double, nullable=False),
)

# Seats' and hosts' tokens that a lost device may hold. They are refused in every game.
revoked_tokens = Table("revoked_tokens", metadata, Column("token_hash", Text, primary_key=True))

# Who has held which role, as the store copies it from the games. A row stays when its player
# leaves, since the history keeps their name. A player who still has one cannot be deleted.
seatings = Table(
    "seatings",
    metadata,
    Column("game_id", Text, ForeignKey("games.id", ondelete="CASCADE"), primary_key=True),
    Column("role", Text, primary_key=True),
    Column("version", Integer, primary_key=True),
    Column("player_id", Text, ForeignKey("players.id"), nullable=False, index=True),
    Column("taken_at", Double, nullable=False),
    Column("opened_at", Double, nullable=False),
    Column("left_at", Double),
)

# One row: when a server was last known to run, and when it meant to say so again.
heartbeat = Table(
    "heartbeat",
    metadata,
    Column("id", Integer, primary_key=True, autoincrement=False),
    Column("at", Double, nullable=False),
    Column("next_at", Double, nullable=False),
)

holidays = Table(
    "holidays",
    metadata,
    Column("player_id", Text, ForeignKey("players.id", ondelete="CASCADE"), primary_key=True),
    Column("starts", Double, primary_key=True),
    Column("ends", Double, nullable=False),
)

# `holder` is the hash of the seat's token, and `checked` a version that they do not answer.
orders = Table(
    "orders",
    metadata,
    Column("game_id", Text, ForeignKey("games.id", ondelete="CASCADE"), primary_key=True),
    Column("god", Text, primary_key=True),
    Column("holder", Text),
    Column("revision", Integer, nullable=False),
    Column("checked", Integer, nullable=False),
    Column("json", Text, nullable=False),
)

clubs = Table(
    "clubs",
    metadata,
    Column("id", Text, primary_key=True),
    Column("name", Text, nullable=False),
    Column("invitation_hash", Text, info=SECRET),
    Column("set_id", Text, ForeignKey("sets.id")),
    Column("options", JSON, nullable=False),
    Column("webhook", JSON(none_as_null=True), info=SECRET),
)

members = Table(
    "members",
    metadata,
    Column("id", Text, primary_key=True),
    Column("club_id", Text, ForeignKey("clubs.id", ondelete="CASCADE"), nullable=False),
    Column("player_id", Text, ForeignKey("players.id", ondelete="SET NULL"), index=True),
    Column("joined_at", Double, nullable=False),
    Column("is_organiser", Boolean, nullable=False),
    Column("is_away", Boolean, nullable=False),
    Column("has_left", Boolean, nullable=False),
    Index("ix_members_club", "club_id", "player_id", unique=True),
)

seasons = Table(
    "seasons",
    metadata,
    Column("id", Text, primary_key=True),
    Column("club_id", Text, ForeignKey("clubs.id", ondelete="CASCADE"), nullable=False),
    Column("name", Text, nullable=False),
    Column("first_day", Date, nullable=False),
    Column("last_day", Date, nullable=False),
    Column("largest_table", Integer, nullable=False),
    Column("clock", JSON(none_as_null=True)),
    Column("rounds", Integer, nullable=False),
    Index("ix_seasons_club", "club_id"),
)

open_tables = Table(
    "open_tables",
    metadata,
    Column("id", Text, primary_key=True),
    Column("club_id", Text, ForeignKey("clubs.id", ondelete="CASCADE"), nullable=False),
    Column("name", Text, nullable=False),
    Column("chairs", Integer, nullable=False),
    Column("by_lot", Boolean, nullable=False),
    Column("bot", Text, nullable=False),
    Column("clock", JSON(none_as_null=True)),
    Column("counts", Boolean, nullable=False),
    Column("opened_at", Double, nullable=False),
    Column("takers", JSON, nullable=False),
    Index("ix_open_tables_club", "club_id"),
)

# A club's own record of each game, which outlasts it. `lineup` and `scores` hold members' ids.
club_games = Table(
    "club_games",
    metadata,
    Column("id", Text, primary_key=True),
    Column("club_id", Text, ForeignKey("clubs.id", ondelete="CASCADE"), nullable=False),
    Column("game_id", Text, ForeignKey("games.id", ondelete="SET NULL"), index=True, info=KEEPS),
    Column("season_id", Text, ForeignKey("seasons.id", ondelete="SET NULL"), index=True),
    Column("round", Integer),
    Column("name", Text, nullable=False),
    Column("lineup", JSON, nullable=False),
    Column("at_table", Boolean, nullable=False),
    Column("ended_at", Double),
    Column("scores", JSON(none_as_null=True)),
    Column("is_excluded", Boolean, nullable=False, server_default=false()),
    # Who began a real table, and so typed its name.
    Column("host_player_id", Text, ForeignKey("players.id", ondelete="SET NULL"), index=True),
    Index("ix_club_games_club", "club_id", "ended_at"),
)

# The workshop's tests of sets. `findings` is the JSON of `citow simulate` for the games played.
trials = Table(
    "trials",
    metadata,
    Column("id", Text, primary_key=True),
    Column("set_up", JSON, nullable=False),
    Column("status", Text, nullable=False),
    Column("played", Integer, nullable=False),
    Column("seconds_left", Double),
    Column("findings", JSON(none_as_null=True)),
    Column("updated_at", Double, nullable=False, index=True),
)

settings = Table(
    "settings",
    metadata,
    Column("name", Text, primary_key=True),
    Column("value", Text, nullable=False),
)
