"""Writing content as TOML: all of it with comments, or only what differs from ours."""

from collections.abc import Iterator, Mapping
from textwrap import wrap
from typing import Any, Final

import tomlkit

from citow.content import Content, builtin
from citow.content.ids import KINDS, THE_RAT
from citow.formats.content.checks import cards_of, speaker_for
from citow.formats.mistakes import Place, written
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
    lines = [INTRODUCTION, *([f"name = {inline(content.name)}", ""] if content.name else [])]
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


def as_changes(content: Content) -> dict[str, Any]:
    """The least plain data that, laid over the built-in content, loads back as `content`."""
    before = dict(tables_of(builtin()))
    found: dict[str, Any] = {"name": content.name} if content.name else {}
    for place, table in tables_of(content):
        if differing := _differing(before.get(place) or _unsaid(table), table):
            within = found
            for key in place:
                within = within.setdefault(str(key), {})
            within.update(differing)
    return found


def _unsaid(card: dict[str, Any]) -> dict[str, Any]:
    """What goes without saying of a new card."""
    card_set = THE_RAT if card.get("god") == THE_RAT else "base"
    flags = dict.fromkeys(("magic", "comet", "discard"), False)
    return {"grade": "A", "effect": [], "text": {}, "copies": 1, "set": card_set, **flags}


def _differing(old: dict[str, Any], new: dict[str, Any]) -> dict[str, Any]:
    """Tables merge key by key, except that an effect of another name replaces the one before."""
    found = {}
    for key, value in new.items():
        was = old.get(key)
        if value != was:
            merges = isinstance(was, dict) and was.get("name") == value.get("name")
            found[key] = _differing(old[key], value) if merges else value
    return found


def file_text(changes: Mapping[str, Any]) -> str:
    """Plain data, such as `as_changes` gives, as a content file."""
    return "\n".join(_sections(changes, ()))


def _sections(table: Mapping[str, Any], place: tuple[str, ...]) -> Iterator[str]:
    inner = {key: one for key, one in table.items() if _has_heading((*place, key), one)}
    lines = [_assignment(key, value) for key, value in table.items() if key not in inner]
    if lines:
        heading = [f"[{'.'.join(map(_key, place))}]"] if place else []
        yield "\n".join([*heading, *lines, ""])
    for key, one in inner.items():
        yield from _sections(one, (*place, key))


def _has_heading(place: tuple[str, ...], value: object) -> bool:
    """The tables that `tables_of` gives, and those that hold them."""
    match place:
        case (_,) | ("upgrades", _, _):
            is_section = True
        case (section, _):
            is_section = section != "board"
        case _:
            is_section = place[0] == "gods" and place[-1] in KINDS
    return is_section and isinstance(value, dict)


def _key(key: str) -> str:
    return str(tomlkit.key(key).as_string())


def inline(value: Any) -> str:
    """A value as TOML, on one line."""
    if isinstance(value, dict):
        return f"{{ {', '.join(f'{_key(key)} = {inline(one)}' for key, one in value.items())} }}"
    if isinstance(value, list):
        return f"[{', '.join(map(inline, value))}]"
    return str(tomlkit.item(value).as_string())


def _comment(text: str) -> list[str]:
    return [f"# {line}" for line in wrap(text, WIDTH - 2)]


def _assignment(key: str, value: Any) -> str:
    if key == "dial" and isinstance(value, list):
        rows = [f"    {inline(step)}, # step {number}" for number, step in enumerate(value)]
    elif key == "effect" and isinstance(value, list) and len(value) > 1:
        rows = [f"    {inline(effect)}," for effect in value]
    else:
        return f"{_key(key)} = {inline(value)}"
    return "\n".join([f"{key} = [", *rows, "]"])
