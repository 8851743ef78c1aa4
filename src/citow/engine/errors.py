"""The errors that the public API raises."""

from pydantic import ValidationError

from citow.engine.statements import Refusal


class SetupError(ValueError):
    """The gods or options do not make a game."""


class SavedGameError(ValueError):
    """The data is not a saved game that this version can open."""


class PositionError(ValueError):
    """The position is misspelt or impossible. The message names the place."""


class ContentError(ValueError):
    """The content is misspelt or could not be played. The message names the file and the key."""


class IllegalMoveError(ValueError):
    """The move cannot be made now. The message says why, and the game is unchanged."""

    def __init__(self, message: str, refusal: Refusal | None = None) -> None:
        super().__init__(message)
        self.refusal = refusal or Refusal("not-offered")


def first_fault(error: ValidationError) -> str:
    first = error.errors()[0]
    return f"{'.'.join(str(part) for part in first['loc'])}: {first['msg']}"
