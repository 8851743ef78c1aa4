"""From a file to plain data, allowing what people type in TOML and mean plainly."""

import json
import re
import tomllib
from pathlib import Path
from typing import Any, Final

from citow.formats.mistakes import Mistake, Problem, quoted

LARGEST_FILE: Final = 1024 * 1024


def read_data(path: Path) -> Any:
    try:
        with path.open("rb") as file:
            data = file.read(LARGEST_FILE + 1)
    except OSError as error:
        raise Mistake((), Problem("file.unreadable", cause=error.strerror)) from error
    return parse_data(data, path.name)


def parse_data(data: bytes, name: str) -> Any:
    """JSON if the file's name ends in .json, else TOML."""
    text = _decoded(data)
    kind = "JSON" if name.lower().endswith(".json") else "TOML"
    try:
        if kind == "JSON":
            return json.loads(text, object_pairs_hook=_table)
        return tomllib.loads(strict_toml(text))
    except RecursionError as error:
        raise Mistake((), Problem("file.too-deep")) from error
    except ValueError as error:
        advice = _advice(text, error) if isinstance(error, tomllib.TOMLDecodeError) else []
        raise Mistake((), Problem("file.invalid", format=kind, cause=error), *advice) from error


def _decoded(data: bytes) -> str:
    if len(data) > LARGEST_FILE:
        raise Mistake((), Problem("file.too-large"))
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        raise Mistake((), Problem("file.not-utf8")) from error


def _table(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """Left alone, `json` would keep the last of two equal keys without a word."""
    table: dict[str, Any] = {}
    for key, value in pairs:
        if key in table:
            raise ValueError(f"the key {quoted(key)} is given twice")
        table[key] = value
    return table


def _advice(text: str, error: tomllib.TOMLDecodeError) -> list[Problem]:
    at = re.search(r"at line (\d+)", str(error))
    line = text.split("\n")[int(at[1]) - 1] if at else text.rstrip().rpartition("\n")[2]
    advice = [Problem("file.line", line=quoted(line.strip()))]
    if re.match("Expected|Invalid (value|initial|statement)", str(error)):
        advice.append(Problem("file.quotes"))
    return advice


# Text and comments are matched only to be passed over, and each may lack its end, so that no
# match ever fails after a long search.
_PARTS: Final = re.compile(
    r'''
      """(?:[^"\\]|\\.|"(?!""))*+"{0,5} | \'\'\'(?:[^']|'(?!\'\'))*+'{0,5}
    | "(?:[^"\\\n]|\\.)*+"? | '[^'\n]*+'? | \#[^\n]*+
    | (?P<words>[^\W\d_](?:[\w\u0300-\u036f’!\t\xa0 -]|(?<=\w)'(?=\w))*+)(?=(?P<then>.?))
    | (?P<gap>\xa0)
    ''',
    re.VERBOSE | re.DOTALL,
)
_BARE_KEY: Final = re.compile(r"[\w-]+", re.ASCII)


def strict_toml(text: str) -> str:
    """Quotes keys with spaces or accents, and puts true and false in lower case. Lines stay."""
    return _PARTS.sub(_put_right, text)


def _put_right(part: re.Match[str]) -> str:
    if part["gap"]:
        return " "
    if not part["words"]:
        return part[0]
    spaced = part["words"].replace("\xa0", " ")
    words = spaced.rstrip()
    if words.lower() in ("true", "false") and part["then"] not in (".", "="):
        return spaced.lower()
    if part["then"] in (".", "=", "]") and not _BARE_KEY.fullmatch(words):
        return f'"{words}"'
    return spaced
