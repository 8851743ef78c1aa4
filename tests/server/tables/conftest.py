from tests.server.databases import database_url  # noqa: F401
