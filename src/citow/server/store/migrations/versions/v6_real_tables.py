"""Say of each game whether it follows one on a real table."""

from alembic import op
from sqlalchemy import Boolean, Column, false

revision = "6"
down_revision = "5"


def upgrade() -> None:
    op.add_column("games", Column("at_table", Boolean, nullable=False, server_default=false()))
