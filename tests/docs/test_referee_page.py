from typer.testing import CliRunner

from citow.analysis.odds import QUICK, THOROUGH
from citow.cli import app
from citow.server.pages.referee.result import PAGE_EFFORT
from tests.docs.test_reference_pages import blocks, rows


def test_the_example_odds_are_what_the_command_prints(tmp_path):
    (tmp_path / "raid.toml").write_text(blocks("referee.md", "toml")[0], encoding="utf-8")
    printed = CliRunner().invoke(app, ["odds", str(tmp_path / "raid.toml")]).stdout
    assert printed == blocks("referee.md", "console")[0].partition("\n")[2]


def test_the_stated_efforts_are_the_real_ones():
    efforts = [[f"{one.branches:,}", f"{one.samples:,}"] for one in (THOROUGH, PAGE_EFFORT, QUICK)]
    assert [row[1:3] for row in rows("referee.md", "Method")] == efforts
