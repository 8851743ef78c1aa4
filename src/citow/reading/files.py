"""From a file to plain data."""

import json
import re
import tomllib
from pathlib import Path
from typing import Any, Final

from citow.reading.mistakes import Mistake, quoted

LARGEST_FILE: Final = 1024 * 1024


def read_data(path: Path) -> Any:
    """JSON if the file's name ends in .json, else TOML."""
    text = _read_text(path)
    is_json = path.suffix.lower() == ".json"
    try:
        return json.loads(text, object_pairs_hook=_table) if is_json else tomllib.loads(text)
    except RecursionError as error:
        raise Mistake((), "The file is nested too deeply.") from error
    except tomllib.TOMLDecodeError as error:
        raise Mistake((), f"This is not valid TOML: {error}.{_advice(text, error)}") from error
    except ValueError as error:
        raise Mistake((), f"This is not valid {'JSON' if is_json else 'TOML'}: {error}.") from error


def _read_text(path: Path) -> str:
    try:
        with path.open("rb") as file:
            data = file.read(LARGEST_FILE + 1)
    except OSError as error:
        raise Mistake((), f"The file cannot be read: {error.strerror}.") from error
    if len(data) > LARGEST_FILE:
        raise Mistake((), "The file is larger than 1 MB.")
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        raise Mistake((), "The file is not UTF-8 text. Save it again as UTF-8.") from error


def _table(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """Left alone, `json` would keep the last of two equal keys without a word."""
    table: dict[str, Any] = {}
    for key, value in pairs:
        if key in table:
            raise ValueError(f"the key {quoted(key)} is given twice")
        table[key] = value
    return table


def _advice(text: str, error: tomllib.TOMLDecodeError) -> str:
    at = re.search(r"at line (\d+)", str(error))
    line = text.split("\n")[int(at[1]) - 1] if at else text.rstrip().rpartition("\n")[2]
    advice = f" The line is {quoted(line.strip())}."
    if re.match("Expected|Invalid (value|initial|statement)", str(error)):
        advice += (
            ' Text, and a key with spaces or accents, goes in straight quotes: ["Troll Country"].'
        )
    return advice
