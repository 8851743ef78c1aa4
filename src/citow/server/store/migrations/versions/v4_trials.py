"""Keep the workshop's tests of sets."""

from alembic import op
from sqlalchemy import JSON, Column, Double, Integer, Text

revision = "4"
down_revision = "3"


def upgrade() -> None:
    op.create_table(
        "trials",
        Column("id", Text, primary_key=True),
        Column("set_up", JSON, nullable=False),
        Column("status", Text, nullable=False),
        Column("played", Integer, nullable=False),
        Column("seconds_left", Double),
        Column("findings", JSON(none_as_null=True)),
        Column("updated_at", Double, nullable=False, index=True),
    )
