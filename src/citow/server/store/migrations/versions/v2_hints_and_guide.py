"""Say of each game whether it gives hints, and whether it began as the guided round."""

from alembic import op
from sqlalchemy import Boolean, Column, false

revision = "2"
down_revision = "1"


def upgrade() -> None:
    for name in ("hints", "guided"):
        op.add_column("games", Column(name, Boolean, nullable=False, server_default=false()))
