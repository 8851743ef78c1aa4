"""Alembic migrations, which run whenever a database is opened."""
