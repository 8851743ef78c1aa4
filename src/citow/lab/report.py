"""Findings as one HTML file that needs nothing else."""

from importlib.metadata import version
from pathlib import Path
from typing import Any, Final

from jinja2 import Environment, PackageLoader, StrictUndefined

from citow.content_files.changes import changes
from citow.lab.differences import Difference, differences
from citow.lab.files import create, writing
from citow.lab.plan import UNPAIRED
from citow.lab.study import Study
from citow.text import Speaker

_LABELS: Final = {
    "dial": "A dial",
    "vp": "50 VP",
    "ruin": "Five ruins",
    "old-world": "Nobody wins",
    "rounds": "Rounds",
}


def write_report(path: Path, study: Study, asked_for: int) -> None:
    page = report(study, asked_for)
    with writing(path), create(path) as file:
        file.write(page)


def report(study: Study, asked_for: int) -> str:
    """Of at least one game."""
    findings, plans = study.to_dict(), study.plans
    speakers = [Speaker("en", plan.rules()) for plan in plans]
    compared = "compared" in findings
    summaries = [findings, findings["compared"]] if compared else [findings]
    pages = Environment(
        loader=PackageLoader("citow.lab"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    pages.filters["percent"] = lambda share, digits=1: f"{share:.{digits}%}"
    pages.filters["count"] = "{:,}".format
    pages.globals["widest"] = _widest
    pages.globals["labels"] = _LABELS | {god: speakers[0].name(god) for god in findings["seats"]}
    values: dict[str, Any] = {
        "findings": findings,
        "sides": list(zip(summaries, speakers, strict=True)),
        "differences": differences(findings) if compared else None,
        "changes": changes(plans[0].content, plans[1].content) if compared else None,
        "unpaired": UNPAIRED if plans[0].is_timed else None,
        "asked_for": asked_for,
        "version": version("citow"),
    }
    return pages.get_template("report.html").render(values)


def _widest(lines: list[Difference]) -> float:
    """How far from zero a plot of these must reach."""
    ends = [abs(end) for line in lines for end in (line.difference, *(line.interval or ()))]
    return max(ends) * 1.1 or 1.0
