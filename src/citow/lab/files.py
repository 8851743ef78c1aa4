"""The files that a simulation writes, among them the CSV with a row for each game."""

import csv
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TextIO

from citow.analysis.simulation import Plan, Record, Records
from citow.content.ids import spelling
from citow.lab import LabError


def check_outputs(outputs: Iterable[Path | None], inputs: Iterable[Path | None]) -> None:
    """Before any game is played, and leaving every file as it is."""
    taken = {path.resolve() for path in inputs if path}
    for path in filter(None, outputs):
        with writing(path):
            if path.resolve() in taken:
                raise LabError(f"{path} is named twice. Each output needs a file of its own.")
            taken.add(path.resolve())
            if not path.exists():
                path.resolve().touch()
                path.resolve().unlink()
            elif not path.is_fifo():  # whose reader would take the closing for the end
                path.open("a").close()


def create(path: Path) -> TextIO:
    # A file's name need not be valid Unicode, and content goes by its file's name.
    return path.open("w", encoding="utf-8", errors="replace", newline="")


@contextmanager
def writing(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise LabError(f"Cannot write {path}: {error.strerror}.") from error


class CsvFile:
    """Replaces the file only when there is a game to put in it, and holds no row back."""

    def __init__(self, path: Path, plans: Sequence[Plan]) -> None:
        self._path, self._plans = path, plans
        self._file: TextIO | None = None

    def add(self, game: int, records: Records) -> None:
        rows = [_row(plan, game, record) for plan, record in zip(self._plans, records, strict=True)]
        with writing(self._path):
            is_first, self._file = self._file is None, self._file or create(self._path)
            # Quoted, or a spreadsheet that splits at semicolons could split a name into a formula.
            writer = csv.DictWriter(self._file, list(rows[0]), quoting=csv.QUOTE_NONNUMERIC)
            if is_first:
                writer.writeheader()
            writer.writerows(rows)
            self._file.flush()

    def close(self) -> None:
        if self._file is not None:
            with writing(self._path):
                self._file.close()


def _row(plan: Plan, game: int, record: Record) -> dict[str, str | int]:
    rules = plan.rules()

    def used(cards: Iterable[str]) -> str:
        return " ".join(spelling(card) for card in cards for _ in range(record.uses[card]))

    row: dict[str, str | int] = {
        "seed": plan.seed,
        "game": game,
        "content": plan.content_name,
        "ending": record.ending,
        "winners": " ".join(record.winners),
        "rounds": record.rounds,
        "decisions": record.decisions,
    }
    for god, name in zip(rules.gods, rules.god_ids, strict=True):
        row |= {
            f"{name}_bot": plan.seats[name],
            f"{name}_won": int(name in record.winners),
            f"{name}_vp": record.vp(name),
            f"{name}_dial": record.dial[name],
            f"{name}_upgrades": used(rules.upgrade_choices[god]),
            f"{name}_cards": used(dict.fromkeys(rules.decks[god])),
        }
    row["old_world"] = used(rules.old_world)
    return {key: _as_text(cell) if isinstance(cell, str) else cell for key, cell in row.items()}


def _as_text(text: str) -> str:
    """A spreadsheet may take whatever does not begin with a letter for a formula or a date."""
    return text if not text or text[0].isalpha() else f"'{text}"
