"""Rewrite the manual's tables of effects and options from the code: `make docs`.

A page marks a table's place with `<!-- generated: NAME -->` and `<!-- end -->`.
"""

import inspect
import json
import re
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from typing import Any, get_args

from citow.content import builtin
from citow.content.grammar import (
    ACTIONS,
    ANY,
    LASTING,
    SUBJECTS,
    TRIGGERS,
    Context,
    Holder,
    fact_slots,
    on,
    slots,
)
from citow.content.ids import BASE_GODS
from citow.content.named import spelt_out
from citow.content.sentences import Sentence
from citow.engine.effects import UNIQUE
from citow.engine.options import Options
from citow.engine.set_up import table_rules
from citow.text import Speaker
from citow.text.phrasebook import Phrasebook, capitalised
from citow.text.sentences import Wording

DOCS = Path(__file__).parents[1] / "docs"
HOLDERS = {"card": "Chaos", "upgrade": "Upgrade", "old-world": "Old World", "god": "Dial"}
PLACE = re.compile(r"(<!-- generated: (.+?) -->\n).*?(<!-- end -->)", re.DOTALL)


def table(headings: list[str], rows: Iterable[list[str]]) -> str:
    lines = [f"| {' | '.join(row)} |\n" for row in (headings, *rows)]
    return "".join([lines[0], "|---" * len(headings) + "|\n", *lines[1:]])


def _example(draft: dict[str, Any], holder: Holder) -> str:
    """The English text of the shortest sentence that starts with these parts."""
    card = spelt_out(Sentence.model_validate(_completed(draft, on(holder))), holder)[0]
    return Wording(Phrasebook("en"), holder).text(card)


def _completed(draft: dict[str, Any], context: Context, is_fact: bool = False) -> dict[str, Any]:
    draft = dict(draft)
    for slot in (fact_slots if is_fact else slots)(draft, context):
        if slot.required and slot.key not in draft:
            draft[slot.key] = {
                "word": "noble" if slot.key == "into" else slot.words[1:2] and slot.words[1],
                "words": slot.words[1:2],
                "number": 4 if slot.key == "at_least" else 2,
                "sentence": {"do": "draw"},
                "sentences": [{"do": "draw"}, {"do": "gain-vp"}],
            }[slot.shape]
    return draft


def _row(
    word: str, holders: Iterable[str], keys: Iterable[str], draft: dict[str, Any]
) -> list[str]:
    holder = next(iter(holders))
    fits = "Any" if tuple(holders) == ANY else ", ".join(HOLDERS[one] for one in holders)
    return [word, fits, ", ".join(f"`{key}`" for key in keys), _example(draft, holder)]


def triggers() -> str:
    def sample(when: str, holder: str) -> dict[str, Any]:
        return {"when": when, "do": "draw"} | ({"who": "each-god"} if holder == "old-world" else {})

    rows = [
        _row(f"`{when}`", one.holders, one.keys, sample(when, one.holders[0]))
        for when, one in TRIGGERS.items()
    ]
    return table(["`when`", "Cards", "Parts", "Example"], rows)


def actions() -> str:
    rows = [
        _row(f"`{verb}`", one.holders, one.keys, {"when": (*one.whens, "played")[0], "do": verb})
        for verb, one in ACTIONS.items()
    ]
    return table(["`do`", "Cards", "Parts of its own", "Example"], rows)


def lasting() -> str:
    rows = []
    for verb, words in LASTING.items():
        for name, one in words.items():
            if verb != "lower" or name not in LASTING["raise"]:
                both = verb == "raise" and name in LASTING["lower"]
                word = f"`{verb}`{' or `lower`' * both} {name and f'`{name}`'}".strip()
                draft = {"do": verb} | (
                    {"what" if verb == "ban" else "number": name} if name else {}
                )
                rows.append(_row(word, one.holders, one.keys, draft))
    return table(["`do`, with its `number` or `what`", "Cards", "Parts", "Example"], rows)


def facts() -> str:
    rows = []
    for subject, one in SUBJECTS.items():
        within = Context("card", "after-battle", region=True, god=True, rival=True, personal=True)
        fact = _completed({"of": subject}, replace(within, personal="rival" in one.needs), True)
        about = (
            {"who": "each-opponent", "having": [fact]} if "rival" in one.needs else {"if": [fact]}
        )
        example = _example({"when": "after-battle", "do": "draw"} | about, "card").partition(": ")[
            2
        ]
        keys = ", ".join(f"`{key}`" for key in one.keys)
        rows.append([f"`{subject}`", keys, "Yes" if one.counts else "No", capitalised(example)])
    return table(["`of`", "Parts", "Counts", "Example"], rows)


def unique() -> str:
    """Each is described by the first paragraph of its class's docstring."""
    rows = [
        [
            f"`{name}`",
            HOLDERS[kind.fits],
            ", ".join([*kind.takes, *[f"({key})" for key in kind.may_take]]),
            " ".join(inspect.cleandoc(kind.__doc__).split("\n\n")[0].split()),
        ]
        for name, kind in sorted(UNIQUE.items(), key=lambda pair: (pair[1].fits, pair[0]))
    ]
    return table(["Name", "On", "Parameters", "What it does"], rows)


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
        tables = (triggers, actions, lasting, facts, unique, options)
        return place[1] + {one.__name__: one for one in tables}[place[2]]() + place[3]

    return PLACE.sub(fill, page)


if __name__ == "__main__":
    for path in DOCS.glob("*.md"):
        path.write_text(up_to_date(path.read_text("utf-8")), "utf-8")
