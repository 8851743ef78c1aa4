"""Keep the sets that people share and play."""

from alembic import op
from sqlalchemy import Column, ForeignKey, Text

revision = "5"
down_revision = "4"


def upgrade() -> None:
    op.create_table(
        "sets",
        Column("id", Text, primary_key=True),
        Column("content_digest", Text, ForeignKey("contents.digest"), nullable=False),
        Column("file", Text, nullable=False),
    )
