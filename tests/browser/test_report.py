"""The lab's HTML report."""

from tests.browser.visitor import PHONE
from tests.lab.commands import simulate


def test_a_phone_shows_every_figure_without_scrolling_sideways(visit, tmp_path):
    mine, report = tmp_path / "mine.toml", tmp_path / "report.html"
    mine.write_text("[gods.khorne]\npower = 5")
    simulate("--games=10", "--seed=1", f"--compare={mine}", f"--report={report}")
    page = visit(report.as_uri(), device=PHONE).page
    page.locator("summary").first.click()
    overflows = page.locator("section:visible").evaluate_all(
        "all => all.map(one => one.scrollWidth - one.clientWidth)"
    )
    assert len(overflows) > 5
    assert set(overflows) == {0}
