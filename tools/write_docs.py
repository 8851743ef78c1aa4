"""Rewrite the manual's tables of effects and options from the code: `make docs`.

A page marks a table's place with `<!-- generated: NAME -->` and `<!-- end -->`.
"""

import inspect
import json
import re
from collections.abc import Iterable
from pathlib import Path
from typing import get_args

from citow.content import builtin
from citow.content.ids import BASE_GODS
from citow.engine.effects import EFFECTS
from citow.engine.options import Options
from citow.engine.set_up import table_rules
from citow.text import Speaker

DOCS = Path(__file__).parents[1] / "docs"
PLACE = re.compile(r"(<!-- generated: (.+?) -->\n).*?(<!-- end -->)", re.DOTALL)


def table(headings: list[str], rows: Iterable[list[str]]) -> str:
    lines = [f"| {' | '.join(row)} |\n" for row in (headings, *rows)]
    return "".join([lines[0], "|---" * len(headings) + "|\n", *lines[1:]])


def effects(holder: str) -> str:
    """Each is described by the first paragraph of its class's docstring."""
    rows = [
        [
            f"`{name}`",
            ", ".join([*kind.takes, *[f"({key})" for key in kind.may_take]]),
            " ".join(inspect.cleandoc(kind.__doc__).split("\n\n")[0].split()),
        ]
        for name, kind in sorted(EFFECTS.items())
        if holder in kind.fits
    ]
    return table(["Effect", "Parameters", "What it does"], rows)


def options() -> str:
    """In the words of the set-up form."""
    say = Speaker("en", table_rules(BASE_GODS, {}, builtin())).say

    def shown(key: str, value: object) -> str:
        typed = json.dumps(value).strip('"')
        return f"`{typed}`: {say(f'option.{key}.is-{typed}')}"

    rows = []
    for key, field in Options.model_fields.items():
        values = get_args(field.annotation) or (True, False)
        others = "; ".join(shown(key, value) for value in values if value != field.default)
        subject = f"{say(f'option.{key}.name')} {say(f'option.{key}.hint')}"
        rows.append([f"`{key}`", subject, shown(key, field.default), others])
    return table(["Option", "About", "Default", "Other values"], rows)


def up_to_date(page: str) -> str:
    def fill(place: re.Match[str]) -> str:
        name, *arguments = place[2].split()
        return place[1] + {"effects": effects, "options": options}[name](*arguments) + place[3]

    return PLACE.sub(fill, page)


if __name__ == "__main__":
    for path in DOCS.glob("*.md"):
        path.write_text(up_to_date(path.read_text("utf-8")), "utf-8")
