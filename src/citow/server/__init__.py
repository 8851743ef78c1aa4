"""The game server: tables, their storage, background jobs, the HTTP API and the pages."""
