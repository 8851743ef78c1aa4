"""The files that a simulation writes."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TextIO

from citow.lab.errors import LabError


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
