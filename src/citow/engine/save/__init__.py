"""Saved games: `save` gives a state as plain data, and `load` checks such data and reads it."""

from collections.abc import Mapping
from typing import Any

from pydantic import ValidationError

from citow.content import Content
from citow.content.ids import GODS
from citow.engine.effects import rules_for
from citow.engine.errors import SavedGameError, first_fault
from citow.engine.save.format import FORMAT, SavedState
from citow.engine.save.read import restore, unsound_part
from citow.engine.save.write import save
from citow.engine.state import State

__all__ = ["check_format", "load", "load_untrusted", "save"]


def load(data: Mapping[str, Any], content: Content) -> State:
    check_format(data)
    try:
        saved = SavedState.model_validate(data)
    except ValidationError as error:
        raise SavedGameError(f"The saved game is damaged: {first_fault(error)}") from error
    try:
        gods = tuple(sorted(GODS.index(god) for god in saved.gods))
        rules = rules_for(content, gods, saved.options)
        if saved.real_table is not None and saved.real_table.by_hand:
            rules = rules_for(content, gods, saved.options, saved.real_table.by_hand)
        return restore(saved, rules)
    except (LookupError, TypeError, ValueError, AssertionError) as error:
        raise SavedGameError(
            f"The saved game is damaged: {error} does not fit the rest."
        ) from error


def load_untrusted(data: Mapping[str, Any], content: Content) -> State:
    """For data from outside: also checks that a game could have come to this state."""
    state = load(data, content)
    if place := unsound_part(state):
        raise SavedGameError(f"The saved game is damaged: {place} cannot be as given.")
    return state


def check_format(data: object) -> None:
    version = data.get("format") if isinstance(data, Mapping) else None
    if not isinstance(version, int):
        raise SavedGameError("This is not a saved game: it has no format version.")
    if version > FORMAT:
        raise SavedGameError(f"This game was saved in format {version}: it needs a newer citow.")
