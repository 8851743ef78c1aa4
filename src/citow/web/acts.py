"""Log lines for what happens at the table rather than in the game."""

from citow.tables.model import Entry
from citow.text import Speaker


def describe_act(entry: Entry, speaker: Speaker) -> str | None:
    """None for set-up and moves, which their events describe."""
    if entry.kind in ("start", "move"):
        return None
    if entry.kind == "rematch":
        return speaker.say("server.act.rematch")
    return speaker.say(f"server.act.{entry.kind}", god=entry.god, name=entry.name)
