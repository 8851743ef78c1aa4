"""Writing content as commented TOML, and saying what a content file changes."""

from collections.abc import Iterator, Mapping
from textwrap import wrap
from typing import Any, Final

import tomlkit

from citow.content import Content, builtin
from citow.content.ids import KINDS, LANGUAGES, THE_RAT
from citow.content.model import Card, OldWorldCard, is_reconstructed
from citow.content.named import effects_of
from citow.content.sentences import Sentence
from citow.engine.effects import UNIQUE
from citow.formats.content.checks import cards_of, speaker_for
from citow.formats.mistakes import Place, Problem, written
from citow.text import Speaker
from citow.text.cards import card_text, effect_text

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


def changes(old: Content, new: Content) -> dict[str, list[str]]:
    """For each table that differs: its changes, and for a card what players will now read."""
    before, cards = dict(tables_of(old)), dict(cards_of(new))
    old_cards = dict(cards_of(old))
    found = {}
    for place, table in tables_of(new):
        lines = list(_differences(before[place], table, ())) if place in before else ["(new)"]
        if lines:
            reading = _as_read(new, cards[place], old_cards.get(place)) if place in cards else ()
            found[written(place)] = [*lines, *reading]
    return found


def _differences(old: Any, new: Any, place: Place) -> Iterator[str]:
    if old == new:
        return
    if isinstance(old, dict) and isinstance(new, dict) and _same_sort(old, new):
        for key in old | new:
            yield from _differences(old.get(key), new.get(key), (*place, key))
    elif place in (("dial",), ("effect",)) and isinstance(new, list) and len(old) == len(new):
        for at, pair in enumerate(zip(old, new, strict=True)):
            yield from _differences(pair[0], pair[1], (*place, at) if len(new) > 1 else place)
    else:
        yield f"{written(place)}: {_shown(old)} -> {_shown(new)}"


def _same_sort(old: dict[str, Any], new: dict[str, Any]) -> bool:
    """Dial steps, and effects that do different things, are clearer shown whole."""
    return "threat" not in new and all(old.get(key) == new.get(key) for key in ("name", "do"))


def _shown(value: Any) -> str:
    return "(not set)" if value is None else inline(value)


def _as_read(content: Content, card: Card, before: Card | None) -> Iterator[str]:
    for language in LANGUAGES:
        yield f"Reads ({language}): {card_text(speaker_for(content, language), card)}"
    yield from map(str, warnings(speaker_for(content, "en"), card, before))
    if is_reconstructed(card.grade):
        yield str(Problem("content.still-reconstructed"))


def warnings(speaker: Speaker, card: Card, before: Card | None) -> Iterator[Problem]:
    """Where a changed or new card may not do what its owner expects."""
    was = [] if before is None else effects_of(before)
    if card.text and card.text != (before and before.text) and effects_of(card) == was:
        yield Problem("content.text-alone", text=effect_text(speaker, card))
    if isinstance(card, OldWorldCard) and card.discard:
        for effect in effects_of(card):
            if isinstance(effect, Sentence):
                is_immediate = effect.when == "revealed"
            else:
                is_immediate = "on_reveal" in UNIQUE[effect.name].uses
            if not is_immediate:
                yield Problem("content.never-acts")
                return
