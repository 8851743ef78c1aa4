"""A summary as tables for the terminal."""

from collections.abc import Mapping, Sequence
from typing import Any

from rich import box
from rich.console import Group
from rich.table import Column, Table


def as_tables(summary: Mapping[str, Any]) -> Group:
    """Takes `Summary.to_dict`."""
    games = summary["games"]
    wins = _table(["God", "Bot"], ["Wins", "Rate", "95% interval"])
    for god, count in summary["wins"].items():
        rate = _rate(count, games, summary["win_intervals"][god])
        wins.add_row(god, summary["seats"][god], str(count), *rate)
    endings = _table(["Ending"], ["Games", "Rate", "95% interval"])
    for ending, count in summary["endings"].items():
        rate = _rate(count, games, summary["ending_intervals"][ending])
        endings.add_row(ending, str(count), *rate)
    return Group(
        _card_table("Chaos card", summary["cards"]),
        _card_table("Upgrade", summary["upgrades"]),
        endings,
        wins,
        f"Games: {games}. Seed: {summary['seed']}. "
        f"Mean length: {summary['mean_rounds']} rounds, {summary['mean_decisions']} decisions.",
    )


def _card_table(heading: str, cards: Mapping[str, Any]) -> Table:
    table = _table([heading, "God"], ["Uses", "Games", "Won", "95% interval"])
    for name, card in cards.items():
        rate = _rate(card["wins"], card["games"], card["win_interval"])
        table.add_row(name, card["god"], str(card["uses"]), str(card["games"]), *rate)
    return table


def _table(names: list[str], numbers: list[str]) -> Table:
    columns = [Column(heading, justify="right") for heading in numbers]
    return Table(*names, *columns, box=box.SIMPLE_HEAD, collapse_padding=True)


def _rate(count: int, games: int, interval: Sequence[float]) -> tuple[str, str]:
    if not games:
        return "", ""
    return f"{count / games:.1%}", f"{interval[0]:.1%} to {interval[1]:.1%}"
