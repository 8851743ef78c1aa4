"""Create games, their entries and contents, chat, push subscriptions and settings."""

from alembic import op
from sqlalchemy import JSON, Boolean, Column, Double, ForeignKey, Integer, LargeBinary, Text

revision = "1"
down_revision = None


def _game_id() -> Column[str]:
    return Column("game_id", Text, ForeignKey("games.id"), primary_key=True)


def _required_texts(*names: str) -> list[Column[str]]:
    return [Column(name, Text, nullable=False) for name in names]


def _optional_texts(*names: str) -> list[Column[str]]:
    return [Column(name, Text) for name in names]


def upgrade() -> None:
    op.create_table("contents", Column("digest", Text, primary_key=True), *_required_texts("json"))
    op.create_table("settings", Column("name", Text, primary_key=True), *_required_texts("value"))
    op.create_table(
        "games",
        Column("id", Text, primary_key=True),
        Column("content_digest", Text, ForeignKey("contents.digest"), nullable=False),
        *(Column(name, Integer, nullable=False) for name in ("version", "round")),
        *(Column(name, JSON, nullable=False) for name in ("options", "seats")),
        *(Column(name, Double, nullable=False) for name in ("created_at", "updated_at")),
        *(Column(name, Boolean, nullable=False) for name in ("practice", "imported")),
        *_required_texts("phase"),
        *_optional_texts("host_hash", "invitation_hash", "to_move", "rematch"),
        Column("result", JSON),
        Column("awaits_bot", Boolean, nullable=False, index=True),
    )
    op.create_table(
        "entries",
        _game_id(),
        Column("version", Integer, primary_key=True),
        *_required_texts("kind", "phase"),
        *_optional_texts("to_move", "god", "move", "bot", "name"),
        Column("round", Integer, nullable=False),
        Column("at", Double, nullable=False),
        Column("undone", Boolean, nullable=False),
        Column("events", JSON, nullable=False),
        Column("state", LargeBinary, nullable=False),
    )
    op.create_table(
        "chat",
        _game_id(),
        Column("number", Integer, primary_key=True),
        *_required_texts("god", "name", "text"),
        Column("at", Double, nullable=False),
    )
    op.create_table(
        "subscriptions",
        _game_id(),
        Column("god", Text, primary_key=True),
        *_required_texts("endpoint", "p256dh", "auth", "language"),
    )
