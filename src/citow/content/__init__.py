"""The game's components as validated data, and the built-in packs."""

import tomllib
from functools import cache
from importlib.resources import files
from typing import Any

from citow.content.model import Content

__all__ = ["Content", "builtin"]

PACKS = ("board", "gods", "base", "morrslieb", "horned-rat", "old-world")


@cache
def builtin() -> Content:
    tables: dict[str, dict[str, Any]] = {}
    for pack in PACKS:
        text = (files("citow.content") / "packs" / f"{pack}.toml").read_text(encoding="utf-8")
        for section, entries in tomllib.loads(text).items():
            tables.setdefault(section, {}).update(entries)
    return Content.model_validate(tables)
