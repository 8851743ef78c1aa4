"""From a file to a model, allowing what people type and mean plainly.

The file is read as plain data, its names are turned into ids, and Pydantic checks the rest.
"""

import json
import re
import tomllib
from collections.abc import Collection, Mapping
from pathlib import Path
from types import NoneType, UnionType
from typing import Annotated, Any, Final, Literal, TypeVar, Union, get_args, get_origin

from pydantic import BaseModel, ValidationError
from pydantic_core import ErrorDetails

from citow.formats.mistakes import Mistake, Place, Problem, quoted
from citow.formats.names import Names
from citow.text.phrasebook import Phrasebook

LARGEST_FILE: Final = 1024 * 1024
# The rest are several times what a real file needs. They bound the parsers' time and memory.
MOST_VALUES: Final = 30_000
DEEPEST: Final = 16
LONGEST_VALUE: Final = 10_000
LONGEST_LIST: Final = 2000

# Text may lack its end, so that no match ever fails after a long search.
_TEXT: Final = r'''
      """(?:[^"\\]|\\.|"(?!""))*+"{0,5} | \'\'\'(?:[^']|'(?!\'\'))*+'{0,5}
    | "(?:[^"\\\n]|\\.)*+"? | '[^'\n]*+'?
'''
_COMMENTS: Final = r"(?:\#[^\n]*+[ \t\r\n]*+)++"
_WORDS: Final = r"[^\W\d_](?:[\w\u0300-\u036f’!\t\xa0 -]|(?<=\w)'(?=\w))*+"
# Text and comments are matched only to be passed over.
_PARTS: Final = re.compile(
    rf"{_TEXT} | {_COMMENTS} | (?P<words>{_WORDS})(?=(?P<then>.?)) | (?P<gap>\xa0\s*+)",
    re.VERBOSE | re.DOTALL,
)
_TOKENS: Final = re.compile(
    rf"""
      {_COMMENTS} | (?P<closing>[\]}}]) | (?P<opening>[\[{{])
    | (?P<dot>\.\s*+)?(?P<value>{_TEXT} | {_WORDS} | [\w-]++)
    """,
    re.VERBOSE | re.DOTALL,
)
_BARE_KEY: Final = re.compile(r"[\w-]+", re.ASCII)

M = TypeVar("M", bound=BaseModel)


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
    _check_limits(text)
    kind = "JSON" if name.lower().endswith(".json") else "TOML"
    try:
        if kind == "JSON":
            return json.loads(text, object_pairs_hook=_table)
        return tomllib.loads(strict_toml(text))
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


def _check_limits(text: str) -> None:
    """In TOML or JSON, before it is parsed: `tomllib` needs gigabytes for one long dotted key."""
    values = depth = parts = 0
    for token in _TOKENS.finditer(text):
        if token["closing"]:
            depth -= 1
        elif token["opening"]:
            values, depth = values + 1, depth + 1
        elif token["value"]:
            values, parts = values + 1, parts + 1 if token["dot"] else 1
        if depth < 0:
            return  # the parser will stop here too
        if values > MOST_VALUES:
            key, limit = "file.too-many", MOST_VALUES
        elif max(depth, parts) > DEEPEST:
            key, limit = "file.too-deep", DEEPEST
        elif len(token["value"] or "") > LONGEST_VALUE:
            key, limit = "file.too-long", LONGEST_VALUE
        else:
            continue
        raise Mistake((), Problem(key, limit=limit, line=text.count("\n", 0, token.start()) + 1))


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


def strict_toml(text: str) -> str:
    """Quotes keys with spaces or accents, and puts true and false in lower case. Lines stay."""
    return _PARTS.sub(_strict_part, text)


def _strict_part(part: re.Match[str]) -> str:
    if part["gap"]:
        return part[0].replace("\xa0", " ")
    if not part["words"]:
        return part[0]
    spaced = part["words"].replace("\xa0", " ")
    words = spaced.rstrip()
    if words.lower() in ("true", "false") and part["then"] not in (".", "="):
        return spaced.lower()
    if part["then"] in (".", "=", "]") and not _BARE_KEY.fullmatch(words):
        return f'"{words}"'
    return spaced


class Normaliser:
    """Rewrites keys and names as their ids. What has the wrong type is left for `validated`."""

    def __init__(self, names: Names, model: type[BaseModel]) -> None:
        self.names, self.model = names, model

    def normalised(self, data: Mapping[Any, Any]) -> Any:
        return self.normalise(data, self.model, ())

    def normalise(self, value: Any, shape: Any, place: Place) -> Any:
        shape = _unwrapped(shape)
        origin, arguments = get_origin(shape), get_args(shape)
        if origin is Literal and isinstance(value, str) and isinstance(arguments[0], str):
            return self.names.find(value, arguments, place, "name")
        if origin is tuple and isinstance(value, list | tuple):
            if len(value) > LONGEST_LIST:
                raise Mistake(place, Problem("shape.longest-list", limit=LONGEST_LIST))
            return [self.normalise(one, arguments[0], (*place, at)) for at, one in enumerate(value)]
        if isinstance(value, Mapping) and (shapes := self._shapes_within(shape, place)):
            table: dict[str, Any] = {}
            for typed, inner in value.items():
                key = self.key(typed, shapes, place)
                _enter(table, key, self.normalise(inner, shapes[key], (*place, key)), place)
            return table
        return value

    def key(self, typed: object, keys: Collection[str], place: Place) -> str:
        # In TOML, a line that is added at the end of a file falls into the last table.
        if typed not in keys and self._belongs_at_the_top(str(typed), keys):
            raise Mistake(place, Problem("shape.at-the-top", given=quoted(typed)))
        return self.names.find(typed, keys, place, "key")

    def _belongs_at_the_top(self, typed: str, keys: Collection[str]) -> bool:
        """Whether it is none of `keys`, but a list or a number of the top level."""
        shapes = {
            key: _unwrapped(field.annotation) for key, field in self.model.model_fields.items()
        }
        lines = [key for key, shape in shapes.items() if shape is int or get_origin(shape) is tuple]
        return bool(self.names.matches(typed, lines)) and not self.names.matches(typed, keys)

    def _shapes_within(self, shape: Any, place: Place) -> dict[str, Any]:
        """The keys that a table may have, each with the shape of its value."""
        if get_origin(shape) is dict:
            keys, values = get_args(shape)
            return dict.fromkeys(get_args(keys) or self.free_keys(place), values)
        if get_origin(shape) is None and issubclass(shape, BaseModel):
            return {one.alias or key: one.annotation for key, one in shape.model_fields.items()}
        return {}

    def free_keys(self, place: Place) -> Collection[str]:
        """The keys of a table whose model takes any text for a key."""
        return ()


def _unwrapped(shape: Any) -> Any:
    """A type without its constraints and its `| None`."""
    if get_origin(shape) in (Annotated, Union, UnionType):
        return _unwrapped(next(one for one in get_args(shape) if one is not NoneType))
    return shape


def _enter(table: dict[str, Any], key: str, value: Any, place: Place) -> None:
    """Two spellings of one key add up to one table."""
    if key not in table:
        table[key] = value
    elif isinstance(value, dict) and isinstance(table[key], dict):
        for inner, one in value.items():
            _enter(table[key], inner, one, (*place, key))
    else:
        raise Mistake((*place, key), Problem("shape.twice"))


def validated(model: type[M], data: object) -> M:
    try:
        return model.model_validate(data)
    except ValidationError as error:
        first = error.errors()[0]
        raise Mistake(first["loc"], _problem(first)) from error


def _problem(error: ErrorDetails) -> Problem | str:
    key = f"shape.{error['type']}"
    if Phrasebook("en").has(f"mistake.{key}"):
        return Problem(key, given=quoted(error["input"]), **error.get("ctx", {}))
    return f"{error['msg']}."
