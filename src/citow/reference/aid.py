"""The player aid: the gist of the rules that apply at one table."""

from typing import Final

from citow.engine.flow import old_world_deck_size
from citow.engine.rules import Rules
from citow.reference.rulebook import CHAPTERS, facts
from citow.text import Speaker

ENDINGS: Final = ("dial", "vp", "ruin", "old-world")


def aid_facts(rules: Rules, speaker: Speaker) -> dict[str, object]:
    return facts(speaker) | {
        "gods": rules.god_ids,
        "rat": rules.with_the_rat,
        "deck": old_world_deck_size(len(rules.gods)),
    }


def aid_lines(rules: Rules, speaker: Speaker) -> dict[str, dict[str, str]]:
    """By chapter, then by rule. A rule that has no line is covered by another, or by a table."""
    values = aid_facts(rules, speaker)
    return {
        chapter: {
            name: speaker.say_fitting(f"aid.line.{name}", values)
            for name in names
            if speaker.has(f"aid.line.{name}")
        }
        for chapter, names in CHAPTERS.items()
    }
