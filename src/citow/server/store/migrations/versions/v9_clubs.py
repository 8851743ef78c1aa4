"""Keep clubs, with their members, seasons, open tables and records of games."""

from typing import Any

from alembic import op
from sqlalchemy import JSON, Boolean, Column, Date, Double, ForeignKey, Integer, Text, false

revision = "9"
down_revision = "8"


def _of_club() -> list[Column[Any]]:
    return [
        Column("id", Text, primary_key=True),
        Column("club_id", Text, ForeignKey("clubs.id", ondelete="CASCADE"), nullable=False),
    ]


def upgrade() -> None:
    op.add_column("games", Column("club", Text))
    op.add_column("games", Column("season", Text))
    op.create_table(
        "clubs",
        Column("id", Text, primary_key=True),
        Column("name", Text, nullable=False),
        Column("invitation_hash", Text),
        Column("set_id", Text, ForeignKey("sets.id")),
        Column("options", JSON, nullable=False),
        Column("webhook", JSON(none_as_null=True)),
    )
    op.create_table(
        "members",
        *_of_club(),
        Column("player_id", Text, ForeignKey("players.id", ondelete="SET NULL"), index=True),
        Column("joined_at", Double, nullable=False),
        Column("is_organiser", Boolean, nullable=False),
        Column("is_away", Boolean, nullable=False),
        Column("has_left", Boolean, nullable=False),
    )
    op.create_index("ix_members_club", "members", ["club_id", "player_id"], unique=True)
    op.create_table(
        "seasons",
        *_of_club(),
        Column("name", Text, nullable=False),
        Column("first_day", Date, nullable=False),
        Column("last_day", Date, nullable=False),
        Column("largest_table", Integer, nullable=False),
        Column("clock", JSON(none_as_null=True)),
        Column("rounds", Integer, nullable=False),
    )
    op.create_index("ix_seasons_club", "seasons", ["club_id"])
    op.create_table(
        "open_tables",
        *_of_club(),
        Column("name", Text, nullable=False),
        Column("chairs", Integer, nullable=False),
        Column("by_lot", Boolean, nullable=False),
        Column("bot", Text, nullable=False),
        Column("clock", JSON(none_as_null=True)),
        Column("counts", Boolean, nullable=False),
        Column("opened_at", Double, nullable=False),
        Column("takers", JSON, nullable=False),
    )
    op.create_index("ix_open_tables_club", "open_tables", ["club_id"])
    op.create_table(
        "club_games",
        *_of_club(),
        Column("game_id", Text, ForeignKey("games.id", ondelete="SET NULL"), index=True),
        Column("season_id", Text, ForeignKey("seasons.id", ondelete="SET NULL"), index=True),
        Column("round", Integer),
        Column("name", Text, nullable=False),
        Column("lineup", JSON, nullable=False),
        Column("at_table", Boolean, nullable=False),
        Column("ended_at", Double),
        Column("scores", JSON(none_as_null=True)),
        Column("is_excluded", Boolean, nullable=False, server_default=false()),
        Column("host_player_id", Text, ForeignKey("players.id", ondelete="SET NULL"), index=True),
    )
    op.create_index("ix_club_games_club", "club_games", ["club_id", "ended_at"])
