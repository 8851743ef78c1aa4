"""Clubs: their members, tables, seasons and standings. docs/clubs.md describes them."""
