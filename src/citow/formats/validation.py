"""Fitting typed data to a model: first its names are put right, then Pydantic checks the rest."""

from collections.abc import Collection, Mapping
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, TypeVar, Union, get_args, get_origin

from pydantic import BaseModel, ValidationError
from pydantic_core import ErrorDetails

from citow.formats.mistakes import Mistake, Place, Problem, quoted
from citow.formats.names import Names
from citow.text.phrasebook import Phrasebook

M = TypeVar("M", bound=BaseModel)


class Tidier:
    """Rewrites keys and names as their ids. What has the wrong type is left for `validated`."""

    def __init__(self, names: Names, model: type[BaseModel]) -> None:
        self.names, self.model = names, model

    def tidied(self, data: Mapping[Any, Any]) -> Any:
        return self.tidy(data, self.model, ())

    def tidy(self, value: Any, shape: Any, place: Place) -> Any:
        shape = bare(shape)
        origin, arguments = get_origin(shape), get_args(shape)
        if origin is Literal and isinstance(value, str) and isinstance(arguments[0], str):
            return self.names.find(value, arguments, place, "name")
        if origin is tuple and isinstance(value, list | tuple):
            return [self.tidy(one, arguments[0], (*place, at)) for at, one in enumerate(value)]
        if isinstance(value, Mapping) and (shapes := self._shapes_within(shape, place)):
            table: dict[str, Any] = {}
            for typed, inner in value.items():
                key = self.key(typed, shapes, place)
                _enter(table, key, self.tidy(inner, shapes[key], (*place, key)), place)
            return table
        return value

    def key(self, typed: object, keys: Collection[str], place: Place) -> str:
        # In TOML, a line that is added at the end of a file falls into the last table.
        if typed not in keys and self._is_stray(str(typed), keys):
            raise Mistake(place, Problem("shape.at-the-top", given=quoted(typed)))
        return self.names.find(typed, keys, place, "key")

    def _is_stray(self, typed: str, keys: Collection[str]) -> bool:
        """Whether it is none of `keys`, but a list or a number of the top level."""
        shapes = {key: bare(field.annotation) for key, field in self.model.model_fields.items()}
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


def bare(shape: Any) -> Any:
    """A type without its constraints and its `| None`."""
    if get_origin(shape) in (Annotated, Union, UnionType):
        return bare(next(one for one in get_args(shape) if one is not NoneType))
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
