import pytest


@pytest.fixture(params=["sqlite", "postgres"])
def database_url(request):
    """Every test here runs on both kinds of database."""
    return request.getfixturevalue(f"{request.param}_url")
