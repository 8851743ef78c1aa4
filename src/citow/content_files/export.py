"""Writing content as commented TOML."""

from collections.abc import Iterator
from textwrap import wrap
from typing import Any, Final

import tomlkit

from citow.content import Content
from citow.content.ids import KINDS
from citow.content_files.entries import cards_of, speaker_for
from citow.reading.mistakes import Place, written
from citow.text.cards import card_text

WIDTH: Final = 100

INTRODUCTION: Final = """\
# The built-in content of citow. Change what differs from your copy of the game; whatever you
# delete keeps its built-in value. Then run:
#
#     citow content check FILE
#     citow serve --content FILE
#
# Grades A and B are attested. C and D are our reconstructions, and are marked so in play:
# when you have copied a card from the print, give it grade A.
"""

NOTES: Final = {
    "board": "`ruiner` is what each ruiner scores on ruination cards 1 to 5.",
    "regions": "Regions. `ruin` is the first and second prize on ruination cards 1 to 5.",
    "gods": "Gods. `counter` earns dial counters. A dial starts at step 0 and ends in victory.",
    "cards": "Chaos cards. Above each is its text, which is written from its effects and their"
    ' numbers. To word it yourself, add text = { en = "...", hu = "..." }.',
    "upgrades": "Upgrades, by set.",
    "old_world": "Old World cards. With `discard`, a card never enters the track.",
}


def exported(content: Content) -> str:
    """A content file that loads back as `content`."""
    speaker = speaker_for(content, "en")
    texts = {place: card_text(speaker, card) for place, card in cards_of(content)}
    notes = dict(NOTES)
    lines = [INTRODUCTION]
    for place, table in tables_of(content):
        if note := notes.pop(str(place[0]), ""):
            lines += [f"# {'-' * (WIDTH - 2)}", *_comment(note), ""]
        lines += [*_comment(texts.get(place, "")), f"[{written(place)}]"]
        lines += [_assignment(key, value) for key, value in table.items() if value != {}]
        lines.append("")
    return "\n".join(lines)


def tables_of(content: Content) -> Iterator[tuple[Place, dict[str, Any]]]:
    """The board and each region, god, follower and card, as plain data."""
    data = content.model_dump(mode="json", exclude_none=True)
    yield ("board",), data["board"]
    for name, region in data["regions"].items():
        yield ("regions", name), region
    for name, god in data["gods"].items():
        steps = content.gods[name].dial
        god["dial"] = [step.model_dump(exclude_defaults=True) for step in steps]
        yield ("gods", name), {key: value for key, value in god.items() if key not in KINDS}
        yield from ((("gods", name, kind), god[kind]) for kind in KINDS)
    for place, card in cards_of(content):
        yield place, card.model_dump(mode="json", exclude_none=True)


def inline(value: Any) -> str:
    """A value as TOML, on one line."""
    if isinstance(value, dict):
        return f"{{ {', '.join(f'{key} = {inline(one)}' for key, one in value.items())} }}"
    if isinstance(value, list):
        return f"[{', '.join(map(inline, value))}]"
    return str(tomlkit.item(value).as_string())


def _comment(text: str) -> list[str]:
    return [f"# {line}" for line in wrap(text, WIDTH - 2)]


def _assignment(key: str, value: Any) -> str:
    if key == "dial":
        rows = [f"    {inline(step)}, # step {number}" for number, step in enumerate(value)]
    elif key == "effect" and len(value) > 1:
        rows = [f"    {inline(effect)}," for effect in value]
    else:
        return f"{key} = {inline(value)}"
    return "\n".join([f"{key} = [", *rows, "]"])
