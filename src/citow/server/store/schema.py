"""The database as it is today. Any change here needs a script in migrations/versions."""

from sqlalchemy import (
    JSON,
    Boolean,
    Column,
    Double,
    ForeignKey,
    Integer,
    LargeBinary,
    MetaData,
    Table,
    Text,
    false,
)

metadata = MetaData()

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
    Column("awaits_bot", Boolean, nullable=False, index=True),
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
