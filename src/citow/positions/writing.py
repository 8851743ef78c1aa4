"""Writing a position down, with nothing in it that goes without saying."""

from typing import Any

import tomlkit

from citow.positions.model import Position


def as_data(position: Position) -> dict[str, Any]:
    return position.model_dump(mode="json", by_alias=True, exclude_defaults=True)


def as_toml(position: Position) -> str:
    """A table for each god and region, and one line for each of its keys."""
    document = tomlkit.document()
    for key, value in sorted(as_data(position).items(), key=lambda pair: isinstance(pair[1], dict)):
        if isinstance(value, dict):
            document[key] = {inner: _inline(one) for inner, one in value.items()}
        else:
            document[key] = _inline(value)
    return tomlkit.dumps(document)


def _inline(value: Any) -> Any:
    if isinstance(value, dict):
        table = tomlkit.inline_table()
        table.update(value)
        return table
    if isinstance(value, list):
        array = tomlkit.array()
        array.extend(_inline(one) for one in value)
        return array.multiline(len(array.as_string()) > 80)
    return value
