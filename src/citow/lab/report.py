"""A simulation's findings, as tables for the terminal and as one HTML file."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from importlib.metadata import version
from pathlib import Path
from typing import Any, Final

from jinja2 import Environment, PackageLoader, StrictUndefined
from rich import box
from rich.console import Group
from rich.table import Column, Table

from citow.formats.content.export import changes
from citow.lab.files import create, writing
from citow.lab.simulation import UNPAIRED
from citow.lab.statistics import Interval, Study
from citow.text import Speaker

_NO_WINNER: Final = "In an old-world ending, nobody wins."
_LABELS: Final = {
    "dial": "A dial",
    "vp": "50 VP",
    "ruin": "Five ruins",
    "old-world": "Nobody wins",
    "rounds": "Rounds",
}


@dataclass(frozen=True)
class Difference:
    subject: str  # a god, an ending, or "rounds"
    is_rate: bool
    first: float
    second: float
    difference: float
    interval: Interval | None

    @property
    def is_clear(self) -> bool:
        """Whether the interval leaves out zero."""
        return self.interval is not None and not self.interval[0] <= 0 <= self.interval[1]

    def cells(self) -> list[str]:
        """Both values, the difference and its interval. Rates differ by percentage points."""
        level, scale, step = (".1%", 100, "+.1f") if self.is_rate else (".2f", 1, "+.2f")
        ends = " to ".join(format(end * scale, step) for end in self.interval or ())
        both = [format(value, level) for value in (self.first, self.second)]
        return [*both, format(self.difference * scale, step), ends]


def differences(findings: Mapping[str, Any]) -> dict[str, list[Difference]]:
    """By heading. Takes `Study.to_dict` of at least one pair."""
    first, second, found = findings, findings["compared"], findings["differences"]

    def lines(key: str, is_rate: bool) -> list[Difference]:
        per = first["games"] if is_rate else 1
        return [
            Difference(name, is_rate, first[key][name] / per, second[key][name] / per, **change)
            for name, change in found[key].items()
        ]

    lengths = first["mean_rounds"], second["mean_rounds"]
    return {
        "Wins": lines("wins", is_rate=True),
        "Endings": lines("endings", is_rate=True),
        "Mean VP": lines("mean_vp", is_rate=False),
        "Mean length": [Difference("rounds", False, *lengths, **found["mean_rounds"])],
    }


def as_tables(findings: Mapping[str, Any]) -> Group:
    """Takes `Study.to_dict` of at least one game."""
    return _comparison(findings) if "compared" in findings else _summary(findings)


def _summary(summary: Mapping[str, Any]) -> Group:
    games = summary["games"]
    wins = _table(["God", "Bot"], ["Mean VP", "Wins", "Rate", "95% interval"])
    for god, count in summary["wins"].items():
        rate = _rate(count, games, summary["win_intervals"][god])
        wins.add_row(
            god, summary["seats"][god], f"{summary['mean_vp'][god]:.1f}", str(count), *rate
        )
    endings = _table(["Ending"], ["Games", "Rate", "95% interval"])
    for ending, count in summary["endings"].items():
        rate = _rate(count, games, summary["ending_intervals"][ending])
        endings.add_row(ending, str(count), *rate)
    return Group(
        _card_table("Chaos card", summary["cards"]),
        _card_table("Upgrade", summary["upgrades"]),
        endings,
        wins,
        _NO_WINNER,
        f"Games: {games}. Seed: {summary['seed']}. "
        f"Mean length: {summary['mean_rounds']} rounds, {summary['mean_decisions']} decisions.",
    )


def _comparison(findings: Mapping[str, Any]) -> Group:
    table = _table(["Measure", "Of"], ["A", "B", "B − A", "95% interval", ""])
    for heading, lines in differences(findings).items():
        for line in lines:
            label = heading if line is lines[0] else ""
            table.add_row(label, line.subject, *line.cells(), "*" if line.is_clear else "")
        table.add_section()
    return Group(
        f"A: {findings['content']}\nB: {findings['compared']['content']}",
        table,
        _NO_WINNER,
        "Rates differ by percentage points. A * marks an interval that leaves out 0.",
        f"Pairs of games: {findings['games']}, of which {findings['differences']['alike']} went "
        f"alike. Seed: {findings['seed']}.",
    )


def _card_table(heading: str, cards: Mapping[str, Any]) -> Table:
    table = _table([heading, "God"], ["Uses", "Games", "Won", "95% interval"])
    for name, card in cards.items():
        rate = _rate(card["wins"], card["games"], card["win_interval"])
        table.add_row(name, card["god"], str(card["uses"]), str(card["games"]), *rate)
    return table


def _table(names: list[str], numbers: list[str]) -> Table:
    return Table(
        *[Column(heading, overflow="fold") for heading in names],
        *[Column(heading, justify="right", no_wrap=True) for heading in numbers],
        box=box.SIMPLE_HEAD,
        collapse_padding=True,
    )


def _rate(count: int, games: int, interval: Sequence[float]) -> tuple[str, str]:
    if not games:
        return "", ""
    return f"{count / games:.1%}", f"{interval[0]:.1%} to {interval[1]:.1%}"


def write_report(path: Path, study: Study, asked_for: int) -> None:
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
    page = pages.get_template("report.html").render(values)
    with writing(path), create(path) as file:
        file.write(page)


def _widest(lines: list[Difference]) -> float:
    """How far from zero a plot of these must reach."""
    ends = [abs(end) for line in lines for end in (line.difference, *(line.interval or ()))]
    return max(ends) * 1.1 or 1.0
