"""A simulation's findings, as tables for the terminal and as one HTML file."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from importlib.metadata import version
from pathlib import Path
from string import ascii_uppercase
from typing import Any, Final

from jinja2 import PackageLoader
from rich import box
from rich.console import Group, RenderableType
from rich.table import Column, Table

from citow.analysis.findings import Data, Findings, Side, is_clear
from citow.analysis.plots import PLOTS, TEMPLATES
from citow.analysis.study import Study
from citow.formats.content.report import changes
from citow.lab.files import create, writing
from citow.lab.plan import UNPAIRED

_NO_WINNER: Final = "In an old-world ending, nobody wins."
_LABELS: Final = {
    "dial": "A dial",
    "vp": "Victory points",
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
    change: Data

    @property
    def is_clear(self) -> bool:
        return is_clear(self.change)

    def cells(self) -> list[str]:
        """Both values, the difference and its interval. Rates differ by percentage points."""
        level, scale, step = (".1%", 100, "+.1f") if self.is_rate else (".2f", 1, "+.2f")
        ends = " to ".join(format(end * scale, step) for end in self.change["interval"] or ())
        both = [format(value, level) for value in (self.first, self.second)]
        return [*both, format(self.change["difference"] * scale, step), ends]


def differences(first: Side, second: Side) -> dict[str, list[Difference]]:
    """By heading."""
    found, both = second.differences, (first.summary, second.summary)
    assert found

    def lines(key: str, is_rate: bool) -> list[Difference]:
        old, new, per = both[0][key], both[1][key], both[0]["games"] if is_rate else 1
        return [
            Difference(name, is_rate, old[name] / per, new[name] / per, change)
            for name, change in found[key].items()
        ]

    def steps(god: str) -> Difference:
        old, new = (summary["progress"][god]["all"]["dial_steps"] for summary in both)
        return Difference(god, False, old, new, found["dial_steps"][god])

    old, new = (summary["mean_rounds"] for summary in both)
    return {
        "Wins": lines("wins", is_rate=True),
        "Endings": lines("endings", is_rate=True),
        "Mean VP": lines("mean_vp", is_rate=False),
        "Dial steps": [steps(god) for god in found["dial_steps"]],
        "Mean length": [Difference("rounds", False, old, new, found["mean_rounds"])],
    }


def _findings(study: Study) -> Findings:
    return Findings(study.to_dict(), study.plans, "en")


def _lettered(findings: Findings) -> dict[str, Side]:
    return dict(zip(ascii_uppercase, findings.sides, strict=False))


def as_tables(study: Study) -> Group:
    """Of at least one game. What matters most comes last, where a terminal shows it."""
    findings = _findings(study)
    if findings.others:
        names = [f"{key}: {side.summary['content']}" for key, side in _lettered(findings).items()]
        return Group(*names, *_background(findings), *_comparisons(findings))
    summary = findings.first.summary
    return Group(
        _card_table("Chaos card", summary["cards"]),
        _card_table("Upgrade", summary["upgrades"]),
        *_background(findings),
        *_summary(findings),
    )


def _summary(findings: Findings) -> Iterator[RenderableType]:
    summary = findings.first.summary
    games = summary["games"]
    endings = _table(["Ending"], ["Games", "Rate", "95% interval"])
    for ending, count in summary["endings"].items():
        rate = _rate(count, games, summary["ending_intervals"][ending])
        endings.add_row(ending, str(count), *rate)
    yield endings
    wins = _table(["God", "Bot"], ["Mean VP", "Wins", "Rate", "95% interval"])
    for god, count in summary["wins"].items():
        rate = _rate(count, games, summary["win_intervals"][god])
        wins.add_row(
            god, summary["seats"][god], f"{summary['mean_vp'][god]:.1f}", str(count), *rate
        )
    yield wins
    yield from findings.balance(findings.first)
    yield _NO_WINNER
    yield (
        f"Games: {games}. Seed: {summary['seed']}. "
        f"Mean length: {summary['mean_rounds']} rounds, {summary['mean_decisions']} decisions."
    )


def _comparisons(findings: Findings) -> Iterator[RenderableType]:
    for letter, side in _lettered(findings).items():
        if side.differences is None:
            continue
        table = _table(["Measure", "Of"], ["A", letter, f"{letter} − A", "95% interval", ""])
        for heading, lines in differences(findings.first, side).items():
            for line in lines:
                label = heading if line is lines[0] else ""
                table.add_row(label, line.subject, *line.cells(), "*" if line.is_clear else "")
            table.add_section()
        yield table
        yield f"Pairs of games: {findings.games}, of which {side.differences['alike']} went alike."
        yield from findings.verdict(side)
        yield from findings.caveats(side)
    if len(findings.others) > 1:
        wins = _table(["Wins"], list(_lettered(findings)))
        for god in findings.gods:
            wins.add_row(god, *[_starred_rate(side, god) for side in findings.sides])
        yield wins
    yield _NO_WINNER
    yield "Rates differ by percentage points. A * marks an interval that leaves out 0."
    yield f"Seed: {findings.first.summary['seed']}."


def _starred_rate(side: Side, god: str) -> str:
    star = side.differences and is_clear(side.differences["wins"][god])
    return f"{'* ' if star else ''}{side.win_rate(god):.1%}"


def _background(findings: Findings) -> Iterator[RenderableType]:
    """What the result rests on, why the gods fare as they do, and what more games would show."""
    say, cards = findings.first.speaker.say, findings.reconstructed_cards()
    yield ""
    yield from findings.bots()
    yield " ".join([say("findings.cards", count=len(cards)), ", ".join(cards)]).strip()
    yield from findings.reconstructed_sheets()
    yield _progress_table(findings)
    yield "Mean VP by source, the dial's steps out of those that win, and its steps a round."
    needed = _table(["Difference"], ["Games needed"])
    for points, games in findings.games_needed().items():
        needed.add_row(say("findings.points", points=int(points)), games)
    yield needed
    yield say("findings.needed")


def _progress_table(findings: Findings) -> Table:
    """A single content's games are split into those won and those lost."""
    table = _table(["God", "Games"], [*findings.sources, "steps", "pace"])
    rows = [(letter, side, "all") for letter, side in _lettered(findings).items()]
    if not findings.others:
        rows = [(games, findings.first, games) for games in ("all", "won", "lost")]
    for god in findings.gods:
        for label, side, games in rows:
            if progress := side.summary["progress"][god][games]:
                table.add_row(
                    god if label == rows[0][0] else "",
                    label,
                    *[f"{vp:.1f}" for vp in findings.earnings(progress).values()],
                    f"{progress['dial_steps']:.1f}/{side.summary['dial_lengths'][god]}",
                    f"{progress['dial_pace']:.2f}",
                )
    return table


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
    findings, first = _findings(study), study.plans[0]
    speaker = findings.first.speaker
    pages = TEMPLATES.overlay(loader=PackageLoader("citow.lab"))
    pages.filters = pages.filters | {"count": "{:,}".format}
    page = pages.get_template("report.html").render(
        findings=findings,
        sides=_lettered(findings),
        changes=[changes(first.content, plan.content) for plan in study.plans[1:]],
        unpaired=UNPAIRED if first.is_timed else None,
        asked_for=asked_for,
        version=version("citow"),
        labels=_LABELS | {god: speaker.name(god) for god in findings.gods},
        t=speaker.say,
        plots=PLOTS,
        differences=differences,
        is_clear=is_clear,
        widest=_widest,
    )
    with writing(path), create(path) as file:
        file.write(page)


def _widest(lines: list[Difference]) -> float:
    """How far from zero a plot of these must reach."""
    changes = [line.change for line in lines]
    ends = [abs(end) for one in changes for end in (one["difference"], *(one["interval"] or ()))]
    return float(max(ends) * 1.1 or 1)
