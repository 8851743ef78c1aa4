"""Loading the messages of a language."""

import tomllib
from collections.abc import Iterator, Mapping
from functools import cache
from importlib.resources import files
from typing import Any

from citow.content.ids import LANGUAGES


@cache
def catalogue(language: str) -> Mapping[str, str]:
    """Every message of a language, by its dotted key."""
    if language not in LANGUAGES:
        raise ValueError(f"Unknown language {language!r}: choose from {', '.join(LANGUAGES)}")
    messages: dict[str, str] = {}
    for file in (files("citow.text") / "catalogues" / language).iterdir():
        if file.name.endswith(".toml"):
            for key, message in _flatten(tomllib.loads(file.read_text(encoding="utf-8"))):
                if key in messages:
                    raise ValueError(f"{language}/{file.name} repeats the key {key}")
                messages[key] = message
    return messages


@cache
def variants(language: str) -> Mapping[str, list[list[str]]]:
    """For each key that has variants, the conditions of each one, the most particular first."""
    found: dict[str, list[list[str]]] = {}
    for key in catalogue(language):
        stem, plus, rest = key.partition("+")
        if plus:
            found.setdefault(stem, []).append(rest.partition(".")[0].split("+"))
    return {stem: sorted(each, key=len, reverse=True) for stem, each in found.items()}


def _flatten(table: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, str]]:
    for key, value in table.items():
        if isinstance(value, dict):
            yield from _flatten(value, f"{prefix}{key}.")
        else:
            yield prefix + key, value
