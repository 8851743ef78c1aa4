"""The manual's generated tables, paths and links match the repository."""

import re
from pathlib import Path

import pytest

from tools.write_docs import DOCS, up_to_date

ROOT = DOCS.parent
PAGES = [ROOT / "README.md", *sorted(DOCS.glob("*.md"))]
FOLDERS = ("src", "tests", "tools", "benchmarks", "examples", "docs", ".ci")
PATHS = [
    f"/{path.relative_to(ROOT).as_posix()}"
    for path in (*ROOT.iterdir(), *(one for name in FOLDERS for one in (ROOT / name).rglob("*")))
]
SOURCE_SUFFIXES = {".py", ".toml", ".js", ".css", ".html", ".svg"}
READERS_OWN_FILES = {
    *("all.toml", "mine.toml", "old.toml", "new.toml", "raid.toml", "typo.toml", "network.toml"),
    *("my_module.py", "report.html"),
}

every_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


def missing_paths(text):
    """A page may leave out the start of a path, as in `phases/end.py`."""
    code = " ".join(re.findall(r"`+([^`]+)`+", text))
    named = {f"{name.replace('.', '/')}.py" for name in re.findall(r"-m (benchmarks\.\w+)", code)}
    for word in re.findall(r"(?<![\w./:~*}>-])[\w.][\w./-]*(?![\w*{<./-])", code):
        in_folder = "/" in word and word.split("/")[0] in FOLDERS
        if in_folder or word.endswith("/") or Path(word).suffix in SOURCE_SUFFIXES:
            named.add(word.rstrip("/"))
    return {
        name
        for name in named - READERS_OWN_FILES
        if not any(path.endswith(f"/{name}") for path in PATHS)
    }


def anchors(page):
    headings = re.findall(r"^#+ (.+)", page.read_text("utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


@every_page
def test_generated_tables_are_current(page):
    text = page.read_text("utf-8")
    assert text == up_to_date(text), "run `make docs`"


def test_a_stale_table_is_noticed():
    stale = "<!-- generated: options -->\n| `sevens` |\n<!-- end -->"
    assert "`sevens`" not in up_to_date(stale)
    assert "`exploding_sixes`" in up_to_date(stale)


@every_page
def test_every_path_that_a_page_names_exists(page):
    assert missing_paths(page.read_text("utf-8")) == set()


def test_a_missing_path_is_noticed():
    text = (
        "`phases/end.py`, `phases/gone.py`, `lost/`, `ls tests/gone`, `python -m benchmarks.gone`"
    )
    assert missing_paths(text) == {"phases/gone.py", "lost", "tests/gone", "benchmarks/gone.py"}


@every_page
def test_every_link_leads_somewhere(page):
    for file, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        target = page.parent / file if file else page
        assert target.exists()
        assert not anchor or anchor in anchors(target)
