"""Keep with each move what each of its events changed on the table."""

from alembic import op
from sqlalchemy import Column, LargeBinary

revision = "3"
down_revision = "2"


def upgrade() -> None:
    op.add_column("entries", Column("changes", LargeBinary))
