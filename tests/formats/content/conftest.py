import pytest


@pytest.fixture
def written(tmp_path):
    """Writes a content file, whose lines may be separated by semicolons."""

    def write(text):
        path = tmp_path / "mine.toml"
        path.write_text(text.replace(";", "\n"), encoding="utf-8")
        return path

    return write
