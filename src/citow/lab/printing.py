"""Findings as tables for the terminal, with what matters most last."""

from collections.abc import Mapping, Sequence
from typing import Any, Final

from rich import box
from rich.console import Group
from rich.table import Column, Table

from citow.lab.differences import differences

_NO_WINNER: Final = "In an old-world ending, nobody wins."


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
