"""Add clocks, holidays and each seat's secret orders."""

from alembic import op
from sqlalchemy import JSON, Boolean, Column, Double, ForeignKey, Integer, Text, false

revision = "8"
down_revision = "7"


def upgrade() -> None:
    op.add_column("games", Column("clock", JSON(none_as_null=True)))
    op.add_column("games", Column("seconds_left", Double, nullable=False, server_default="0"))
    op.add_column("games", Column("paused", Boolean, nullable=False, server_default=false()))
    op.add_column("games", Column("deadline", Double, index=True))
    op.add_column("games", Column("warn_at", Double, index=True))
    op.add_column("games", Column("warned_at", Double, nullable=False, server_default="0"))
    op.add_column("entries", Column("deadline", Double))
    op.add_column("entries", Column("timed_out", Boolean, nullable=False, server_default=false()))
    op.create_table(
        "heartbeat",
        Column("id", Integer, primary_key=True, autoincrement=False),
        Column("at", Double, nullable=False),
        Column("next_at", Double, nullable=False),
    )
    op.create_table(
        "holidays",
        Column("player_id", Text, ForeignKey("players.id", ondelete="CASCADE"), primary_key=True),
        Column("starts", Double, primary_key=True),
        Column("ends", Double, nullable=False),
    )
    op.create_table(
        "orders",
        Column("game_id", Text, ForeignKey("games.id", ondelete="CASCADE"), primary_key=True),
        Column("god", Text, primary_key=True),
        Column("holder", Text),
        Column("revision", Integer, nullable=False),
        Column("checked", Integer, nullable=False),
        Column("json", Text, nullable=False),
    )
