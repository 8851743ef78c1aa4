"""Keep players, their devices and their games, and let a table have a name."""

from alembic import op
from sqlalchemy import JSON, Column, Double, ForeignKey, Integer, Text

revision = "7"
down_revision = "6"


def upgrade() -> None:
    op.add_column("games", Column("name", Text, nullable=False, server_default=""))
    op.add_column("games", Column("host_player", Text))
    op.create_table(
        "players",
        Column("id", Text, primary_key=True),
        Column("name", Text, nullable=False),
        Column("created_at", Double, nullable=False),
    )
    op.create_table(
        "devices",
        Column("id", Text, primary_key=True),
        Column(
            "player_id",
            Text,
            ForeignKey("players.id", ondelete="CASCADE"),
            nullable=False,
            index=True,
        ),
        Column("key_hash", Text, nullable=False, index=True, unique=True),
        Column("label", Text, nullable=False),
        Column("added_at", Double, nullable=False),
        Column("seen_at", Double, nullable=False),
        Column("subscription", JSON),
    )
    op.create_table(
        "device_links",
        Column("device_id", Text, ForeignKey("devices.id", ondelete="CASCADE"), primary_key=True),
        Column("code_hash", Text, nullable=False, index=True, unique=True),
        Column("expires_at", Double, nullable=False),
    )
    op.create_table("revoked_tokens", Column("token_hash", Text, primary_key=True))
    op.create_table(
        "seatings",
        Column("game_id", Text, ForeignKey("games.id", ondelete="CASCADE"), primary_key=True),
        Column("role", Text, primary_key=True),
        Column("version", Integer, primary_key=True),
        Column("player_id", Text, ForeignKey("players.id"), nullable=False, index=True),
        Column("taken_at", Double, nullable=False),
        Column("opened_at", Double, nullable=False),
        Column("left_at", Double),
    )
